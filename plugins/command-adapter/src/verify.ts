import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { defineCommand, EXIT_CODES, formatTable, HarborError, plural, printable } from "@harbor/plugin-sdk";
import { writeTask } from "@harbor/plugin-sdk/adapters";
import {
  earnedCredit,
  isSolved,
  openJobs,
  reviewFlags,
  rewardText,
  type SavedTrial,
  verifierEnvFlag,
} from "@harbor/plugin-sdk/review";
import { chosenTasks, generateFlags, NAME_ARGUMENT } from "./generate.ts";

const SOLUTION = "solution/solve.sh";
const MAX_FAILURES_SHOWN = 20;

/** A void trial shows nothing, so it does not pass for a 0. */
const scoredNothing = (trial: SavedTrial) => ["graded", "forfeit"].includes(trial.outcome) && !earnedCredit(trial);

const { env, environmentKwargs, config, nConcurrent, jobsDir, jobName, quiet } = reviewFlags;

export const verify = defineCommand({
  args: NAME_ARGUMENT,
  flags: {
    ...generateFlags,
    env,
    environmentKwargs,
    verifierEnv: verifierEnvFlag,
    config,
    nConcurrent,
    jobsDir,
    jobName,
    quiet,
  },
  async run(context) {
    const [name = ""] = context.args;
    await using adapter = await context.harbor.openAdapter(name, context.flags.options);
    const jobs = await openJobs(context, "verify");
    const root = jobs.newDir("tasks");

    const all: string[] = [];
    const solvable: string[] = [];
    // A job holds a task's name once, so each task's first wrong solution goes in one job, its second in the next.
    const wrong: Map<string, string>[] = [];
    for await (const task of chosenTasks(adapter, context)) {
      const place = (folder: string, changes = {}) => {
        mkdirSync(join(root, folder), { recursive: true });
        return writeTask(join(root, folder), { id: task.id, files: { ...task.files, ...changes } });
      };
      const dir = place("reference");
      all.push(dir);
      if (SOLUTION in task.files) solvable.push(dir);
      for (const [index, [flaw, script]] of Object.entries(task.wrongSolutions ?? {}).entries())
        wrong[index] = (wrong[index] ?? new Map()).set(place(`wrong-${index + 1}`, { [SOLUTION]: script }), flaw);
    }
    if (all.length === 0) throw new HarborError("NO_TASKS", `${name} made no tasks.`, { hint: "Check its source." });

    const checks = { oracle: { passed: 0, total: 0 }, nop: { passed: 0, total: 0 }, wrong: { passed: 0, total: 0 } };
    const failures: {
      check: string;
      task: string;
      flaw: string | undefined;
      problem: string;
      trial: string | undefined;
    }[] = [];
    async function check(kind: keyof typeof checks, part: string, dirs: string[], flaws?: Map<string, string>) {
      if (dirs.length === 0) return;
      const agents = [{ name: kind === "nop" ? "nop" : "oracle" }];
      const trials = await jobs.run(await jobs.plan(part, { agents, tasks: dirs.map((path) => ({ path })) }));
      const byDir = new Map(trials.map((trial) => [trial.config.task.path, trial]));
      checks[kind].total += dirs.length;
      for (const dir of dirs) {
        const trial = byDir.get(dir);
        if (trial && (kind === "oracle" ? isSolved(trial) : scoredNothing(trial))) checks[kind].passed++;
        else {
          const problem = trial
            ? [rewardText(trial), trial.exception_info?.exception_type].filter(Boolean).join(", ")
            : "not run";
          failures.push({ check: kind, task: basename(dir), flaw: flaws?.get(dir), problem, trial: trial?.dir });
        }
      }
    }
    await check("oracle", "oracle", solvable);
    await check("nop", "nop", all);
    for (const [index, flaws] of wrong.entries()) await check("wrong", `wrong-${index + 1}`, [...flaws.keys()], flaws);

    const unsolvable = all.length - solvable.length;
    const titles = { oracle: "the oracle scores 1", nop: "nop scores 0", wrong: "wrong answers score 0" };
    const rows = Object.entries(checks).map(([kind, { passed, total }]) => [
      titles[kind as keyof typeof titles],
      total ? `${passed}/${total}` : "none to try",
    ]);
    const lines = [
      formatTable(["Check", "Passed"], rows),
      unsolvable > 0 && `${plural(unsolvable, "task")} had no reference solution for the oracle.`,
      ...failures
        .slice(0, MAX_FAILURES_SHOWN)
        .map(({ check, task, flaw, problem, trial = "" }) =>
          printable(`FAILED ${task}, ${flaw ?? check}: ${problem}. ${trial}`),
        ),
      failures.length > MAX_FAILURES_SHOWN && `And ${failures.length - MAX_FAILURES_SHOWN} more, which --json lists.`,
    ];
    const passed = failures.length === 0;
    context.report(
      { adapter: name, passed, n_tasks: all.length, n_without_solution: unsolvable, checks, failures, jobs: jobs.dirs },
      lines.filter(Boolean).join("\n"),
    );
    return passed ? EXIT_CODES.done : EXIT_CODES.badInput;
  },
});
