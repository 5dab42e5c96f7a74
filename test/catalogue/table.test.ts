// `vitest run test/catalogue/table -u` writes the page again.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentEntrySchema } from "../../plugin-sdk/src/index.ts";
import { markdownTable } from "../support/markdown.ts";
import { root } from "../support/needs.ts";

const PROTOCOLS = {
  anthropic_messages: "Messages",
  openai_chat_completions: "Chat",
  openai_responses: "Responses",
  google_generate_content: "Gemini",
};
/** These take their protocol from an option, and need one option more before they can be asked. */
const OPEN = { acp: { command: ["true"] }, command: { command: "true" } };

async function describeAgent(folder, name, verified) {
  const { options, create } = (await import(`${root}plugins/${folder}/src/index.ts`)).default.agents[name];
  const choices = Object.entries(options?.shape ?? {}).filter(([, schema]) => schema.type === "enum");
  const required = Object.fromEntries(choices.map(([option, schema]) => [option, schema.options[0]]));
  const context = {
    entry: agentEntrySchema.parse({ name }),
    pinnedVersion: "0.0.0",
    env: new Proxy({}, { get: () => "key" }),
  };
  const { capabilities: can = {}, credential } = await create(options?.parse(OPEN[name] ?? required), context);
  const spoken = Object.keys(PROTOCOLS).flatMap((protocol) =>
    can.protocols?.includes(protocol) ? PROTOCOLS[protocol] : [],
  );
  const features = {
    [`MCP (${can.mcp?.join(", ").replace("streamable-http", "http")})`]: can.mcp?.length,
    skills: can.skills,
    effort: options?.shape?.reasoning_effort,
    resume: can.resume,
    [`load (${can.loadTrajectory?.join(", ")})`]: can.loadTrajectory?.length,
  };
  return [
    `[\`${name}\`](../plugins/${folder}/README.md)`,
    name in OPEN ? "any, by option" : credential ? "its vendor's" : spoken.join(", ") || "none",
    Object.keys(features)
      .filter((feature) => features[feature])
      .join(", "),
    verified,
  ];
}

test("the catalogue's page says what the plugins declare", async () => {
  const rows = [];
  for (const folder of readdirSync(`${root}plugins`).sort()) {
    const { agents = [], verified } = JSON.parse(readFileSync(`${root}plugins/${folder}/package.json`, "utf8")).harbor;
    for (const name of agents.filter((name) => !name.endsWith("*")))
      rows.push(await describeAgent(folder, name, verified));
  }
  const unrun = rows.filter((row) => row[3].startsWith("not yet run")).length;

  await expect(`# The agents

Harbor has ${rows.length} agents. ${unrun} of them have not yet been run: their flags and settings come from their source or docs, and
are tested only against a stand-in. Install one with \`harbor add-plugin\`, by the name of its README's package.

An agent works with any [model](models.md), since the gateway translates where it does not speak the provider's protocol.
The exception is one that speaks only its vendor's. \`harbor agent auth NAME -m MODEL\` shows which key a run would use.

"Effort" is the \`reasoning_effort\` option, "resume" one conversation across a task's steps, and "load" a starting
trajectory. A run that needs a feature which its agent lacks is refused, as are simulated users and \`computer-1\`.

${markdownTable(["Agent", "Protocols", "Features", "Tested"], rows)}
`).toMatchFileSnapshot(`${root}docs/agent-catalogue.md`);
});
