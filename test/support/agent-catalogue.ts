// The real CLIs that the tests run, each at a pinned version.
import { exhaustive, root } from "./needs.ts";

/** `session` matches its native log under `agent/`. `provider` speaks its own protocol. */
const EVERY_RUN = [
  { name: "claude-code", version: "2.1.358", provider: "anthropic", session: /\.jsonl$/ },
  { name: "codex", version: "0.177.4", provider: "openai", session: /rollout-.*\.jsonl$/ },
  { name: "gemini-cli", version: "0.72.0", provider: "gemini", session: /chats\/session-.*\.jsonl$/ },
  { name: "opencode", version: "1.19.5", session: /opencode\.db$/ },
  { name: "qwen-coder", version: "0.24.4", session: /chats\/.*\.jsonl$/ },
];
const ON_REQUEST = [
  { name: "opencode-v2", plugin: "agent-opencode", version: "2.2.5", session: /opencode\.db$/, needsImageLibc: true },
  { name: "pi", version: "1.11.0", session: /\.jsonl$/ },
  { name: "cline-cli", version: "3.0.76", session: /\.messages\.json$/ },
  { name: "copilot-cli", version: "1.0.102", session: /events\.jsonl$/ },
  { name: "kimi-code", version: "2.1.0", session: /wire\.jsonl$/ },
  { name: "kilo", version: "7.7.9", session: /kilo\.db$/ },
  { name: "continue", version: "1.5.47", session: /[\da-f]{12}\.json$/ },
  { name: "crush", version: "0.46.1", session: /crush\.db$/ },
];

async function described({ plugin, provider = "hosted_vllm", ...agent }) {
  plugin ??= `agent-${agent.name}`;
  const { create, options } = (await import(`${root}plugins/${plugin}/src/index.ts`)).default.agents[agent.name];
  const { capabilities } = await create(options.parse({ version: agent.version }), {});
  return { ...agent, plugin, provider, capabilities };
}

export const REAL_AGENTS = await Promise.all([...EVERY_RUN, ...(exhaustive ? ON_REQUEST : [])].map(described));
/** For sandboxes that must be sent a copy of it. */
export const SMALLEST_AGENT = await described(ON_REQUEST.find(({ name }) => name === "crush"));
export const realAgent = (name) => REAL_AGENTS.find((agent) => agent.name === name);
