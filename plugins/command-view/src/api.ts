// Every request that the page can make. The page takes their types from here.
import { posix } from "node:path";
import { type Harbor, HarborError, parseInput, z } from "@harbor/plugin-sdk";
import { activityOf } from "@harbor/plugin-sdk/results";
import { taskSubject, trialSubject } from "@harbor/plugin-sdk/review";
import type { Adviser } from "./ask.ts";
import { entrantsOf, savedBoards } from "./boards.ts";
import { jobCritiques } from "./critique.ts";
import { excerptOf, filesUnder, isFile, mediaTypeOf } from "./disk/files.ts";
import type { Folders } from "./disk/folders.ts";
import { evidenceOf } from "./evidence.ts";
import { facetsOf, filterSchema } from "./jobs/filter.ts";
import { headlines } from "./jobs/headlines.ts";
import { Job } from "./jobs/job.ts";
import { gridOf, listOf, pageOf, pageSchema, sortSchema } from "./jobs/tables.ts";
import { taskShelf } from "./tasks.ts";
import { outlineOf, shownStep } from "./trials/steps.ts";
import { threadReader } from "./trials/threads.ts";
import { openTrial, trialDetail } from "./trials/trial.ts";

const MAX_LONE_TRIALS = 1000;

const none = z.object({});
const one = z.object({ id: z.string() });
const filtered = one.extend(filterSchema.shape).extend(pageSchema.shape);
const inThread = one.extend({ thread: z.coerce.number().int().min(0).default(0) });
const message = z.object({ role: z.enum(["user", "assistant"]), text: z.string().min(1) });
const question = one.extend({ messages: z.array(message).min(1).max(100) });

const request =
  <Schema extends z.ZodType, Answer>(schema: Schema, answer: (query: z.output<Schema>, stop?: AbortSignal) => Answer) =>
  async (query: z.input<Schema>, stop?: AbortSignal) =>
    await answer(parseInput(schema, query, { code: "BAD_REQUEST", where: "The request" }), stop);

interface Parts {
  harbor: Harbor;
  folders: Folders;
  adviser: Adviser | undefined;
  /** Aborts when the viewer stops. */
  signal: AbortSignal;
}

export function createApi({ harbor, folders, adviser, signal }: Parts) {
  const jobs = new Map<string, Job>();
  const tasks = taskShelf(harbor, folders);
  const readThreads = threadReader();

  function jobAt(id: string): Job {
    const dir = folders.pathOf(id, "job");
    const job = jobs.get(id) ?? new Job(harbor, id, dir, signal);
    jobs.set(id, job);
    return job;
  }
  const trialAt = (id: string) => openTrial(harbor, folders, jobAt, id);
  /** The listing may be a moment old, and what has gone since is left out. */
  const present = <Item>(ids: string[], open: (id: string) => Item) =>
    ids.flatMap((id) => {
      try {
        return [open(id)];
      } catch {
        return [];
      }
    });
  /** Without the shards that were merged, whose trials would show twice. */
  function allJobs(): Job[] {
    const found = present(folders.list("job"), jobAt);
    return found.filter((job) => !(job.wholeId && jobs.get(job.wholeId)?.hasMerged(job)));
  }

  async function fromIndex<Answer>(id: string, read: (job: Job) => Answer) {
    const job = jobAt(id);
    const { running } = job;
    await job.index.refresher.briefly();
    return { ...read(job), live: running || job.index.refresher.behind };
  }

  const queries = {
    about: request(none, () => ({ folders: folders.names, model: adviser?.modelName ?? null })),

    jobs: request(none, async () => {
      const overviews = await Promise.all(allJobs().map((job) => job.overview()));
      const startOf = ({ summary }: (typeof overviews)[number]) => summary?.started_at ?? "";
      return {
        jobs: overviews
          .sort((a, b) => startOf(b).localeCompare(startOf(a)))
          .map(({ summary, ...job }) => ({
            ...job,
            summary: summary && { ...summary, scores: headlines(summary.scores) },
          })),
        trials: present(folders.list("trial").slice(0, MAX_LONE_TRIALS), (id) => trialAt(id).row),
        nTasks: folders.list("task").length,
        live: overviews.some(({ live }) => live),
      };
    }),
    job: request(one, async ({ id }) => {
      const job = jobAt(id);
      const names = ["config.json", "result.json", "lock.json", "job.log", "analysis.json"];
      return { ...(await job.overview()), files: names.filter((name) => isFile(posix.join(job.dir, name))) };
    }),
    facets: request(one, ({ id }) =>
      fromIndex(id, ({ index }) => ({ ...facetsOf(index.rows, index.labels), indexed: index.rows.length })),
    ),
    grid: request(filtered, ({ id, ...query }) => fromIndex(id, (job) => gridOf(job, query))),
    trials: request(filtered.extend(sortSchema.shape), ({ id, ...query }) =>
      fromIndex(id, (job) => listOf(job, query)),
    ),
    entrants: request(one.extend({ dimension: z.string().optional() }), ({ id, dimension }) =>
      entrantsOf(jobAt(id), dimension),
    ),
    critiques: request(one, ({ id }) => ({ critiques: jobCritiques(jobAt(id).dir) })),

    trial: request(one, ({ id }) => {
      const trial = trialAt(id);
      return { ...trialDetail(harbor, folders, trial), taskId: tasks.idOf(trial.row.task) };
    }),
    outline: request(inThread.extend({ q: z.string().optional() }), async ({ id, thread, q }) => {
      const trial = trialAt(id);
      const { trajectories, threads, problems } = await readThreads(trial);
      const live = trial.row.outcome === "running";
      return { ...outlineOf(threads, thread, q), activity: activityOf(trajectories), problems, live };
    }),
    steps: request(inThread.extend(pageSchema.shape).extend({ whole: z.literal("1").optional() }), async (query) => {
      const trial = trialAt(query.id);
      const steps = (await readThreads(trial)).threads[query.thread]?.steps ?? [];
      const page = query.whole ? { ...query, limit: 1 } : query;
      const live = trial.row.outcome === "running";
      return { ...pageOf(steps, page, (step) => shownStep(trial.id, step, Boolean(query.whole))), live };
    }),

    tasks: request(none, () => ({ tasks: tasks.cards() })),
    task: request(one, ({ id }) => tasks.detail(id)),
    taskTrials: request(z.object({ task: z.string() }), async ({ task }) => {
      const query = { task, offset: 0, limit: 1 };
      const found = await Promise.all(
        allJobs().map(({ id }) => fromIndex(id, (job) => ({ id, cells: gridOf(job, query).items[0]?.cells ?? [] }))),
      );
      return { jobs: found.filter(({ cells }) => cells.length > 0), live: found.some(({ live }) => live) };
    }),

    boards: request(none, async () => {
      // A shard's score is of a part of the dataset.
      const found = await Promise.all(allJobs().flatMap((job) => (job.wholeId ? [] : entrantsOf(job))));
      const entrants = found.flatMap((each) => each.entrants);
      return { boards: await savedBoards(folders), entrants, live: found.some(({ live }) => live) };
    }),

    files: request(one, ({ id }) => filesUnder(folders.pathOf(id))),
    file: request(one, ({ id }) => {
      const path = folders.pathOf(id);
      return { ...excerptOf(path), mediaType: mediaTypeOf(path) };
    }),
  };

  async function evidenceAbout(id: string): Promise<string> {
    if (folders.ownerOf(id).kind === "task") return evidenceOf(taskSubject(await tasks.load(id)));
    const trial = trialAt(id);
    if (!trial.result) throw new HarborError("TRIAL_UNFINISHED", "The trial has no result to ask about yet.");
    const taskId = tasks.idOf(trial.row.task);
    const task = taskId ? await tasks.load(taskId).catch(() => undefined) : undefined;
    return evidenceOf(trialSubject({ ...trial.result, dir: trial.dir }, task), (await readThreads(trial)).threads);
  }

  const ask = request(question, async ({ id, messages }, stop = signal) => {
    if (!adviser)
      throw new HarborError("NO_MODEL", "The viewer has no model to ask.", { hint: "Start it with -m PROVIDER/NAME." });
    return adviser.answer(await evidenceAbout(id), messages, stop);
  });

  return { queries, ask };
}

export type Api = ReturnType<typeof createApi>;
