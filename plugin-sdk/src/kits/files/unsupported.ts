import { HarborError, type JobConfig } from "../../index.ts";

/** Parts of upstream's config that Harbor reads but cannot honour. Each is refused by name, since ignoring it could change a score. */
export function refuseUnsupported(config: JobConfig): void {
  const used = {
    "simulated users (user_agent; for fixed turns, write a task of several steps)": config.user_agent,
    "source_jobs without a path (download the job, and give its folder)": config.source_jobs.some(({ path }) => !path),
    "override_error_policy (outcomes follow from evidence; use the retry lists and --unscored)":
      Object.keys(config.override_error_policy).length > 0,
    "environment.stream or --stream (`harbor view` follows a running job)": config.environment.stream,
    "TPUs (environment.override_tpu)": config.environment.override_tpu,
  };
  const features = Object.entries(used).flatMap(([feature, isUsed]) => (isUsed ? [feature] : []));
  if (features.length > 0)
    throw new HarborError("UNSUPPORTED", `Not supported: ${features.join("; ")}.`, {
      hint: "Remove it from the config or the flags.",
    });
}

const PYTHON_IMPORT_PATH = /^[\w.]+:[A-Za-z_]\w*$/;
const KEEP_PYTHON = " To keep it in Python, run it as a program, as examples/python-agent in Harbor's repository does.";

/** Throws if no plugin has a name because it is one that only upstream can load. */
export function refuseUpstreamOnly(kind: string, name: string): void {
  if (PYTHON_IMPORT_PATH.test(name))
    throw new HarborError("PYTHON_PLUGIN", `"${name}" is a Python class, which Harbor cannot import.`, {
      hint: `Write it as a TypeScript or JavaScript plugin and give that file's path instead; \`harbor plugin init ${kind} NAME\` starts one.${kind === "agent" ? KEEP_PYTHON : ""}`,
    });
  if (kind === "agent" && name === "computer-1")
    throw new HarborError("UNSUPPORTED", "Not supported yet: computer-use agents (computer-1).", {
      hint: "Choose an agent that works in a terminal.",
    });
}
