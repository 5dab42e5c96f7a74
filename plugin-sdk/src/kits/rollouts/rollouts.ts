import { setMaxListeners } from "node:events";
import { rm } from "node:fs/promises";
import { PassThrough } from "node:stream";
import pLimit from "p-limit";
import {
  type Harbor,
  HarborError,
  onAbort,
  parseInput,
  type SeriesTrial,
  type TrialResult,
  untilAborted,
  z,
} from "../../index.ts";
import { lacksDimension } from "../results/measures.ts";
import { type Rollout, rolloutOf } from "../results/rollout.ts";
import { layerConfigs } from "./config.ts";
import { outageWatch } from "./outages.ts";
import { SeriesPool } from "./series-pool.ts";
import {
  type GroupRequest,
  KEPT_TRIALS,
  type MissingRollout,
  type RolloutGroup,
  type Rollouts,
  type RolloutsOptions,
} from "./types.ts";

const MAX_GROUP_SIZE = 1024;

const optionsSchema = z.strictObject({
  concurrency: z.int().positive().default(4),
  dimension: z.string().optional(),
  keep: z.enum(KEPT_TRIALS).default("all"),
  allowVariables: z.array(z.string()).default([]),
});
const groupSchema = z.object({
  n: z.int().min(1).max(MAX_GROUP_SIZE).default(1),
  session_id: z.string().nullish(),
});

/** One group, from when it is asked for until its last trial has ended. */
interface OpenGroup {
  /** Groups with the same one share an outage. */
  endpoint: string;
  controller: AbortController;
  /** Why it failed, if it did. */
  error?: unknown;
}

function fail(group: OpenGroup, error: unknown) {
  group.error ??= error;
  group.controller.abort();
}

/** `result` is undefined for a trial that was cancelled in the queue. */
function missingRollout(result: TrialResult | undefined): MissingRollout {
  const cancelled = !result || result.failure_cause === "cancelled";
  return {
    reason: cancelled ? "cancelled" : result.outcome === "void" ? "void" : "no_reward",
    trial_name: result?.trial_name ?? null,
    failure_cause: result ? result.failure_cause : "cancelled",
    exception_type: result?.exception_info?.exception_type ?? null,
    message: result?.exception_info?.exception_message ?? null,
  };
}

function checkConsent({ task, hostVariables }: SeriesTrial, allowed: readonly string[]) {
  const refused = hostVariables.filter((name) => !allowed.includes(name));
  if (refused.length > 0)
    throw new HarborError("VARIABLES_REFUSED", `The task ${task.dir} reads the host's ${refused.join(", ")}.`, {
      hint: "If you trust it, list them in allowVariables, or give `harbor serve` --allow-variable for each.",
    });
}

/** Runs groups of rollouts as they are asked for. Nothing is loaded or started before the first. */
export function openRollouts(harbor: Harbor, { config = {}, plugins, retry, ...rest }: RolloutsOptions = {}): Rollouts {
  const { concurrency, dimension, keep, allowVariables } = parseInput(optionsSchema, rest, {
    code: "CONFIG_INVALID",
    where: "An option of the rollouts",
  });
  const limit = pLimit(concurrency);
  const pool = new SeriesPool(harbor);
  const outageOf = outageWatch();
  const open = new Map<OpenGroup, Promise<unknown>>();
  let shared = layerConfigs(config);
  let closed = false;
  let queued = 0;

  /** Runs `work` in its turn. If the signal aborts first, resolves at once and with nothing. */
  async function inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    let started = false;
    queued++;
    const done = limit(() => {
      if (signal.aborted) return undefined;
      started = true;
      queued--;
      return work();
    });
    try {
      return await untilAborted(done, signal).catch(() => (started ? done : undefined));
    } finally {
      if (!started) queued--;
    }
  }

  async function read(result: TrialResult, dir: string) {
    let rollout: Rollout | undefined;
    try {
      rollout = await rolloutOf({ ...result, dir }, { dimension });
      // The task's forfeits would otherwise be all that it gave to train on.
      if (!rollout && dimension !== undefined && result.outcome === "graded")
        throw lacksDimension(result.task_name, dimension, Object.keys(result.verifier_result?.rewards ?? {}));
      return rollout;
    } finally {
      if (keep === "none" || (keep === "missing" && rollout)) await rm(dir, { recursive: true, force: true });
    }
  }

  function group(request: GroupRequest): RolloutGroup {
    if (closed)
      throw new HarborError("ROLLOUTS_CLOSED", "These rollouts have been closed.", { hint: "Open new ones." });
    const asked = typeof request.task === "string" ? { path: request.task } : (request.task ?? request.config?.task);
    const layers = [
      { ...shared, task: asked ? {} : shared.task },
      { ...request.config, task: asked ?? {} },
    ];
    // What differs from one trial to the next is kept out of the series' config, so that they can share one.
    const { task, trial_name: _name, job_id: _job, ...settings } = layerConfigs(...layers);
    const { session_id: _session, ...kwargs } = settings.agent.kwargs;
    const series = { ...settings, agent: { ...settings.agent, kwargs }, plugins, retry };
    const { n, session_id } = parseInput(
      groupSchema,
      { n: request.n, session_id: settings.agent.kwargs.session_id },
      { code: "CONFIG_INVALID", where: "The group" },
    );

    const { model_name, base_url } = settings.agent;
    const endpoint = JSON.stringify([model_name, base_url, kwargs.api_key]);
    const state: OpenGroup = { endpoint, controller: new AbortController() };
    const { signal } = state.controller;
    setMaxListeners(0, signal);
    const cancel = () => state.controller.abort();
    const link = onAbort(request.signal, cancel);
    const finished = new PassThrough({ objectMode: true });

    async function runOne(trial: SeriesTrial): Promise<MissingRollout[]> {
      checkConsent(trial, allowVariables);
      const ended = await trial.run({ signal, sessionId: session_id ?? undefined });
      const outage = outageOf(endpoint, ended);
      if (outage) for (const other of open.keys()) if (other.endpoint === endpoint) fail(other, outage);
      const rollout = await read(ended.result, ended.trialDir);
      if (rollout) finished.write(rollout);
      return rollout ? [] : [missingRollout(ended.result)];
    }

    const trials = Array.from({ length: n }, () =>
      inTurn(signal, () => pool.use(series, task, runOne).catch((error) => void fail(state, error))),
    );
    const summary = Promise.all(trials).then((ends) => {
      open.delete(state);
      link[Symbol.dispose]();
      finished.end();
      if (state.error) throw state.error;
      const missing = ends.flatMap((end) => end ?? missingRollout(undefined));
      return { requested: n, delivered: n - missing.length, missing };
    });
    // A caller may only iterate, and get the error there.
    open.set(
      state,
      summary.catch(() => {}),
    );

    async function* iterate(): AsyncGenerator<Rollout> {
      try {
        yield* finished;
        await summary;
      } finally {
        cancel();
      }
    }
    return { summary, cancel, [Symbol.asyncIterator]: iterate };
  }

  function cancelAll() {
    for (const { controller } of open.keys()) controller.abort();
  }

  async function close() {
    closed = true;
    cancelAll();
    await Promise.all(open.values());
    await pool.close();
  }

  return {
    group,
    useModel({ model_name, base_url }) {
      shared = layerConfigs(shared, { agent: { model_name, base_url } });
    },
    cancelAll,
    status: () => ({ groups: open.size, running: limit.activeCount, queued }),
    close,
    [Symbol.asyncDispose]: close,
  };
}
