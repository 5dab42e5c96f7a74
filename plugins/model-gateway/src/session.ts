import { randomBytes } from "node:crypto";
import {
  type ModelOptions,
  type ModelSession,
  type ModelSessionRequest,
  onAbort,
  type TokenUsage,
  TrialFailure,
} from "@harbor/plugin-sdk";
import type { Call } from "./backend.ts";
import { Caller, type CallerSettings, type Outcome, questionCall } from "./caller.ts";
import { type Reply, textOf } from "./conversation.ts";
import { ProviderFault } from "./faults.ts";
import { Ledger, type Spent } from "./ledger.ts";
import type { Pricing } from "./prices.ts";
import { createAgentServer } from "./server.ts";
import { TrajectoryFile } from "./trajectory/file.ts";
import { metricsOf } from "./trajectory/steps.ts";
import { chat, type Wire } from "./wire/index.ts";

export interface SessionSettings
  extends Pick<CallerSettings, "backend" | "secrets" | "throttle" | "holdback" | "checkWire"> {
  /** As the user gave it. */
  fullName: string;
  /** As the agent should ask for it. */
  model: string;
  wire: Wire;
  /** For calls from the host, if not the agent's. */
  askWire?: Wire;
  pricing: Pricing;
  options: ModelOptions;
  maxInputTokens?: number;
  maxOutputTokens?: number;
}

const spentByTrial = new WeakMap<object, Spent>();

/** A whole answer with which an agent cannot go on. It matters only if it was the last. */
function failureOfStop({ stop }: Reply) {
  const options = { blame: "agent" } as const;
  if (stop === "refusal") return new TrialFailure("AgentSafetyRefusalError", "The model refused to go on.", options);
  if (stop !== "length") return undefined;
  return new TrialFailure("OutputTokenExceededError", "The model's last answer reached the output limit.", options);
}

export function openSession(settings: SessionSettings, request: ModelSessionRequest): ModelSession {
  const { fullName, model, wire, options } = settings;
  const { log, networkRestricted } = request;
  const token = `sk-harbor-${randomBytes(24).toString("hex")}`;
  const ending = new AbortController();
  const earlier = request.trial && spentByTrial.get(request.trial);
  const spent = earlier ?? { calls: 0, tokens: 0, usd: 0 };
  if (request.trial) spentByTrial.set(request.trial, spent);
  const ledger = new Ledger(settings.pricing, spent, options.limits);
  const caller = new Caller({
    ...settings,
    maxRetries: options.max_retries,
    imposed: Object.keys({ ...options.sampling, ...options.extra_body }),
    startsTrial: request.trial !== undefined && !earlier,
    ended: ending.signal,
    log,
    pauseClock: () => request.pauseClock(),
    onUnusedReply: (reply) => ledger.chargeUnused(reply),
  });
  const trajectory = new TrajectoryFile(request, fullName);
  const running = new Map<Promise<unknown>, AbortController>();
  let usesTools = false;
  /** The failure that no later call has made good. */
  let standing: { failure: TrialFailure; side: boolean; review: Outcome["review"] } | undefined;

  function settle({ reply, failure = failureOfStop(reply), review }: Outcome, side: boolean) {
    // A title that came through says nothing of whether the work could go on.
    if (reply.stop && (!side || standing?.side)) standing = undefined;
    if (!failure || standing?.failure.blame === "outside") return;
    if (failure.blame === "outside" || !side || failure.name === "BudgetExceededError")
      standing = { failure, side, review };
  }

  async function carry(call: Call, forward: (text: string) => void, reply: Reply) {
    const overLimit = ledger.admit();
    const outcome: Outcome = overLimit
      ? { reply, failure: overLimit, fault: new ProviderFault("BadRequestError", 400, overLimit.message) }
      : await caller.call(call, forward, reply);
    if (outcome.fault) log.info(`A model call failed. ${outcome.fault.message}`);
    const usage = ledger.charge(call, reply, outcome.fault !== undefined);
    usesTools ||= call.prompt.tools.length > 0;
    settle(outcome, usesTools && call.prompt.tools.length === 0);
    if (!overLimit) trajectory.add({ prompt: call.prompt, reply, usage });
    return { ...outcome, usage };
  }

  async function perform(call: Call, forward: (text: string) => void, reply: Reply) {
    ending.signal.throwIfAborted();
    const stop = new AbortController();
    using _ = onAbort(call.signal, () => stop.abort());
    const work = carry({ ...call, signal: stop.signal }, forward, reply);
    running.set(work, stop);
    return await work.finally(() => running.delete(work));
  }

  const server = createAgentServer({ token, model, wire, networkRestricted, log, perform });

  return {
    modelName: model,
    protocol: wire.protocol,
    token,
    maxInputTokens: settings.maxInputTokens,
    maxOutputTokens: settings.maxOutputTokens,
    serve: server.serve,

    async ask({ signal = new AbortController().signal, ...question }) {
      const maxOutputTokens = question.maxOutputTokens ?? settings.maxOutputTokens;
      const native = settings.askWire ?? wire;
      // Other providers each have their own terms for effort, which translation knows.
      const spoken = question.reasoningEffort && native.protocol !== "openai_responses" ? chat : native;
      const call = questionCall(spoken, { ...question, maxOutputTokens }, signal);
      const { reply, failure, usage } = await perform(call, () => {}, { parts: [] });
      signal.throwIfAborted();
      if (failure || !reply.stop) throw failure ?? ending.signal.reason;
      const unmeasured: TokenUsage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: null };
      return {
        text: textOf(reply.parts),
        reasoning: textOf(reply.parts, "reasoning"),
        truncated: reply.stop === "length",
        usage: usage ?? unmeasured,
        metrics: metricsOf(reply, usage),
      };
    },

    replaceTrajectory: (build) => trajectory.replace(build),

    async close() {
      server.close();
      for (const stop of running.values()) stop.abort();
      ending.abort(new Error("The model's session has ended."));
      await Promise.allSettled(running.keys());
      const { figures, rolloutDetails } = trajectory.close();
      const failure = (await standing?.review?.()) ?? standing?.failure;
      return {
        usage: figures.n_measured_calls > 0 || ledger.total.inputTokens > 0 ? { [fullName]: ledger.total } : {},
        failure,
        metadata: {
          n_model_calls: ledger.calls,
          n_unmeasured_calls: ledger.unmeasuredCalls,
          n_model_retries: caller.retries,
          provider_wait_sec: caller.waitedMs / 1000,
          peak_context_tokens: figures.peak_context_tokens,
          summarization_count: figures.summarization_count,
        },
        rolloutDetails,
      };
    },
  };
}
