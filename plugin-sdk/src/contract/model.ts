import type { Duplex } from "node:stream";
import type { TrialFailure } from "../errors.ts";
import type { AgentEntry } from "../formats/job-config.ts";
import type { Trajectory, TrajectoryStep } from "../formats/trajectory.ts";
import type { PhaseLogs } from "./phase.ts";
import type { Logger, Provider, ProviderContext } from "./provider.ts";

export const PROTOCOLS = [
  "anthropic_messages",
  "openai_chat_completions",
  "openai_responses",
  "google_generate_content",
  "bedrock_converse",
] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface TokenUsage {
  /** Includes the cached tokens. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null when a price is unknown; never 0 in its place. */
  costUsd: number | null;
}

/** Totals for one trial, by model name. */
export type ModelUsage = Readonly<Record<string, TokenUsage>>;

/** A key, and the variable that it was found in. One that a config gives outright has none. */
export interface Credential {
  variable?: string;
  value: string;
}

export interface ModelContext extends ProviderContext {
  /** As the user gave it, such as `anthropic/some-model`. */
  modelName: string;
  entry: AgentEntry;
  /** The entry's variables, resolved. They take precedence over the host's. */
  agentEnv: Readonly<Record<string, string>>;
  /** What the agent can speak, best first. */
  protocols: readonly Protocol[];
  /** A missing key is no error until the provider asks for it. */
  keyOptional?: boolean;
}

export interface ModelSessionRequest {
  agent: { name: string; version: string };
  /** The same object for each step of one trial, whose sessions share its limits. A judge's session has none. */
  trial?: object;
  /** Goes with each call, for a router that keeps a conversation on one server. */
  sessionId?: string;
  /** The agent's logs, where the trajectory goes. */
  logs: PhaseLogs;
  log: Logger;
  /** Whether the task limits the network, in which case the provider's own web tools must not be reachable. */
  networkRestricted: boolean;
  /** Stops the agent's clock until the returned function is called, for waits that are the provider's doing. */
  pauseClock(): () => void;
}

/** A call in plain text, from code that runs on the host. */
export interface ModelQuestion {
  system?: string;
  messages: readonly { role: "user" | "assistant"; text: string }[];
  maxOutputTokens?: number;
  /** Such as `low` or `high`. */
  reasoningEffort?: string;
  signal?: AbortSignal;
}

export interface ModelAnswer {
  text: string;
  reasoning: string;
  /** Whether the answer stopped at the limit on output tokens. */
  truncated: boolean;
  usage: TokenUsage;
  /** The call's figures as a trajectory holds them, with any token ids. */
  metrics?: TrajectoryStep["metrics"];
}

/** What the wire showed of one trial. */
export interface ModelReport {
  usage: ModelUsage;
  /** One blamed on `outside` voids the trial. */
  failure: TrialFailure | undefined;
  /** For the result's `agent_result.metadata`. */
  metadata?: Record<string, unknown>;
  /** For the result's `agent_result.rollout_details`: the server's token ids and log-probabilities. */
  rolloutDetails?: unknown[];
}

/** One trial's way to its model. */
export interface ModelSession {
  /** The name under which the agent should ask for the model. */
  modelName: string;
  protocol: Protocol;
  /** Stands in for an API key, and is good only until `close`. */
  token: string;
  /** Serves HTTP on one connection from the agent. */
  serve(connection: Duplex): void;
  /** The model's limits, where they are known. */
  maxInputTokens?: number;
  maxOutputTokens?: number;
  /** For an agent or a judge on the host. Counted and recorded like any call; throws a `TrialFailure` if it fails. */
  ask?(question: ModelQuestion): Promise<ModelAnswer>;
  /**
   * For a loop on the host, which knows more than the wire shows. From then on `trajectory.json` holds what `build`
   * returns, with the wire's totals. Call it after each change; writing is spaced out.
   */
  replaceTrajectory?(build: () => Trajectory): void;
  /** Ends all calls, and says what the wire showed. */
  close(): Promise<ModelReport>;
}

/** A model endpoint, chosen by the provider prefix of the model's name, or else the default one. */
export interface Model {
  /** The real credentials, which Harbor masks wherever they turn up. */
  secrets: readonly string[];
  /** Names in the entry's `env` that configure the endpoint, and so must not enter the sandbox. */
  hostOnlyVariables: readonly string[];
  /** Names in the entry's `kwargs` that configure the endpoint, and so are withheld from the agent. */
  hostOnlyKwargs?: readonly string[];
  /** Where calls go, and with which key, for `harbor agent auth`. */
  access?: { provider: string; baseUrl: string; credential: Credential | undefined };
  /** Identifies a model that is a file, so that the lock pins its contents. */
  digest?: string;
  openSession(request: ModelSessionRequest): ModelSession | Promise<ModelSession>;
}

export interface ModelProvider<Options = unknown> extends Provider<Model, ModelContext, Options> {
  /** Of the default endpoint: the host's variables that hold keys. No task gets one by asking, whatever the run's model. */
  keyVariables?: readonly string[];
}

/** `create` throws a `HarborError` for a missing key, so that it shows before any trial. */
export function defineModel(provider: ModelProvider<Record<string, never>>) {
  return provider;
}
