import { codeOf, type Harbor, HarborError } from "@harbor/plugin-sdk";
import { SCOPE } from "../names.ts";

/** One run of `add-plugin` or `update-plugin`. */
export interface Installation {
  harbor: Harbor;
  registry: string | undefined;
  allowScripts: boolean;
  signal: AbortSignal;
}

// Not a URL, so that npm fails at once where it would otherwise ask the public registry for our scope.
export const NO_REGISTRY = "unpublished";

// Settings of an outer `npm run` or `npx` that would redirect or empty an install.
const INHERITED = /^npm_(config_(global|prefix|local_prefix|location|omit|dry_run|json|workspaces?)|package_.*)$/i;
const MAX_LINES_SHOWN = 12;

export async function runProgram(
  { harbor, registry, allowScripts, signal }: Installation,
  cwd: string,
  [program, ...args]: [string, ...string[]],
): Promise<void> {
  const { execa } = await import("execa");
  const env = {
    ...Object.fromEntries(Object.entries(harbor.env).filter(([name]) => !INHERITED.test(name))),
    [`npm_config_${SCOPE}:registry`]: registry ?? NO_REGISTRY,
    // npm 12 skips dependencies' scripts unless it is told this too.
    npm_config_dangerously_allow_all_scripts: String(allowScripts),
    npm_config_update_notifier: "false",
    npm_config_fetch_retries: harbor.env.npm_config_fetch_retries ?? "1",
    npm_config_fetch_retry_mintimeout: "1000",
    GIT_TERMINAL_PROMPT: "0",
  };
  harbor.log.debug(`Running ${program} ${args.join(" ")}`);
  const options = { cwd, env, extendEnv: false, stdin: "ignore", cancelSignal: signal, reject: false } as const;
  const ran = await execa(program, args, options);
  signal.throwIfAborted();
  if (!ran.failed) return;
  if (codeOf(ran.cause) === "ENOENT")
    throw new HarborError("PROGRAM_MISSING", `${program} is not on the PATH.`, { hint: `Install ${program}.` });
  if (!registry && ran.stderr.includes("ERR_INVALID_URL"))
    throw new HarborError("PLUGIN_INSTALL_FAILED", `It needs a package of ${SCOPE}, which is not on npm.`, {
      hint: "Name a registry that has it, with --registry or HARBOR_REGISTRY.",
    });
  const lines = ran.stderr.split("\n").filter((line) => !/^npm (warn|notice)|complete log/i.test(line));
  throw new HarborError(
    /\b(E404|ETARGET)\b/.test(ran.stderr) ? "PACKAGE_NOT_FOUND" : "PLUGIN_INSTALL_FAILED",
    `${program} failed:\n  ${lines.slice(0, MAX_LINES_SHOWN).join("\n  ")}`,
  );
}
