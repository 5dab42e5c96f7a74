// Each sweep is an ordinary job of the tasks still unsolved. The jobs' folders are all the state that there is.

import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import {
  defineCommand,
  didYouMean,
  EXIT_CODES,
  flag,
  formatTable,
  type Harbor,
  type PlannedTrial,
  parseInput,
  plural,
  printable,
  quote,
  type TrialResult,
  userPath,
  z,
} from "@harbor/plugin-sdk";
import { readJsonFile, sha256, withEnvFiles } from "@harbor/plugin-sdk/files";
import { timestampName } from "@harbor/plugin-sdk/jobs";
import { isFullReward, lacksDimension, shortPath, trainingReward } from "@harbor/plugin-sdk/results";
import { exportFlags, withAfterwards } from "./afterwards.ts";
import { usageError } from "./apply-flags.ts";
import { execute } from "./execute.ts";
import { jobFlags } from "./flags.ts";
import { jobConfigOf } from "./job-commands.ts";

type Found = Pick<PlannedTrial, "task" | "taskEntry">;

/** What the sweeps have shown of one task. Its `n_trials` leaves out the void ones. */
interface Standing {
  task_name: string;
  source: string | null;
  solved_in: number | null;
  n_trials: number;
  n_void: number;
}

const countsSchema = z.object({
  "--max-sweeps": z.int().positive().default(3),
  "--trials-per-task": z.int().positive().default(2),
});

const keyOf = (name: string, source: string | null) => JSON.stringify([name, source]);
const statusOf = ({ solved_in, n_trials }: Standing) => (solved_in ? "solved" : n_trials > 0 ? "unsolved" : "unknown");

/** Gives each task's hint: its own, by its name or its folder's, or else the general one. */
function readHints(harbor: Harbor, tasks: readonly Found[], file: string | undefined, general = "") {
  const about = { code: "CONFIG_INVALID", hint: 'Write it as {"task-name": "the hint"}.' };
  const table = file ? readJsonFile(userPath(harbor, file), z.record(z.string(), z.string()), about) : {};
  const hints = new Map(Object.entries(table));
  const names = new Set(tasks.flatMap(({ task }) => [task.name, basename(task.dir)]));
  for (const name of hints.keys())
    if (!names.has(name)) harbor.log.warn(printable(`${file}: no task is named "${name}".${didYouMean(name, names)}`));
  return ({ task }: Found) => hints.get(task.name) ?? hints.get(basename(task.dir)) ?? general;
}

const { shard, diff, printConfig, dryRun, ...sweepableFlags } = jobFlags;

export const sweepsRun = defineCommand({
  flags: {
    maxSweeps: flag.number("--max-sweeps <count>", "The most sweeps to run. Default: 3."),
    trialsPerTask: flag.number("--trials-per-task <count>", "Attempts at each task in a sweep. Default: 2."),
    hint: flag.text("--hint <text>", "Text to add to every instruction."),
    hintsFile: flag.text("--hints-file <file>", "A JSON object of hints by task name, which replace --hint."),
    minReward: flag.number("--min-reward <reward>", "The reward that solves a task. Default: 1."),
    dimension: flag.text("--dimension <name>", "The reward to look at, where tasks give several."),
    push: flag.hidden(flag.toggle("--push", "Refused, as --export-push is.", ["--no-push"])),
    ...sweepableFlags,
    ...exportFlags,
  },
  async run(context) {
    const { flags, signal } = context;
    const { "--max-sweeps": maxSweeps, "--trials-per-task": n_attempts } = parseInput(
      countsSchema,
      { "--max-sweeps": flags.maxSweeps, "--trials-per-task": flags.trialsPerTask ?? flags.nAttempts },
      { code: "USAGE", where: "A flag" },
    );
    const harbor = await withEnvFiles(context.harbor, flags.envFile);
    const config = await jobConfigOf(harbor, flags);
    if (config.verifier?.disable || config.install_only)
      throw usageError("Sweeps need rewards, to tell which tasks are solved.", "Leave verification on.");
    const name = config.job_name ?? timestampName();
    const jobsDir = userPath(harbor, config.jobs_dir ?? "jobs");
    const tasks = await harbor.findTasks(config);
    const hintOf = readHints(harbor, tasks, flags.hintsFile, flags.hint);

    const standings = new Map<string, Standing>();
    function standingOf(task_name: string, source: string | null): Standing {
      const key = keyOf(task_name, source);
      const standing = standings.get(key) ?? { task_name, source, solved_in: null, n_trials: 0, n_void: 0 };
      standings.set(key, standing);
      return standing;
    }
    const unsolved = () => tasks.filter(({ task, taskEntry }) => !standingOf(task.name, taskEntry.source).solved_in);
    if (unsolved().length > standings.size)
      throw usageError("Two of the tasks have the same name and dataset.", "Rename one, or leave it out.");

    const dimensions = new Set<string>();
    function record(trial: TrialResult, sweep: number) {
      const standing = standingOf(trial.task_name, trial.source);
      standing[trial.outcome === "void" ? "n_void" : "n_trials"]++;
      if (trial.outcome === "graded") for (const name in trial.verifier_result?.rewards) dimensions.add(name);
      const reward = trial.outcome === "graded" ? trainingReward(trial, flags.dimension) : undefined;
      if (reward !== undefined && isFullReward(reward, flags.minReward)) standing.solved_in ??= sweep;
    }

    let agreed: string | undefined;
    async function confirm(question: string) {
      if (agreed !== question && (await context.confirm(question))) agreed = question;
      return agreed === question;
    }

    /** Runs or resumes one job. Resolves with why the sweeps must stop, if they must. */
    async function runJob(job_name: string, members: readonly Found[], hint: string) {
      const job = {
        ...config,
        job_name,
        n_attempts,
        datasets: [],
        tasks: members.map(({ taskEntry }) => taskEntry),
        extra_instructions: [...(config.extra_instructions ?? []), ...(hint ? [hint] : [])],
      };
      let stopped: string | null = null;
      await withAfterwards(
        { ...context, flags: { ...flags, exportPush: flags.push ?? flags.exportPush } },
        async (note) => {
          const ran = await execute({ ...context, confirm }, async (harbor) => note(await harbor.plan(job)));
          stopped = ran ? ran.result.stopped : "The tasks were refused the variables that they read.";
          return EXIT_CODES.done;
        },
      );
      return stopped;
    }

    const hasBegun = (sweep: number) =>
      existsSync(jobsDir) && readdirSync(jobsDir).some((each) => `${each}.`.startsWith(`${name}.sweep-${sweep}.`));

    const sweeps: { sweep: number; job_dirs: string[]; n_tasks: number; n_solved: number }[] = [];
    let stopped: string | null = null;
    for (let sweep = 1; sweep <= maxSweeps && !stopped && unsolved().length > 0; sweep++) {
      const members = unsolved();
      const job_dirs: string[] = [];
      // A job adds the same text to all its instructions, so each hint has a job of its own.
      for (const hint of new Set(members.map(hintOf))) {
        const suffix = hint === (flags.hint ?? "") ? "" : `.hint-${sha256(hint).slice(0, 8)}`;
        const dir = join(jobsDir, `${name}.sweep-${sweep}${suffix}`);
        const hinted = members.filter((member) => hintOf(member) === hint);
        // Running its void trials again could change which tasks the next sweep should have had.
        if (!hasBegun(sweep + 1)) stopped = signal.aborted ? "Interrupted." : await runJob(basename(dir), hinted, hint);
        if (!stopped || existsSync(dir)) {
          job_dirs.push(dir);
          for (const trial of (await harbor.readJob(dir)).trials()) record(trial, sweep);
        }
        if (stopped) break;
      }
      if (flags.dimension !== undefined && dimensions.size > 0 && !dimensions.has(flags.dimension))
        throw lacksDimension("The tasks", flags.dimension, [...dimensions]);
      sweeps.push({ sweep, job_dirs, n_tasks: members.length, n_solved: members.length - unsolved().length });
    }

    const all = [...standings.values()].map((standing) => ({ ...standing, status: statusOf(standing) }));
    const count = (status: string) => all.filter((each) => each.status === status).length;
    const totals = { n_solved: count("solved"), n_unsolved: count("unsolved"), n_unknown: count("unknown") };
    const rows = sweeps.map(({ sweep, n_tasks, n_solved, job_dirs: [first = "", ...more] }) => [
      sweep,
      n_tasks,
      n_solved,
      `${first && shortPath(first)}${more.length > 0 ? ` and ${more.length} more` : ""}`,
    ]);
    const lines = [
      formatTable(["Sweep", "Tasks", "Solved", "Job"], rows),
      `Solved ${totals.n_solved} of ${plural(all.length, "task")}.`,
      totals.n_unknown > 0 && `Nothing is known of ${plural(totals.n_unknown, "task")}, with no trial that counts.`,
      stopped && `The sweeps stopped early. ${stopped}\nTo continue, repeat the command with --job-name ${quote(name)}`,
    ];
    context.report({ name, stopped, ...totals, sweeps, tasks: all }, printable(lines.filter(Boolean).join("\n")));
    const incomplete = stopped || totals.n_unknown > 0 || (flags.strict && all.some(({ n_void }) => n_void > 0));
    return incomplete ? EXIT_CODES.incomplete : EXIT_CODES.done;
  },
});
