import { type ModelOptions, type TokenUsage, TrialFailure } from "@harbor/plugin-sdk";
import type { Call } from "./backend.ts";
import { estimateTokens, lengthOf, type Reply } from "./conversation.ts";
import type { Pricing } from "./prices.ts";

/** What counts against a trial's limits, over all its steps. */
export interface Spent {
  calls: number;
  /** With an estimate for each unmeasured call, or hanging up early would be a way round the limits. */
  tokens: number;
  usd: number;
}

/** What one session has spent, and whether its trial may spend more. */
export class Ledger {
  readonly #pricing: Pricing;
  readonly #limits: NonNullable<ModelOptions["limits"]>;
  /** The provider's own figures. */
  readonly total: TokenUsage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 };
  calls = 0;
  /** Calls that were cut short or that came with no figures, so that the total is too low. */
  unmeasuredCalls = 0;
  readonly #spent: Spent;

  constructor(pricing: Pricing, spent: Spent, limits: ModelOptions["limits"] = {}) {
    this.#spent = spent;
    this.#pricing = pricing;
    this.#limits = limits;
  }

  /** Counts a call in, or says which limit forbids it. */
  admit(): TrialFailure | undefined {
    const spent = { max_calls: this.#spent.calls, max_tokens: this.#spent.tokens, max_cost_usd: this.#spent.usd };
    for (const name of ["max_calls", "max_tokens", "max_cost_usd"] as const) {
      const limit = this.#limits[name];
      if (limit === undefined || spent[name] < limit) continue;
      return new TrialFailure("BudgetExceededError", `The trial reached its limit: ${name} is ${limit}.`, {
        blame: "agent",
      });
    }
    this.calls++;
    this.#spent.calls++;
    return undefined;
  }

  /** Returns the call's figures, if it had any. `refused` says that the provider turned it down, which is free. */
  charge(call: Call, reply: Reply, refused: boolean): TokenUsage | undefined {
    const { usage, parts, stop } = reply;
    if (refused && !usage && parts.length === 0) return undefined;
    const measured = usage && stop;
    const counted = measured
      ? usage
      : { input: estimateTokens(call.length), ...usage, output: estimateTokens(lengthOf(parts)) };
    this.#spent.tokens += counted.input + counted.output;
    this.#spent.usd += this.#pricing(counted) ?? 0;
    return this.#addToTotal(reply);
  }

  /** A check or a retried attempt is paid for, but was not the agent's choice, so it uses up none of its limits. */
  chargeUnused(reply: Reply): void {
    if (reply.usage || reply.parts.length > 0) this.#addToTotal(reply);
  }

  #addToTotal({ usage, stop }: Reply): TokenUsage | undefined {
    if (!usage || !stop) this.unmeasuredCalls++;
    if (!usage) {
      if (stop) this.total.costUsd = null;
      return undefined;
    }
    const costUsd = this.#pricing(usage);
    const { total } = this;
    total.inputTokens += usage.input;
    total.cachedTokens += usage.cacheRead ?? 0;
    total.outputTokens += usage.output;
    total.costUsd = total.costUsd === null || costUsd === null ? null : total.costUsd + costUsd;
    return { inputTokens: usage.input, cachedTokens: usage.cacheRead ?? 0, outputTokens: usage.output, costUsd };
  }
}
