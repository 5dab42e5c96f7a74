import type { Protocol } from "@harbor/plugin-sdk";

/** Which of the AI SDK's providers translates for an endpoint. */
export type Sdk = "anthropic" | "openai" | "compatible" | "google" | "vertex" | "bedrock";

export interface ProviderFacts {
  /** The variables that may hold the key and the base URL, best first. */
  keys: readonly string[];
  urls: readonly string[];
  /** Absent where the user must give one. */
  baseUrl?: string;
  /** What it speaks itself, best first. */
  protocols: readonly Protocol[];
  /** Its name in the price table; absent for a server of one's own. */
  priceId?: string;
}

const CHAT = ["openai_chat_completions"] as const;
const OPENAI = ["openai_responses", ...CHAT] as const;

const compatible = (prefix: string, baseUrl?: string, priceId?: string, ...otherKeys: string[]): ProviderFacts => ({
  keys: [`${prefix}_API_KEY`, ...otherKeys],
  urls: [`${prefix}_BASE_URL`, `${prefix}_API_BASE`],
  baseUrl,
  protocols: CHAT,
  priceId,
});

const google: ProviderFacts = {
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  urls: ["GOOGLE_GEMINI_BASE_URL", "GEMINI_API_BASE"],
  baseUrl: "https://generativelanguage.googleapis.com/v1beta",
  protocols: ["google_generate_content"],
  priceId: "google",
};

const bedrock: ProviderFacts = {
  keys: ["AWS_BEARER_TOKEN_BEDROCK"],
  urls: ["AWS_BEDROCK_RUNTIME_ENDPOINT", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
  protocols: ["bedrock_converse"],
  priceId: "aws",
};

const vertex: ProviderFacts = {
  keys: ["GOOGLE_VERTEX_API_KEY"],
  urls: ["GOOGLE_VERTEX_BASE_URL", "VERTEXAI_API_BASE"],
  protocols: [],
  priceId: "google",
};

/** By the prefix of a model's name. */
export const PROVIDERS = new Map<string, ProviderFacts>(
  Object.entries({
    anthropic: {
      ...compatible("ANTHROPIC", "https://api.anthropic.com/v1", "anthropic", "ANTHROPIC_AUTH_TOKEN"),
      protocols: ["anthropic_messages"],
    },
    openai: { ...compatible("OPENAI", "https://api.openai.com/v1", "openai"), protocols: OPENAI },
    gemini: google,
    google,
    azure: {
      keys: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
      urls: ["AZURE_API_BASE", "AZURE_OPENAI_ENDPOINT"],
      protocols: OPENAI,
      priceId: "azure",
    },
    bedrock,
    "amazon-bedrock": bedrock,
    vertex_ai: vertex,
    "google-vertex": vertex,
    openrouter: compatible("OPENROUTER", "https://openrouter.ai/api/v1", "openrouter"),
    deepseek: compatible("DEEPSEEK", "https://api.deepseek.com/v1", "deepseek"),
    xai: compatible("XAI", "https://api.x.ai/v1", "x-ai"),
    groq: compatible("GROQ", "https://api.groq.com/openai/v1", "groq"),
    mistral: compatible("MISTRAL", "https://api.mistral.ai/v1", "mistral"),
    moonshot: compatible("MOONSHOT", "https://api.moonshot.ai/v1", "moonshotai"),
    cerebras: compatible("CEREBRAS", "https://api.cerebras.ai/v1", "cerebras"),
    together_ai: compatible("TOGETHERAI", "https://api.together.xyz/v1", "together", "TOGETHER_API_KEY"),
    fireworks_ai: compatible("FIREWORKS_AI", "https://api.fireworks.ai/inference/v1", "fireworks", "FIREWORKS_API_KEY"),
    hosted_vllm: compatible("HOSTED_VLLM"),
    litellm_proxy: compatible("LITELLM_PROXY"),
    ollama: compatible("OLLAMA", "http://localhost:11434/v1"),
  }),
);

/** Whose model a name with no prefix is. */
export const BARE_NAMES: [RegExp, string][] = [
  [/^claude-/, "anthropic"],
  [/^(gpt-|o\d|chatgpt-|codex-)/, "openai"],
  [/^gemini-/, "gemini"],
  [/^grok-/, "xai"],
  [/^deepseek-(chat|reasoner|v\d)/, "deepseek"],
];

/** The provider whose variables and conventions go with a protocol. */
export const PROTOCOL_OWNERS: Record<Protocol, string> = {
  anthropic_messages: "anthropic",
  openai_chat_completions: "openai",
  openai_responses: "openai",
  google_generate_content: "gemini",
  bedrock_converse: "bedrock",
};

export const CLOUD_SECRETS = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];

/** All that may let somebody in to a provider, less a cloud's general credentials. */
export const KEY_VARIABLES = [
  ...new Set([...PROVIDERS.values()].flatMap(({ keys }) => keys)),
  "CLAUDE_CODE_OAUTH_TOKEN",
  "CODEX_AUTH_JSON_PATH",
  "ANTHROPIC_CUSTOM_HEADERS",
];
