// How a program on the host works in its trial's sandbox: HTTP on loopback, with a token.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import {
  capture,
  isSameToken,
  lastBytes,
  messageOf,
  onAbort,
  type SandboxAccess,
  shellCommand,
  z,
} from "@harbor/plugin-sdk";

const MAX_REQUEST_BYTES = 16 << 20;
const MAX_OUTPUT_BYTES = 1 << 20;
const TIMED_OUT = 124;

const execSchema = z.strictObject({
  command: z.union([z.string(), z.array(z.string()).min(1)]),
  cwd: z.string().nullish(),
  env: z.record(z.string(), z.string()).nullish(),
  user: z.string().nullish(),
  stdin: z.string().nullish(),
  timeout_sec: z.number().positive().max(1e6).nullish(),
});

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const argvOf = (command: string | readonly string[]) =>
  typeof command === "string" ? shellCommand(command) : [...command];

async function readExec(request: IncomingMessage) {
  if (!(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES))
    throw new Refusal(413, "Give a Content-Length of at most 16 MiB.");
  try {
    return execSchema.parse(JSON.parse(Buffer.concat(await request.toArray()).toString()));
  } catch (error) {
    throw new Refusal(400, error instanceof z.ZodError ? z.prettifyError(error) : "The body is not JSON.");
  }
}

async function exec(sandbox: SandboxAccess, request: IncomingMessage, hungUp: AbortSignal) {
  const { command, cwd, env, user, stdin, timeout_sec } = await readExec(request);
  const [stdout, stderr, stop] = [lastBytes(MAX_OUTPUT_BYTES), lastBytes(MAX_OUTPUT_BYTES), new AbortController()];
  using _ = onAbort(hungUp, () => stop.abort());
  const timer = timeout_sec ? setTimeout(() => stop.abort(), timeout_sec * 1000) : undefined;
  const given = { cwd: cwd ?? undefined, env: env ?? undefined, user: user ?? undefined, stdin: stdin ?? undefined };
  const status = await sandbox
    .exec({ argv: argvOf(command), ...given, stdout: stdout.add, stderr: stderr.add, signal: stop.signal })
    .catch((error) => {
      if (!stop.signal.aborted) throw error;
    })
    .finally(() => clearTimeout(timer));
  const output = { stdout: `${stdout.bytes()}`, stderr: `${stderr.bytes()}` };
  const dropped_bytes = { stdout: stdout.dropped(), stderr: stderr.dropped() };
  return { exit_code: status ?? TIMED_OUT, timed_out: status === undefined, ...output, dropped_bytes };
}

/** Files move through commands, so that they belong to the agent's user and can be of any size. */
async function upload(sandbox: SandboxAccess, path: string, stdin: IncomingMessage, signal: AbortSignal) {
  const argv = ["/bin/sh", "-c", 'mkdir -p -- "$(dirname -- "$0")" && cat >"$0"', path];
  const { exitCode, stderr } = await capture(sandbox, { argv, stdin, signal });
  if (exitCode !== 0) throw new Refusal(409, stderr.trim());
  return {};
}

async function download(sandbox: SandboxAccess, path: string, response: ServerResponse, signal: AbortSignal) {
  const status = await sandbox.exec({
    argv: ["/bin/sh", "-c", '[ -f "$0" ] && exec cat <"$0"', path],
    stdout: (chunk) => new Promise((resolve) => response.write(chunk, () => resolve())),
    signal,
  });
  if (status !== 0) throw new Refusal(404, `${path} is not a file that the agent's user can read.`);
  response.end();
}

export function createChannel(sandbox: SandboxAccess, token: string) {
  const calls = new Set<Promise<unknown>>();
  let used = false;

  async function handle(request: IncomingMessage, response: ServerResponse) {
    if (!isSameToken(request.headers.authorization, `Bearer ${token}`))
      throw new Refusal(401, "Send `Authorization: Bearer $HARBOR_SANDBOX_TOKEN`.");
    used = true;
    const hungUp = new AbortController();
    response.once("close", () => response.writableEnded || hungUp.abort());
    const { pathname, searchParams } = new URL(`http://channel${request.url}`);
    const [route, path] = [`${request.method} ${pathname}`, searchParams.get("path")];
    if (route === "POST /exec") return exec(sandbox, request, hungUp.signal);
    if (route === "PUT /file" && path) return upload(sandbox, path, request, hungUp.signal);
    if (route === "GET /file" && path) return download(sandbox, path, response, hungUp.signal);
    throw new Refusal(404, "The channel has POST /exec, PUT /file?path=PATH and GET /file?path=PATH.");
  }

  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    const send = (status: number, body: object) =>
      response.headersSent
        ? response.destroy()
        : response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const call: Promise<unknown> = handle(request, response)
      .then(
        (body) => body && send(200, body),
        (error) => send(error instanceof Refusal ? error.status : 502, { error: messageOf(error) }),
      )
      .finally(() => calls.delete(call));
    calls.add(call);
  });

  return {
    server,
    wasUsed: () => used,
    /** Ends the commands that are still running, so that none goes on into grading. */
    async [Symbol.asyncDispose]() {
      server.close();
      server.closeAllConnections();
      await Promise.all(calls);
    },
  };
}
