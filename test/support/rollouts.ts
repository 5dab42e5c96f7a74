// Simulated tasks, a stand-in for vLLM, and `harbor serve` in front of them.
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { root } from "./needs.ts";
import { project, SIMULATED_PLUGIN } from "./project.ts";
import { startProvider } from "./provider.ts";
import { simulate } from "./simulated-job.ts";

export const TOKEN = "a-token-for-the-tests";

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** The tokens that the stand-in streamed in answer to a request, as a rollout's turn should hold them. */
export function turnSent({ answer }) {
  const chunks = answer.match(/(?<=^data: )\{.*/gm).map((text) => JSON.parse(text));
  const { token_ids, logprobs } = chunks.flatMap(({ choices }) => choices).find((choice) => choice.token_ids);
  return {
    prompt_token_ids: chunks[0].prompt_token_ids,
    completion_token_ids: token_ids,
    logprobs: logprobs.content.map(({ logprob }) => logprob),
  };
}

/** The model never answers about a task named `stuck`. `trial.json` holds `config`. */
export async function trainingProject(scripts, { respond, key, env } = {}) {
  const provider = await startProvider({
    key,
    respond:
      respond ?? (({ body }) => (/stuck/.test(JSON.stringify(body)) ? new Promise(() => {}) : { text: "Done." })),
  });
  const user = project(env);
  simulate(user, scripts);
  const config = {
    environment: { import_path: SIMULATED_PLUGIN },
    verifier: { import_path: SIMULATED_PLUGIN },
    agent: {
      import_path: `${root}test/support/asking-agent.ts`,
      model_name: "hosted_vllm/step-0",
      base_url: provider.url,
      kwargs: { collect_rollout_details: true, llm_kwargs: { max_retries: 0 } },
    },
  };
  user.write({ "trial.json": config });
  return {
    ...user,
    provider,
    config,
    kept: () => (existsSync(user.path("trials")) ? readdirSync(user.path("trials")) : []),
    async [Symbol.asyncDispose]() {
      await provider[Symbol.asyncDispose]();
      user[Symbol.dispose]();
    },
  };
}

export async function serve(user, args, env = { HARBOR_SERVE_TOKEN: TOKEN }) {
  const child = user.harbor(["serve", "--port", "0", "--json", ...args], { env });
  let printed = "";
  const { url, token } = await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      printed += chunk;
      if (printed.endsWith("}\n")) resolve(JSON.parse(printed));
    });
    child.then(({ stderr }) => reject(new Error(stderr)));
  });

  /** Resolves once the headers have come. `records` gives each line as it does. */
  async function send(method, path, body, headers = {}) {
    const sent = request(url + path, { method, headers: { authorization: `Bearer ${token ?? TOKEN}`, ...headers } });
    const [response] = await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
    async function* records() {
      for await (const line of createInterface(response)) yield JSON.parse(line);
    }
    return { status: response.statusCode, records: records(), hangUp: () => sent.destroy() };
  }
  async function call(...args) {
    const { status, records } = await send(...args);
    const all = await collect(records);
    return { status, records: all, last: all.at(-1) };
  }
  function stop() {
    child.kill("SIGINT");
    return child;
  }
  const post = (body, headers) => call("POST", "/v1/groups", body, headers);
  return { url, token, send, call, post, stop, [Symbol.asyncDispose]: async () => void (await stop()) };
}
