import type { z } from "zod";
import type { AgentCapabilities, AgentTrial } from "../../contract/agent.ts";
import type { Protocol } from "../../contract/model.ts";
import type { McpServer } from "../../formats/task.ts";
import type { ProgramSource } from "../packs/index.ts";
import type { Attachment } from "./attach.ts";
import type { Vendor } from "./vendor.ts";

/** What a description knows when it says how to start its CLI. Paths are the sandbox's. */
export interface LaunchContext<Options> {
  options: Options;
  /** With no `protocols` there is no gateway: only the name and the token count, which are the vendor's. */
  model: {
    name: string;
    protocol: Protocol;
    /** Has no path: add `/v1` where the CLI expects it. */
    baseUrl: string;
    /** Stands in for the API key. It is good for this trial only, so it may go in a file. */
    token: string;
    /** The model's limits, where they are known. Without them, a CLI guesses when to compact. */
    maxInputTokens?: number;
    maxOutputTokens?: number;
  };
  /** Starts the CLI. Needed only for `prepare`, or for a CLI that must be told where it is. */
  program: readonly string[];
  /** Prefer `stdin` or `instructionFile` to an argument, which can exceed 128 KiB only if `install` has a `launcher`. */
  instruction: string;
  instructionFile: string;
  /** A folder that belongs to the agent's user, lasts across steps and is not collected. */
  configDir: string;
  workdir: string;
  /** The agent's time limit, for a CLI that has a setting for it. Each also gets `HARBOR_AGENT_TIMEOUT_SEC`. */
  timeoutSec: number | undefined;
  networkRestricted: boolean;
  /** Switch off the CLI's web tools when this is true: the network is restricted, or `disable_web_search` is set. */
  noWeb: boolean;
  reasoningEffort: string | undefined;
  mcpServers: readonly McpServer[];
  resume: boolean;
  trajectory: AgentTrial["trajectory"];
}

/** Paths are absolute, or start with `~/` for the user's home, or else are relative to `configDir`. */
export interface Launch {
  /** Follows the program. */
  args: readonly string[];
  stdin?: string;
  /** In place of `stdin`, for a CLI that is talked to while it runs. Only its stderr then goes to the log. */
  attach?: Attachment;
  /** Undefined values are left out. The task's commands inherit these, so do not set `HOME` or `PATH`. */
  env?: Readonly<Record<string, string | number | undefined>>;
  /** Written as the agent's user. An object is written as JSON, or as TOML to a `.toml` path. Undefined writes nothing. */
  files?: Readonly<Record<string, string | object | undefined>>;
  /** Commands to run first, in order, with the same variables. */
  prepare?: readonly (readonly string[])[];
}

export interface CliAgentDescription<Shape extends z.ZodRawShape, Options> {
  /** As users name the agent. */
  name: string;
  /** The CLI's name on the image's `PATH`, for `skip_install`. */
  bin: string;
  /** Without it, the image must have the CLI. */
  install?: ProgramSource | ((options: Options) => ProgramSource);
  /** In place of `latest`, for a CLI whose flags are known to hold only at this version. */
  defaultVersion?: string;
  /** It may work before it calls its model, so a failure until then is graded. Otherwise that is one of set-up, and void. */
  worksWithoutModel?: boolean;
  /** Programs without which the CLI starts but cannot work. An image that lacks one gives no score, not a low one. */
  requires?: readonly string[];
  /** It starts itself again by its own path, which fails under a glibc that Harbor brought. Such images are refused. */
  needsImageLibc?: boolean;
  /** Matches the start of a prompt that it would take for one of its own commands. Such an instruction gets `Task:` as a first line. */
  commandStart?: RegExp;
  /** Best first. */
  protocols: readonly [Protocol, ...Protocol[]] | ((options: Options) => readonly Protocol[]);
  /** For a CLI that speaks none of them, and so has `protocols: () => []`. */
  vendor?: Vendor;
  /** Beyond `version`, `prompt_template_path` and `skip_install`, which every CLI agent has. Describe each. */
  options?: Shape;
  /** The values of the `reasoning_effort` option. Without them there is no such option. */
  reasoningEfforts?: readonly [string, ...string[]];
  /** It has web tools, which gives it the option `disable_web_search`. */
  webTools?: boolean;
  /** Where it keeps the ripgrep that it would download for its search tools. Harbor puts one there. */
  ripgrepPath?: string;
  /** Where the CLI looks for skills. Having one declares the capability. */
  skillsDir?: string;
  /** Declare only what `launch` honours. Harbor refuses a run that needs anything else. */
  capabilities?: Pick<AgentCapabilities, "mcp" | "resume" | "loadTrajectory">;
  /** The file in the agent's logs that takes the CLI's output. Defaults to `<name>.txt`. */
  outputLog?: string;
  /** Folders in which the CLI keeps its sessions, each with the name that it gets under `/logs/agent`. */
  sessionLogs?: Readonly<Record<string, string>>;
  launch(context: LaunchContext<Options>): Launch;
}
