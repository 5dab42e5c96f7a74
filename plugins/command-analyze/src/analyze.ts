import { dirname, join, resolve } from "node:path";
import {
  defineCommand,
  EXIT_CODES,
  flag,
  formatTable,
  HarborError,
  plural,
  printable,
  type Task,
} from "@harbor/plugin-sdk";
import { writeJson } from "@harbor/plugin-sdk/files";
import { trialsIn } from "@harbor/plugin-sdk/results";
import {
  failedChecks,
  fullRewardFlag,
  isSolved,
  openJobs,
  openJudge,
  positiveCount,
  type Review,
  type Rubric,
  readRubric,
  reviewFlags,
  type SavedTrial,
  TRIAL_RUBRIC,
  taskFolders,
  trialSubject,
} from "@harbor/plugin-sdk/review";
import { majorityOf } from "./majority.ts";
import { taskFinder } from "./trials.ts";

const ANALYSIS_FILE = "analysis.json";

type Analysis = Review & { trial_name: string; task_name: string };

function tally(analyses: readonly Analysis[], { criteria }: Rubric) {
  const count = (name: string, outcome: string) =>
    analyses.filter((one) => "checks" in one && one.checks[name]?.outcome === outcome).length;
  return criteria.map(({ name }) => ({
    name,
    pass: count(name, "pass"),
    fail: count(name, "fail"),
    not_applicable: count(name, "not_applicable"),
  }));
}

function problemsOf(one: Analysis): string[] {
  const problems =
    "error" in one ? [one.error] : failedChecks(one).map(([name, { explanation }]) => `${name}: ${explanation}`);
  return problems.map((problem) => `${one.trial_name}: ${problem}`.replaceAll("\n", "\n  │ "));
}

export const analyze = defineCommand({
  args: { "<path>": "The folder of a job, or of one trial." },
  flags: {
    ...reviewFlags,
    passing: flag.toggle("--passing", "Review only trials that solved their task."),
    failing: flag.toggle("--failing", "Review only trials that did not."),
    nTrials: flag.number("-l, --n-trials <count>", "Review only the first trials, after filtering."),
    nAttempts: flag.number("-k, --n-attempts <count>", "Reviews of each trial, whose majority decides. Default: 1."),
    taskPath: flag.list("--task-path <folder>", "Where the tasks are now, if they have moved."),
    fullReward: fullRewardFlag,
  },
  async run(context) {
    const { harbor, args, flags, report } = context;
    const jobs = await openJobs(context, "analyze");
    const [agent, another] = jobs.agents;
    if (!agent || another)
      throw new HarborError("USAGE", "A review needs exactly one judge.", { hint: "Name it with -a and -m." });
    if (flags.passing && flags.failing)
      throw new HarborError("USAGE", "No trial is both --passing and --failing.", { hint: "Give one, or neither." });
    const rubric = (await readRubric(harbor, flags.rubric)) ?? TRIAL_RUBRIC;
    const judge = openJudge(jobs, agent);

    const dir = resolve(harbor.cwd, args[0] ?? "");
    const all = [...trialsIn(harbor, dir, { recursive: false })];
    const isJob = all[0]?.dir !== dir;
    const trials = all
      .filter(({ outcome }) => outcome !== "void")
      .filter((trial) => (isSolved(trial, flags.fullReward) ? !flags.failing : !flags.passing))
      .slice(0, positiveCount("-l", flags.nTrials));
    if (trials.length === 0)
      throw new HarborError("NO_TRIALS", `${dir} has no trial to review.`, {
        hint: `It has ${plural(all.length, "finished trial")}. Void ones are left out, as are those that the filters reject.`,
      });

    const moved = (flags.taskPath ?? []).flatMap((path) => taskFolders(harbor, path));
    const given = await Promise.all(moved.map((folder) => harbor.loadTask(folder)));
    const taskOf = await taskFinder(harbor, isJob ? dir : dirname(dir), given);
    const tasks = new Map<SavedTrial, Task | undefined>();
    for (const trial of trials) tasks.set(trial, await taskOf(trial));

    const attempts = positiveCount("-k", flags.nAttempts) ?? 1;
    const repeated = trials.flatMap((trial) => Array<SavedTrial>(attempts).fill(trial));
    const reviews = await judge("review", repeated, (trial) => trialSubject(trial, tasks.get(trial)), rubric);
    const analyses = trials.map((trial, index): Analysis => {
      const review = majorityOf(reviews.slice(index * attempts, (index + 1) * attempts).map(([, each]) => each));
      const analysis = { trial_name: trial.trial_name, task_name: trial.task_name, ...review };
      // A failed review must not replace an earlier one that worked.
      if (!("error" in review)) writeJson(join(trial.dir, ANALYSIS_FILE), { format_version: 1, ...analysis });
      return analysis;
    });
    const unreviewed = analyses.filter((one) => "error" in one).length;
    const criteria = tally(analyses, rubric);
    const whole = { format_version: 1, judge_job: jobs.dirs[0], n_unreviewed: unreviewed, criteria, trials: analyses };
    const anyReviewed = unreviewed < analyses.length;
    if (isJob && anyReviewed) writeJson(join(dir, ANALYSIS_FILE), whole);

    const table = formatTable(["criterion", "pass", "fail", "not applicable"], criteria.map(Object.values));
    const saved = anyReviewed ? ` Wrote ${join(dir, ANALYSIS_FILE)}.` : "";
    const total = `Reviewed ${analyses.length - unreviewed} of ${plural(analyses.length, "trial")}.${saved}`;
    report(whole, printable([...analyses.flatMap(problemsOf), table, total].join("\n\n")));
    return unreviewed > 0 ? EXIT_CODES.incomplete : EXIT_CODES.done;
  },
});
