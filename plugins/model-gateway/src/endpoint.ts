import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { HarborError, type ModelContext, messageOf, type Protocol } from "@harbor/plugin-sdk";
import { object, string } from "./json.ts";
import {
  BARE_NAMES,
  CLOUD_SECRETS,
  KEY_VARIABLES,
  PROTOCOL_OWNERS,
  PROVIDERS,
  type ProviderFacts,
  type Sdk,
} from "./providers.ts";
import { looksSecret } from "./secrets.ts";

/** Where a model is, and how to be let in. */
export interface Endpoint {
  provider: string;
  /** The provider's name for it. */
  model: string;
  /** Ends in the API's version. Empty for a cloud, whose SDK works it out. */
  baseUrl: string;
  /** Calls in these pass through; any other is translated. */
  protocols: readonly Protocol[];
  sdk: Sdk;
  key: string | undefined;
  /** Where the key was found. */
  keyVariable: string | undefined;
  headers: Record<string, string>;
  priceId: string | undefined;
  secrets: string[];
  hostOnlyVariables: string[];
  /** The first of these variables that is set, in the agent's entry or else on the host. */
  variable(...names: readonly string[]): string | undefined;
}

const SDKS: Record<Protocol, Sdk> = {
  anthropic_messages: "anthropic",
  openai_chat_completions: "compatible",
  openai_responses: "openai",
  google_generate_content: "google",
  bedrock_converse: "bedrock",
};

const invalid = (message: string, hint: string) => new HarborError("MODEL_SETTINGS", message, { hint });

/** The provider and its name for the model. Only the first slash divides them. */
function splitName({ modelName, entry, protocols }: ModelContext, hasUrl: (provider: string) => boolean) {
  const [prefix = "", ...rest] = modelName.split("/");
  if (!entry.skip_model_parsing && rest.length > 0 && PROVIDERS.has(prefix)) {
    return { provider: prefix, model: rest.join("/") };
  }
  const guess = entry.skip_model_parsing ? undefined : BARE_NAMES.find(([pattern]) => pattern.test(modelName))?.[1];
  // Servers of one's own seldom speak Gemini's protocol, so an agent that does is no sign of it.
  const likely = protocols.filter((protocol) => protocol !== "google_generate_content");
  const spoken = (entry.model_api_format ? [entry.model_api_format] : likely).map((each) => PROTOCOL_OWNERS[each]);
  const provider =
    guess ?? [...spoken, "openai"].find(hasUrl) ?? (entry.skip_model_parsing ? (spoken[0] ?? "gemini") : undefined);
  if (provider) return { provider, model: modelName };
  throw invalid(
    `No provider is known for the model ${modelName}.`,
    `Name it as PROVIDER/MODEL (${[...PROVIDERS.keys()].join(", ")}, scripted), or give a server with --base-url.`,
  );
}

/** Users give base URLs as each vendor's own client takes them: some with the version, some without. */
function withVersion(text: string, provider: string, protocol: Protocol | undefined) {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search) {
    throw invalid(
      `The base URL for ${provider} is not an http or https URL without credentials or a query.`,
      "Give one such as http://localhost:8000/v1.",
    );
  }
  const base = url.origin + url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses|messages)$/, "");
  if (/\/v\d+(alpha|beta)?\d*$/.test(base) || !protocol || protocol === "bedrock_converse") return base;
  if (provider === "azure") return `${base.replace(/\/openai$/, "")}/openai/v1`;
  if (protocol === "google_generate_content") return `${base}/v1beta`;
  return protocol === "anthropic_messages" || base === url.origin ? `${base}/v1` : base;
}

function keyHeaders(key: string, provider: string, protocol: Protocol | undefined, isBearer: boolean) {
  if (provider === "azure") return { "api-key": key };
  if (protocol === "google_generate_content") return { "x-goog-api-key": key };
  if (protocol === "anthropic_messages" && !isBearer) return { "x-api-key": key };
  return { authorization: `Bearer ${key}` };
}

/** A subscription's log-in, which its vendor allows only for its own CLI. */
function findLogin({ entry, cwd }: ModelContext, provider: string, variable: Endpoint["variable"]) {
  const token = variable("CLAUDE_CODE_OAUTH_TOKEN");
  if (token && provider === "anthropic" && entry.name === "claude-code") {
    return {
      key: token,
      variable: "CLAUDE_CODE_OAUTH_TOKEN",
      headers: { "anthropic-beta": "oauth-2025-04-20" },
      baseUrl: undefined,
    };
  }
  const path = variable("CODEX_AUTH_JSON_PATH");
  if (!path || provider !== "openai" || entry.name !== "codex") return undefined;
  try {
    const tokens = object(object(JSON.parse(readFileSync(resolve(cwd, path), "utf8"))).tokens);
    if (!tokens.access_token) throw new Error("it has no tokens.access_token");
    const headers = { "chatgpt-account-id": string(tokens.account_id) };
    return {
      key: string(tokens.access_token),
      variable: "CODEX_AUTH_JSON_PATH",
      headers,
      baseUrl: "https://chatgpt.com/backend-api/codex",
    };
  } catch (error) {
    // A syntax error would quote the file.
    const reason = error instanceof SyntaxError ? "it is not JSON" : messageOf(error);
    throw invalid(`CODEX_AUTH_JSON_PATH names ${path}, but ${reason}.`, "Run `codex login`, and name its auth.json.");
  }
}

export function resolveEndpoint(
  context: ModelContext,
  given: { baseUrl: string | undefined; apiKey: string | undefined; needsAccess: boolean },
): Endpoint {
  const { entry, agentEnv, env, modelName } = context;
  const find = (names: readonly string[]) =>
    [agentEnv, env]
      .flatMap((source) => names.map((name) => ({ name, value: source[name]?.trim() })))
      .find(({ value }) => value);
  const variable = (...names: readonly string[]) => find(names)?.value;
  const urlOf = (provider: string) => given.baseUrl ?? variable(...(PROVIDERS.get(provider)?.urls ?? []));

  const { provider, model } = splitName(context, (name) => urlOf(name) !== undefined);
  const facts = PROVIDERS.get(provider) as ProviderFacts;
  if (!model) throw invalid(`${modelName} names no model.`, "Write it as PROVIDER/MODEL.");
  const customUrl = urlOf(provider);
  // Most servers that stand in for OpenAI's lack its newer protocol.
  const chatOnly = provider === "openai" && customUrl && !/^(gpt-(?!oss)|o\d|codex-)/.test(model);
  const protocols = entry.model_api_format ? [entry.model_api_format] : facts.protocols.slice(chatOnly ? 1 : 0);
  const [protocol] = protocols;
  const sdk = protocol ? SDKS[protocol] : "vertex";
  const isCloud = sdk === "vertex" || sdk === "bedrock";

  const keyNames = entry.model_api_key_name ? [entry.model_api_key_name] : facts.keys;
  const reference = /^\$\{(\w+)\}$/.exec(given.apiKey ?? "")?.[1];
  const found =
    given.apiKey && !reference ? { name: "", value: given.apiKey } : find(reference ? [reference] : keyNames);
  const login = found ? undefined : findLogin(context, provider, variable);
  const key = found?.value ?? login?.key;

  if (given.needsAccess) {
    if (!customUrl && !facts.baseUrl && !isCloud) {
      throw invalid(`${modelName} needs the address of its server.`, `Pass --base-url, or set ${facts.urls[0]}.`);
    }
    const hasCloudKeys = sdk === "vertex" || (sdk === "bedrock" && variable("AWS_SECRET_ACCESS_KEY"));
    const isOpen = (customUrl || provider === "ollama") && sdk !== "bedrock" && provider !== "azure";
    if (!key && !context.keyOptional && (entry.model_api_key_name || reference || !(isOpen || hasCloudKeys))) {
      const names = sdk === "bedrock" ? `${keyNames[0]}, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY` : keyNames[0];
      throw new HarborError("MODEL_KEY_MISSING", `There is no API key for ${modelName}.`, {
        hint: `Set ${reference ?? names}. To try an agent with no key, use -m scripted/FILE.`,
      });
    }
    if (key && /[^\x21-\x7e]|\*{4}/.test(key)) {
      throw invalid(
        `The API key for ${modelName} is masked or has stray characters.`,
        `Set ${found?.name || "it"} to the key itself.`,
      );
    }
  }

  const isBearer = login !== undefined || found?.name === "ANTHROPIC_AUTH_TOKEN" || provider === "openrouter";
  // As Claude Code takes them: one `Name: value` on each line.
  const customLines = provider === "anthropic" ? (variable("ANTHROPIC_CUSTOM_HEADERS") ?? "") : "";
  const custom = [...customLines.matchAll(/^([\w-]+):\s*(.+)$/gm)].map(([, name = "", value = ""]) => [
    name.toLowerCase(),
    value,
  ]);
  const customKeys = custom.flatMap(([name = "", value = ""]) =>
    /auth|key|token|secret/.test(name) ? value.trim().replace(/^(bearer|basic)\s+/i, "") : [],
  );
  const url = customUrl ?? facts.baseUrl;
  return {
    provider,
    model,
    baseUrl: (!customUrl && login?.baseUrl) || (url ? withVersion(url, provider, protocol) : ""),
    protocols: isCloud ? [] : protocols,
    sdk,
    key,
    keyVariable: found?.name || login?.variable,
    headers: {
      ...(key && keyHeaders(key, provider, protocol, isBearer)),
      ...login?.headers,
      ...Object.fromEntries(custom),
    },
    priceId: facts.priceId,
    secrets: [key, ...customKeys, ...(sdk === "bedrock" ? CLOUD_SECRETS.map((name) => variable(name)) : [])].filter(
      (value): value is string => value !== undefined && looksSecret(value),
    ),
    // No model's key has a use in the sandbox, where any command could read it.
    hostOnlyVariables: [
      ...new Set([
        ...keyNames,
        ...(reference ? [reference] : []),
        ...KEY_VARIABLES,
        ...facts.urls,
        ...(sdk === "bedrock" ? CLOUD_SECRETS : []),
        ...(sdk === "vertex" ? ["GOOGLE_APPLICATION_CREDENTIALS"] : []),
      ]),
    ],
    variable,
  };
}
