// Stands before a real registry, on loopback. While a file exists, it answers with the HTTP status written there.
import { existsSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

const [socketPath, faultFile] = process.argv.slice(2);
const JSON_TYPE = { "content-type": "application/json" };
const UNSEEN_MANIFEST = {
  "content-type": "application/vnd.docker.distribution.manifest.v2+json",
  "content-length": 500,
  "docker-content-digest": `sha256:${"1".repeat(64)}`,
};
const RATE_LIMIT = { errors: [{ code: "TOOMANYREQUESTS", message: "You have reached your pull rate limit." }] };

const server = createServer(async (incoming, outgoing) => {
  const { url: path, method, headers } = incoming;
  const fault = path !== "/v2/" && existsSync(faultFile) ? Number(readFileSync(faultFile)) : undefined;
  // Like Docker Hub's, the rate limit spares HEAD requests and explains itself.
  if (fault === 429 && method === "HEAD") return outgoing.writeHead(200, UNSEEN_MANIFEST).end();
  if (fault === 429) return outgoing.writeHead(429, JSON_TYPE).end(JSON.stringify(RATE_LIMIT));
  if (fault) return outgoing.writeHead(fault).end();
  // The registry may answer and hang up while a request is still being written, so each is sent whole, and again if it breaks.
  const body = await buffer(incoming).catch(() => undefined);
  const ask = () =>
    new Promise((resolve, reject) =>
      request({ socketPath, path, method, headers, agent: false }, resolve).on("error", reject).end(body),
    );
  const answer =
    body &&
    (await ask()
      .catch(ask)
      .catch(ask)
      .catch(() => undefined));
  if (answer) answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  else outgoing.destroy();
});
// Closing an idle connection could race with the engine's next request.
server.keepAliveTimeout = 0;
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
