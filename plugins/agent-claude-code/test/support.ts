import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { startAgent } from "../../../test/support/agent-harness.ts";
import { IMAGES } from "../../../test/support/needs.ts";
import { fixture } from "../../env-docker/test/support.ts";
import plugin from "../src/index.ts";

export const VERSION = "2.1.358";

/** Starts the real CLI with a model that makes the given tool calls, one a turn, and keeps what it was asked. */
export async function startClaude({ calls = [], options = {}, ...place }) {
  const requests = [];
  const pending = [...calls];
  async function answer(request, response) {
    const body = await json(request);
    requests.push({ ...body, headers: request.headers });
    const call = body.tools?.length ? pending.shift() : undefined;
    const send = (type, data = {}) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    const usage = { input_tokens: 10, output_tokens: 1 };
    const id = `${requests.length}_${Date.now()}`;
    response.writeHead(200, { "content-type": "text/event-stream" });
    send("message_start", { message: { id: `msg_${id}`, role: "assistant", model: body.model, content: [], usage } });
    send("content_block_start", {
      index: 0,
      content_block: call
        ? { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} }
        : { type: "text", text: "" },
    });
    send("content_block_delta", {
      index: 0,
      delta: call
        ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
        : { type: "text_delta", text: "Done." },
    });
    send("content_block_stop", { index: 0 });
    send("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage });
    send("message_stop");
    response.end();
  }
  const provider = plugin.agents["claude-code"];
  const started = await startAgent({ provider, options: { version: VERSION, ...options }, answer, ...place });
  return Object.assign(started, { requests });
}

export const bash = (command) => ({ name: "Bash", input: { command } });

/** The BusyBox image with some of the host's files, by their paths in the image. */
export function busyboxWith(files) {
  const contextDir = mkdtempSync(join(tmpdir(), "harbor-test-"));
  for (const [to, from] of Object.entries(files)) cpSync(realpathSync(from), join(contextDir, "root", to));
  writeFileSync(join(contextDir, "Dockerfile"), `FROM ${IMAGES.busybox}\nCOPY root /\n`);
  const key = createHash("sha256").update(JSON.stringify(files)).digest("hex");
  return {
    ...fixture(),
    image: { type: "dockerfile", key, contextDir, rebuild: false },
    [Symbol.dispose]: () => rmSync(contextDir, { recursive: true }),
  };
}
