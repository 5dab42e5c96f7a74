// What the gateway adds to a call's first byte, and its memory with many streams open. The gateway runs in a process
// of its own, as built; the provider and the agents are here.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { createServer as createSocketServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { median, peakMbIn } from "../support/bench.mjs";

const STREAMS = 256;
const CALLS = 300;
const self = fileURLToPath(import.meta.url);

const listen = async (server) => {
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 1024 }), "listening");
  return server.address().port;
};

async function serveTrials(baseUrl) {
  const { default: plugin } = await import("../../dist/plugin-model-gateway.js");
  const log = { debug() {}, info() {}, warn: console.error };
  const entry = { base_url: baseUrl, kwargs: { api_key: "sk-bench-0123456789" } };
  const context = { modelName: "claude-sonnet-4-5", entry, env: {}, agentEnv: {}, cwd: ".", log };
  const model = await plugin.models.gateway.create({}, { ...context, protocols: ["anthropic_messages"] });
  const trial = { agent: { name: "bench", version: "1" }, logs: { write() {} }, log, pauseClock: () => () => {} };
  const trials = Array.from({ length: STREAMS }, async () => {
    const { serve, token } = await model.openSession({ ...trial, networkRestricted: true });
    return { token, port: await listen(createSocketServer({ noDelay: true }, serve)) };
  });
  process.send(await Promise.all(trials));
  process.on("message", () => process.send(peakMbIn(readFileSync("/proc/self/status", "utf8"))));
}

const event = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** `pace` decides how many pieces an answer has, and when they come. */
function createProvider(state) {
  return createServer(async (incoming, response) => {
    await incoming.toArray();
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(event("message_start", { message: { id: "m", usage: { input_tokens: 25_000, output_tokens: 1 } } }));
    response.write(event("content_block_start", { index: 0, content_block: { type: "text", text: "" } }));
    const piece = () =>
      response.write(event("content_block_delta", { index: 0, delta: { type: "text_delta", text: "word " } }));
    piece();
    await state.pace(piece);
    response.write(event("content_block_stop", { index: 0 }));
    response.write(event("message_delta", { delta: { stop_reason: "end_turn" }, usage: { output_tokens: 200 } }));
    response.end(event("message_stop"));
  });
}

/** About 100 kB, as from an agent twenty turns into a task. It reads as Anthropic Messages and as OpenAI Chat. */
const BODY = JSON.stringify({
  max_tokens: 1000,
  stream: true,
  messages: Array.from({ length: 41 }, (_, turn) => ({
    role: turn % 2 ? "assistant" : "user",
    content: `Line ${turn} of a long "conversation".\n`.repeat(66),
  })),
});

async function firstByteMs({ port, token = "" }, path, agent) {
  const startedAt = performance.now();
  const call = request({ host: "127.0.0.1", port, path, method: "POST", headers: { "x-api-key": token }, agent });
  const [response] = await once(call.end(BODY), "response");
  const ms = performance.now() - startedAt;
  const text = (await response.toArray()).join("");
  if (!/message_stop|\[DONE\]/.test(text)) throw new Error(`A call failed: ${text}`);
  return ms;
}

export default async function measure() {
  const state = { pace() {} };
  const provider = createProvider(state);
  const direct = { port: await listen(provider) };
  const agent = new Agent({ keepAlive: true });
  const gateway = fork(self, [`http://127.0.0.1:${direct.port}`]);
  try {
    const [trials] = await once(gateway, "message");

    // No answer ends until all have begun, and then each streams 200 pieces over two seconds.
    let begun = 0;
    state.pace = async (piece) => {
      if (++begun === STREAMS) provider.emit("full");
      else await once(provider.setMaxListeners(0), "full");
      for (let count = 0; count < 200; count++) await sleep(10).then(piece);
    };
    await Promise.all(trials.map((trial) => firstByteMs(trial, "/v1/messages", agent)));
    gateway.send("memory");
    const [peakMb] = await once(gateway, "message");

    state.pace = () => sleep(1);
    const routes = [
      [direct, "/v1/messages"],
      [trials[0], "/v1/messages"],
      [trials[1], "/v1/chat/completions"],
    ];
    const times = routes.map(() => []);
    for (let call = 0; call < CALLS; call++) {
      for (const [index, [target, path]] of routes.entries()) times[index].push(await firstByteMs(target, path, agent));
    }
    const [bare, passed, translated] = times.map(median);
    return [
      { name: "gateway: added to a 100 kB call's first byte", value: passed - bare, unit: "ms", target: 5 },
      { name: "gateway: the same, translated", value: translated - bare, unit: "ms", target: 5 },
      { name: `gateway: peak memory with ${STREAMS} streams`, value: peakMb, unit: "MB", target: 300 },
    ];
  } finally {
    gateway.kill();
    agent.destroy();
    provider.close();
    provider.closeAllConnections();
  }
}

if (process.argv[1] === self) await serveTrials(process.argv[2]);
