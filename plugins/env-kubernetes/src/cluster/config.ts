import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { HarborError, type ProviderContext } from "@harbor/plugin-sdk";
import { KubeConfig } from "@kubernetes/client-node";
import type { Settings } from "../options.ts";

export const unavailable = (message: string, hint: string, cause?: unknown) =>
  new HarborError("ENVIRONMENT_UNAVAILABLE", message, { hint, cause });

function readConfig(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    const text = readFileSync(file, "utf8");
    if (text.trim()) config.loadFromString(text);
    else config.loadFromOptions({ clusters: [], users: [], contexts: [] });
    config.makePathsAbsolute(dirname(file));
    return config;
  } catch (error) {
    // The parser's own message quotes the text around a mistake, which here may be a token.
    const line = (error as { mark?: { line: number } }).mark?.line;
    const mistake = line === undefined ? "" : `Its YAML is broken near line ${line + 1}. `;
    throw unavailable(`${file} cannot be read as a kubeconfig.`, `${mistake}Check it with \`kubectl config view\`.`);
  }
}

/** Looks where kubectl does, and merges as it does: the first file to name a thing wins. Inside a pod, uses its account. */
export function findConfig({ kubeconfig, context }: Pick<Settings, "kubeconfig" | "context">, host: ProviderContext) {
  const { env, cwd } = host;
  const usual = env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  if (usual.length === 0 && env.HOME) usual.push(join(env.HOME, ".kube", "config"));
  const files = kubeconfig ? [resolve(cwd, kubeconfig)] : usual.map((file) => resolve(cwd, file)).filter(existsSync);
  const parts = files.map(readConfig);
  const config = new KubeConfig();
  if (parts.length > 0) {
    config.loadFromOptions({
      clusters: parts.flatMap(({ clusters }) => clusters),
      users: parts.flatMap(({ users }) => users),
      contexts: parts.flatMap(({ contexts }) => contexts),
      currentContext: context ?? parts.find(({ currentContext }) => currentContext)?.currentContext,
    });
  } else if (env.KUBERNETES_SERVICE_HOST && !context) config.loadFromCluster();
  else throw unavailable("No kubeconfig was found.", "Set KUBECONFIG, or pass `--ek kubeconfig=FILE`.");

  if (config.getCurrentCluster()) return config;
  const known = config.contexts.map(({ name }) => name).join(", ") || "none";
  const wanted = config.currentContext ? `no cluster for the context ${config.currentContext}` : "no current context";
  throw unavailable(`${files.join(", ")} has ${wanted}.`, `Choose one with \`--ek context=NAME\`. It has: ${known}.`);
}
