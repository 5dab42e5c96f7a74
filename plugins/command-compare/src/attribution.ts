// Where a gap comes from. Everything is averaged within a task and then over the paired tasks, as the score is.
import type { Harbor } from "@harbor/plugin-sdk";
import { activityOf, agentSpend, exceptionOf, phaseSeconds, readTrajectories } from "@harbor/plugin-sdk/results";
import { average } from "@harbor/plugin-sdk/statistics";
import type { Attempt } from "./sides.ts";

const MEASURES = [
  "input_tokens",
  "cached_tokens",
  "output_tokens",
  "cost_usd",
  "steps",
  "tool_calls",
  "tool_errors",
  "subagents",
  "peak_context_tokens",
  "context_changes",
  "agent_seconds",
] as const;
export type Measure = (typeof MEASURES)[number];

/** Harnesses have their own names for the same few tools. The first match decides. */
const TOOL_KINDS: [kind: string, name: RegExp][] = [
  ["plan", /todo|plan|think|complete|finish|submit/i],
  ["web", /web|fetch|browse|url/i],
  ["delegate", /agent|^task$|delegate/i],
  ["shell", /bash|shell|exec|command|terminal|stdin|ipython/i],
  ["edit", /edit|write|patch|replace|create|insert/i],
  ["search", /grep|glob|search|find|list|^ls$/i],
  ["read", /read|view|open|^cat$/i],
];
const kindOf = (tool: string) => TOOL_KINDS.find(([, name]) => name.test(tool))?.[0] ?? "other";

export const NO_FAILURE = "graded_without_error";

interface Observed {
  measures: Record<Measure, number | null>;
  /** Calls by kind. Undefined without a trajectory. */
  tools: Map<string, number> | undefined;
  cause: string;
}

export type CountedAttempts = readonly { attempt: Attempt; reward: number }[];

const increase = (totals: Map<string, number>, key: string, amount: number) =>
  totals.set(key, (totals.get(key) ?? 0) + amount);

/** Reads each trial once, however many pairs it is in. */
export function trialObserver(harbor: Harbor, signal: AbortSignal) {
  const seen = new WeakMap<Attempt, Observed | undefined>();
  async function read({ dir }: Attempt): Promise<Observed | undefined> {
    signal.throwIfAborted();
    const trial = harbor.readTrial(dir);
    if (!trial) return undefined;
    const { trajectories, problems } = await readTrajectories({ ...trial, dir });
    // Part of a run would pass for a short one.
    const activity = trajectories.length > 0 && problems.length === 0 ? activityOf(trajectories) : undefined;
    const tools = new Map<string, number>();
    for (const [name, count] of Object.entries(activity?.tools ?? {})) increase(tools, kindOf(name), count);
    const spend = agentSpend(trial);
    const failed = exceptionOf(trial);
    return {
      measures: {
        input_tokens: spend.n_input_tokens,
        cached_tokens: spend.n_cache_tokens,
        output_tokens: spend.n_output_tokens,
        cost_usd: spend.cost_usd,
        steps: activity?.n_steps ?? null,
        tool_calls: activity?.n_tool_calls ?? null,
        tool_errors: activity?.n_tool_errors ?? null,
        subagents: activity?.n_subagents ?? null,
        peak_context_tokens: activity?.peak_context_tokens ?? null,
        context_changes: activity?.n_context_changes ?? null,
        agent_seconds: phaseSeconds(trial).agent_execution,
      },
      tools: activity && tools,
      cause: failed ? `${trial.failure_cause ?? "unclassified"}: ${failed.exception_type}` : NO_FAILURE,
    };
  }
  return async (attempt: Attempt) => {
    if (!seen.has(attempt)) seen.set(attempt, await read(attempt));
    return seen.get(attempt);
  };
}

/** `best` is the highest reward. What each side falls short of it is shared among the ways in which its trials ended. */
export async function attribute(
  tasks: readonly { a: CountedAttempts; b: CountedAttempts }[],
  best: number,
  observe: ReturnType<typeof trialObserver>,
) {
  const blank = () => ({ lost: new Map<string, number>(), trials: new Map<string, number>(), calls: new Map() });
  const totals = { a: blank(), b: blank() };
  const paired = new Map(MEASURES.map((name) => [name, { a: [] as number[], b: [] as number[] }]));

  async function addSide(attempts: CountedAttempts, { lost, trials, calls }: ReturnType<typeof blank>) {
    const all: Observed[] = [];
    for (const { attempt, reward } of attempts) {
      const observed = await observe(attempt);
      if (observed) all.push(observed);
      const cause = observed?.cause ?? NO_FAILURE;
      increase(lost, cause, (best - reward) / attempts.length / tasks.length);
      if (reward < best || cause !== NO_FAILURE) increase(trials, cause, 1);
      for (const [kind, count] of observed?.tools ?? []) increase(calls, kind, count / attempts.length);
    }
    return (name: Measure) => all.flatMap(({ measures }) => measures[name] ?? []);
  }

  for (const task of tasks) {
    const [ofA, ofB] = [await addSide(task.a, totals.a), await addSide(task.b, totals.b)];
    for (const [name, means] of paired) {
      const [a, b] = [ofA(name), ofB(name)];
      if (a.length === 0 || b.length === 0) continue;
      means.a.push(average(a));
      means.b.push(average(b));
    }
  }

  const keys = (part: "trials" | "calls") => [...new Set<string>([...totals.a[part].keys(), ...totals.b[part].keys()])];
  const share = (calls: Map<string, number>, kind: string) =>
    calls.size === 0 ? null : (calls.get(kind) ?? 0) / [...calls.values()].reduce((sum, count) => sum + count);
  return {
    /** Means for a trial, over the tasks on which both sides measured it. */
    measures: [...paired]
      .filter(([, { a }]) => a.length > 0)
      .map(([measure, { a, b }]) => ({ measure, a: average(a), b: average(b), n_tasks: a.length })),
    /** Each kind's share of a side's tool calls. */
    tool_mix: keys("calls")
      .map((kind) => ({ kind, a: share(totals.a.calls, kind), b: share(totals.b.calls, kind) }))
      .sort((x, y) => (y.a ?? 0) + (y.b ?? 0) - (x.a ?? 0) - (x.b ?? 0)),
    /** The contributions add up to the difference. */
    failure_causes: keys("trials")
      .map((cause) => ({
        cause,
        n_trials_a: totals.a.trials.get(cause) ?? 0,
        n_trials_b: totals.b.trials.get(cause) ?? 0,
        contribution: (totals.a.lost.get(cause) ?? 0) - (totals.b.lost.get(cause) ?? 0),
      }))
      .sort((x, y) => Math.abs(y.contribution) - Math.abs(x.contribution)),
  };
}
export type Attribution = Awaited<ReturnType<typeof attribute>>;
