import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  defineCommand,
  flag,
  type Harbor,
  HarborError,
  type TrialConfig,
  type TrialConfigInput,
} from "@harbor/plugin-sdk";
import { unknownKeys, withCurrentSpellings, withEnvFiles } from "@harbor/plugin-sdk/files";
import { KEPT_TRIALS, layerConfigs, openRollouts } from "@harbor/plugin-sdk/rollouts";
import { usageError } from "../apply-flags.ts";
import { pacingFlags } from "../flags.ts";
import { trialSettingsOf, trialStartFlags } from "../trial-commands.ts";
import { OWN_PROVIDER, providerOf, requestPolicy } from "./policy.ts";

const DEFAULT_PORT = 8642;
const MIN_TOKEN_LENGTH = 16;

const { path, taskGitUrl, taskGitCommit, trialName, quiet, ...settingFlags } = trialStartFlags;

/** Shows a missing plugin, key or engine now, rather than to the first request. It calls no model. */
async function checkConfig(harbor: Harbor, config: TrialConfig, plugins: string[] | undefined) {
  // Requests may be left to name the model and its endpoint.
  const model_name = config.agent.model_name ?? `${OWN_PROVIDER}/unnamed`;
  const base_url = config.agent.base_url ?? (providerOf(config) === OWN_PROVIDER ? "http://unnamed.invalid" : null);
  await using _ = await harbor.openSeries({ ...config, plugins, agent: { ...config.agent, model_name, base_url } });
}

export const serve = defineCommand({
  flags: {
    port: flag.number("--port <port>", `The port on 127.0.0.1, or 0 for a free one. Default: ${DEFAULT_PORT}.`),
    tasks: flag.list("--tasks <folder>", "A folder whose tasks requests may run. Default: this one."),
    allow: flag.list("--allow <field>", "Another field that requests may change, such as agent.kwargs.parser_name."),
    allowVariable: flag.list("--allow-variable <name>", "A variable of the host's that tasks may read."),
    keep: flag.choice("--keep <trials>", "Whose folders stay once they are read. Default: all.", KEPT_TRIALS),
    dimension: flag.text("--dimension <name>", "The reward to train on, where tasks give several."),
    plugin: flag.list("--plugin <name>", "A plugin to load, by name or as a file."),
    nConcurrent: pacingFlags.nConcurrent,
    maxRetries: pacingFlags.maxRetries,
    ...settingFlags,
  },
  async run({ flags, signal, report, ...context }) {
    const harbor = await withEnvFiles(context.harbor, flags.envFile);
    const given = harbor.env.HARBOR_SERVE_TOKEN;
    if (given !== undefined && given.length < MIN_TOKEN_LENGTH)
      throw usageError(
        `HARBOR_SERVE_TOKEN has fewer than ${MIN_TOKEN_LENGTH} characters.`,
        "Give a longer one, or unset it to have one made.",
      );
    const port = flags.port ?? DEFAULT_PORT;
    if (!Number.isInteger(port) || port < 0 || port > 65_535)
      throw usageError(`${port} is not a port.`, "Give --port a whole number from 0 to 65535.");

    const config = layerConfigs({ ...(await trialSettingsOf(harbor, flags)), task: {} });
    const policy = requestPolicy(harbor, config, flags);
    function check(changes: TrialConfigInput) {
      const asked = layerConfigs(config, changes);
      const [unknown] = unknownKeys("config", withCurrentSpellings(changes), asked);
      if (unknown) throw new HarborError("CONFIG_INVALID", unknown, { hint: "Correct or remove it." });
      policy(asked);
    }

    await checkConfig(harbor, config, flags.plugin);
    await using rollouts = openRollouts(harbor, {
      config,
      plugins: flags.plugin,
      retry: { max_retries: flags.maxRetries },
      concurrency: flags.nConcurrent,
      keep: flags.keep,
      dimension: flags.dimension,
      allowVariables: flags.allowVariable,
    });
    const { startServer } = await import("./server.ts");
    const token = given ?? randomBytes(32).toString("base64url");
    await using server = await startServer({ rollouts, token, port, check });
    report(
      { url: server.url, token: given ? null : token },
      `Rollouts are served at ${server.url}\nThe token is ${given ? "in HARBOR_SERVE_TOKEN" : token}\nPress Ctrl-C to stop.`,
    );
    if (!signal.aborted) await once(signal, "abort");
  },
});
