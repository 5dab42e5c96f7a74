// What a request may change in the server's config. Most fields can load code, mount a folder or spend a key on the
// host, so only those that are known not to are open.

import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Harbor, HarborError, isTable, type TrialConfig, userPath } from "@harbor/plugin-sdk";
import { withoutSecrets } from "@harbor/plugin-sdk/files";
import { splitModelName } from "@harbor/plugin-sdk/jobs";

const under = (table: string, keys: string) => keys.split(" ").map((key) => `${table}.${key}`);

const OPEN_FIELDS = [
  ...["trial_name", "job_id", "extra_instructions", "timeout_multiplier"],
  ...["agent_timeout_multiplier", "verifier_timeout_multiplier", "verifier.override_timeout_sec"],
  ...under("task", "path source"),
  ...under("agent", "override_timeout_sec max_timeout_sec"),
  ...under("agent.kwargs", "session_id temperature llm_kwargs llm_call_kwargs extra_body model_info api_key"),
  ...under("agent.kwargs", "collect_rollout_details max_turns enable_summarize reasoning_effort"),
  ...under("agent.model_options", "sampling extra_body limits prices collect_rollout_details max_retries"),
];
const ENDPOINT_FIELDS = ["agent.base_url", ...under("agent.kwargs", "api_base base_url")];
/** The provider of a model that the trainer serves itself. */
export const OWN_PROVIDER = "hosted_vllm";
/** A template, or a secret as upstream masks it. Harbor fills either from the host's variables. */
const READS_VARIABLE = /\$\{|\*{4}/;

type Change = { path: string[]; value: unknown };

function changes(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isTable(after) || (before != null && !isTable(before))) return [{ path, value: after }];
  const keys = Object.keys({ ...before, ...after });
  if (keys.length === 0) return [{ path, value: after }];
  return keys.flatMap((key) => changes(before?.[key], after[key], [...path, key]));
}

const isWithin = ({ path }: Change, field: string) => field.split(".").every((key, index) => path[index] === key);
export const providerOf = ({ agent }: TrialConfig) => splitModelName(agent.model_name ?? `${OWN_PROVIDER}/`).provider;
const refusal = (message: string, hint: string) => new HarborError("REQUEST_REFUSED", message, { hint });

/** Whether a key of the server's could go to an endpoint that a request names. */
function holdsKey(config: TrialConfig, env: Harbor["env"]): boolean {
  const { agent } = config;
  const hasSecret = READS_VARIABLE.test(JSON.stringify(withoutSecrets(agent)));
  return (
    providerOf(config) !== OWN_PROVIDER || hasSecret || Boolean(agent.model_api_key_name ?? env.HOSTED_VLLM_API_KEY)
  );
}

function realFolder(path: string): string | undefined {
  try {
    return realpathSync(path) + sep;
  } catch {
    return undefined;
  }
}

/** Makes what refuses a request's config, once it has been laid over the server's. */
export function requestPolicy(
  harbor: Pick<Harbor, "cwd" | "env">,
  own: TrialConfig,
  { allow = [], tasks = ["."] }: { allow?: readonly string[]; tasks?: readonly string[] },
) {
  const roots = tasks.map((folder) => {
    const root = realFolder(userPath(harbor, folder));
    if (root) return root;
    throw new HarborError("USAGE", `The folder ${folder} of --tasks does not exist.`, { hint: "Check the path." });
  });

  return (asked: TrialConfig): void => {
    const keyless = !holdsKey(own, harbor.env) && providerOf(asked) === OWN_PROVIDER;
    // Another provider could be another plugin or another of the host's keys, and a script's name is a file to read.
    const provider = providerOf(asked);
    const model = provider && provider !== "scripted" && provider === providerOf(own) ? ["agent.model_name"] : [];
    const open = [...OPEN_FIELDS, ...model, ...(keyless ? ENDPOINT_FIELDS : []), ...allow];
    for (const change of changes(own, asked)) {
      const field = change.path.join(".");
      if (!open.some((each) => isWithin(change, each)))
        throw refusal(
          `A request may not change ${field} on this server.`,
          `Put it in the server's config, or start the server with --allow ${field}.`,
        );
      if (field !== "extra_instructions" && READS_VARIABLE.test(JSON.stringify(change.value) ?? ""))
        throw refusal(`${field} would read a variable of the server's.`, "Give the value itself.");
    }

    const { path, git_url } = asked.task;
    if (!path || git_url) return;
    const dir = realFolder(userPath(harbor, path));
    if (!roots.some((root) => dir?.startsWith(root)))
      throw refusal(
        `task.path ${path} is not a folder within ${roots.join(" or ")}.`,
        "Check the path, or start the server with --tasks FOLDER.",
      );
  };
}
