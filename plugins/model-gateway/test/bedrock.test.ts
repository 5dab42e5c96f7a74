import { once } from "node:events";
import { createServer } from "node:http";
import { crc32 } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { runAgent } from "./clients.ts";
import { createModel, mainCall, openTrial } from "./support.ts";

const uint32 = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
const withChecksum = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);

/** One message of AWS's binary event stream. */
function frame([type, data]) {
  const header = ([name, value]) => [name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)];
  const kind = type.endsWith("Exception") ? "exception" : "event";
  const headers = Buffer.from(Object.entries({ ":message-type": kind, [`:${kind}-type`]: type }).flatMap(header));
  const payload = Buffer.from(JSON.stringify(data));
  return withChecksum(
    withChecksum(uint32(16 + headers.length + payload.length), uint32(headers.length)),
    headers,
    payload,
  );
}

test("Bedrock gets a signed Converse request, its throttling is known in a stream, and its reply is priced", async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({
      url: request.url,
      headers: request.headers,
      body: Buffer.concat(await request.toArray()).toString(),
    });
    if (requests.length > 1) return void response.end(frame(["throttlingException", { message: "Slow down." }]));
    const events = {
      contentBlockDelta: { contentBlockIndex: 0, delta: { text: "Hello." } },
      contentBlockStop: { contentBlockIndex: 0 },
      messageStop: { stopReason: "end_turn" },
      metadata: { usage: { inputTokens: 10, cacheReadInputTokens: 30, outputTokens: 3, totalTokens: 43 } },
    };
    response.end(Buffer.concat(Object.entries(events).map(frame)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const name = "bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0";
  const env = {
    AWS_ACCESS_KEY_ID: "AKIDEXAMPLE",
    AWS_SECRET_ACCESS_KEY: "not-a-real-secret-1234",
    AWS_REGION: "eu-west-1",
    AWS_BEDROCK_RUNTIME_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
  };
  const model = await createModel(name, { env, entry: { model_options: { max_retries: 0 } } });
  const trial = await openTrial(model);

  expect(await runAgent("anthropic_messages", trial)).toEqual([{ text: "Hello." }]);
  expect(requests).toMatchObject([
    {
      url: "/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream",
      headers: { authorization: expect.stringMatching(/Credential=AKIDEXAMPLE\/\d+\/eu-west-1\/bedrock/) },
      body: expect.stringContaining("toolSpec"),
    },
  ]);
  expect(JSON.parse(requests[0].body).messages.at(-1).content.at(-1)).toEqual({ cachePoint: { type: "default" } });
  expect((await trial.post("/v1/messages", mainCall())).status).toBe(429);
  const usage = (await trial.session.close()).usage[name];
  expect(usage).toMatchObject({ inputTokens: 40, cachedTokens: 30, outputTokens: 3 });
  expect(usage.costUsd).toBeGreaterThan(0);
  expect(model.secrets).toContain(env.AWS_SECRET_ACCESS_KEY);
});
