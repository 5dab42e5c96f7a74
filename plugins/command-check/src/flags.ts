import { type CommandContext, flag } from "@harbor/plugin-sdk";
import { fullRewardFlag, lintFlags, reviewFlags, verifierEnvFlag } from "@harbor/plugin-sdk/review";

export const ORACLE_RUNS = 3;

export const checkFlags = {
  changedSince: flag.text("--changed-since <ref>", "Check only the tasks changed since this git ref's merge base."),
  include: flag.list("-i, --include-task-name <glob>", "Check only the tasks whose folders match."),
  exclude: flag.list("-x, --exclude-task-name <glob>", "Leave out the tasks whose folders match."),
  nTasks: flag.number("-l, --n-tasks <count>", "Check only the first tasks, after filtering."),
  markdown: flag.text("--markdown <file>", "Write a Markdown report."),
  junit: flag.text("--junit <file>", "Write a JUnit report."),
  oracleRuns: flag.number("--oracle-runs <count>", `How often the oracle must pass. Default: ${ORACLE_RUNS}.`),
  fullReward: fullRewardFlag,
  cheat: flag.list("--cheat <name>", "Try only this scripted cheat."),
  noCheats: flag.toggle("--no-cheats", "Try no scripted cheat."),
  nAttempts: flag.number("-k, --n-attempts <count>", "Attempts at each task by each real agent. Default: 1."),
  ...reviewFlags,
  verifierEnv: verifierEnvFlag,
  judgeAgent: flag.text("--judge-agent <name>", "Another agent to judge. It takes neither --ak nor --ae."),
  judgeModel: flag.text("--judge-model <provider/name>", "Another model to judge."),
  ...lintFlags,
};

export type Context = CommandContext<typeof checkFlags>;
