import type { AgentEntry } from "../formats/job-config.ts";
import type { McpServer } from "../formats/task.ts";
import type { Image, Pack } from "./environment.ts";
import type { Credential, ModelSession, ModelUsage, Protocol } from "./model.ts";
import type { PhaseContext } from "./phase.ts";
import type { Provider, ProviderContext } from "./provider.ts";
import type { Task } from "./task.ts";

export interface AgentContext extends ProviderContext {
  /** The job's entry for this agent, with secrets as `${NAME}` references. */
  entry: AgentEntry;
  /** The entry's variables, resolved. They take precedence over the host's. */
  agentEnv?: Readonly<Record<string, string>>;
  /** The version that a resumed job used before; `latest` must not move under it. */
  pinnedVersion: string | undefined;
}

/** `native` is the agent's own session file. */
export type TrajectoryFormat = "atif" | "native";

export interface AgentTrial extends PhaseContext {
  /** The step's instruction with the run's extra instructions. Pass it by stdin or a file: it can exceed an argument. */
  instruction: string;
  /** Present in `run` when the agent declares `protocols`. Each step has its own. */
  model: ModelSession | undefined;
  /** What `packs` returned, now mounted. */
  packs: readonly Pack[];
  /** The task's `[solution].env`, resolved. Empty unless the agent declares `usesSolution`. */
  solutionEnv: Readonly<Record<string, string>>;
  /** The run's variables for this agent, which `sandbox.exec` already lays over the request's own. */
  env: Readonly<Record<string, string>>;
  /** The task's and the run's, with their headers resolved. Only for an agent that declares `mcp`. */
  mcpServers?: readonly McpServer[];
  /** A folder of `<skill>/SKILL.md` in the sandbox. Only for an agent that declares `skills`. */
  skillsDir?: string;
  /** Continue the last step's conversation, whose `/logs/agent` is kept. Only for an agent that declares `resume`. */
  resume?: boolean;
  /** A conversation to start from, in a format that the agent lists in `loadTrajectory`. */
  trajectory?: { format: TrajectoryFormat; content: string };
  /** For an agent that does not use the gateway, which otherwise measures this. Call it as often as figures change. */
  reportUsage(usage: ModelUsage): void;
}

export interface AgentCapabilities {
  /** The protocols in which it can call a model. With any, a run must name a model. */
  protocols?: readonly Protocol[];
  /** It runs the task's reference solution. */
  usesSolution?: boolean;
  /** The transports of the MCP servers that it can use. */
  mcp?: readonly McpServer["transport"][];
  /** It registers a folder of skills. */
  skills?: boolean;
  /** It can keep one conversation across a task's steps. */
  resume?: boolean;
  /** The formats of the conversations that it can start from. */
  loadTrajectory?: readonly TrajectoryFormat[];
  /** It has no use for a task's MCP servers, skills and starting trajectory, so they are no reason to refuse. */
  ignoresTaskContext?: boolean;
}

export interface Agent {
  /** Exact, since the lock pins it. */
  version: string;
  capabilities?: AgentCapabilities;
  /** Hosts that it must reach itself, such as a vendor's API. They are allowed while it runs under a restricted policy. */
  allowedHosts?: readonly string[];
  /** A real key that it takes into the sandbox, as only a vendor's own CLI should. Harbor masks it in all that it keeps. */
  credential?: Credential;
  /** Reasons, each with its remedy, why this agent cannot take the task. Called before any trial. */
  refusals?(task: Task): readonly string[];
  /** Builds or finds what must be mounted in a sandbox of this image. Called once per image, on the set-up clock. */
  packs?(image: Image, signal: AbortSignal): Promise<readonly Pack[]>;
  /** Readies the sandbox, on the set-up clock. A failure here voids the trial. */
  setup?(trial: AgentTrial): Promise<void>;
  /**
   * Works on the task. Throw a `TrialFailure` for a crash or a non-zero exit: the work is still graded.
   * Anything else that is thrown counts as a bug in the plugin, and voids the trial.
   */
  run(trial: AgentTrial): Promise<void>;
  /** Ends helpers of its own that would pass for the agent's leftovers. It follows `run`, even after a timeout. A failure is ignored. */
  tidy?(trial: Pick<AgentTrial, "sandbox" | "packs">): Promise<void>;
}

export function defineAgent<Options = Record<string, never>>(provider: Provider<Agent, AgentContext, Options>) {
  return provider;
}
