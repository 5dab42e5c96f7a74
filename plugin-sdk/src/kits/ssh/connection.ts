import { spawn } from "node:child_process";
import { connect as connectTcp } from "node:net";
import { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pLimit from "p-limit";
import ssh2, { type Client } from "ssh2";
import { onAbort, untilAborted, withinMs } from "../../abort.ts";
import { lastBytes } from "../../capture.ts";
import type { RemoteShell } from "../remote/index.ts";
import { knownKeys } from "./host-keys.ts";
import { identitiesOf } from "./identities.ts";
import type { SshContext, SshTarget } from "./target.ts";

/** By default sshd begins to drop connections when 10 have yet to log in (MaxStartups), other people's among them. */
const LOGINS_AT_ONCE = 4;
const DROPPED_RETRIES_MS = [200, 500, 1000, 2000];
const CLEAN_UP_MS = 30_000;

const logins = new Map<string, ReturnType<typeof pLimit>>();

/** The server took the connection, and closed it before it said who it was. */
class Dropped extends Error {}

function proxied(command: string, { env }: SshContext): Duplex {
  // In a group of its own, so that Ctrl-C leaves the connection up for the clean-up.
  const child = spawn("/bin/sh", ["-c", `exec ${command}`], { env, detached: true, stdio: ["pipe", "pipe", "ignore"] });
  const stream = Duplex.from({ readable: child.stdout, writable: child.stdin });
  child.on("error", (error) => stream.destroy(error));
  return stream.on("close", () => child.kill());
}

async function logIn(target: SshTarget, socket: Duplex, context: SshContext, signal: AbortSignal): Promise<Client> {
  const client = new ssh2.Client();
  const hostKeys = await knownKeys(target, context);
  const identities = identitiesOf(target);
  let hasSpoken = false;
  let refusal: Error | undefined;
  const ready = new Promise<void>((resolve, reject) => {
    const fail = (error?: Error & { level?: string }) => {
      // After an agent that does not answer, the other ways are still tried.
      if (error?.level === "agent") return;
      const reason = error?.message ?? "The connection closed.";
      const isRefused = error?.level === "client-authentication" || /too many authentication/i.test(reason);
      if (refusal || isRefused) reject(refusal ?? identities.refusal());
      else reject(!hasSpoken && error?.level !== "client-timeout" ? new Dropped(reason) : new Error(reason));
    };
    client.on("ready", resolve).on("error", fail).on("close", fail);
    if (socket.destroyed) fail();
  });
  client.connect({
    sock: socket,
    username: target.user,
    // The worker has a pulse of its own, but none while it is being sent.
    keepaliveInterval: 15_000,
    keepaliveCountMax: 20,
    readyTimeout: target.connectTimeoutMs,
    algorithms: { serverHostKey: hostKeys.algorithms },
    authHandler: identities.methods,
    hostVerifier(key: Buffer) {
      hasSpoken = true;
      refusal = hostKeys.refusal(key);
      return !refusal;
    },
  });
  await untilAborted(ready, signal);
  return client;
}

/** `destroy` ends the connection, and those to the jump hosts with it. */
async function connect(
  target: SshTarget,
  context: SshContext,
  signal: AbortSignal,
): Promise<{ client: Client; destroy(): void }> {
  const { hostname, port, jump, proxyCommand, connectTimeoutMs } = target;
  const through = jump && (await connect(jump, context, signal));
  let socket: Duplex | undefined;
  function destroy() {
    socket?.destroy();
    through?.destroy();
  }
  async function dial(): Promise<Duplex> {
    if (through) return promisify(through.client.forwardOut).call(through.client, "127.0.0.1", 0, hostname, port);
    if (proxyCommand) return proxied(proxyCommand, context);
    const tcp = connectTcp({ host: hostname, port, noDelay: true });
    socket = tcp;
    return new Promise((resolve, reject) => tcp.on("connect", () => resolve(tcp)).on("error", reject));
  }
  async function attempt() {
    signal.throwIfAborted();
    const late = () => new Error(`${hostname} did not answer within ${connectTimeoutMs / 1000} s.`);
    socket = await untilAborted(withinMs(connectTimeoutMs, dial, late), signal);
    return logIn(
      target,
      socket.on("error", () => {}),
      context,
      signal,
    );
  }

  const inTurn = logins.get(`${hostname} ${port}`) ?? pLimit(LOGINS_AT_ONCE);
  logins.set(`${hostname} ${port}`, inTurn);
  try {
    for (let tries = 0; ; tries++) {
      try {
        return { client: await inTurn(attempt), destroy };
      } catch (error) {
        const waitMs = DROPPED_RETRIES_MS[tries];
        if (!(error instanceof Dropped) || !waitMs) throw error;
        socket?.destroy();
        await sleep(waitMs * (0.5 + Math.random()), undefined, { signal });
      }
    }
  } catch (error) {
    destroy();
    throw error;
  }
}

export async function openShell(target: SshTarget, context: SshContext, signal: AbortSignal): Promise<RemoteShell> {
  const { client, destroy } = await connect(target, context, signal);
  using _ = onAbort(signal, destroy);
  // The login shell may be of any kind, and reads no more than this.
  const opening = new Promise<ssh2.ClientChannel>((resolve, reject) =>
    client.exec("exec /bin/sh", (error, channel) => (error ? reject(error) : resolve(channel))),
  );
  const late = () => new Error("It opened no session.");
  const channel = await withinMs(target.connectTimeoutMs, () => opening, late).catch((error) => {
    destroy();
    throw error;
  });
  const complaints = lastBytes(2000);
  channel.stderr.on("data", complaints.add);
  const closed = new Promise((resolve) => channel.on("close", resolve));
  return {
    name: target.name,
    input: channel,
    output: channel,
    async close({ unresponsive }) {
      channel.end();
      if (!unresponsive) await withinMs(CLEAN_UP_MS, () => closed, Error).catch(() => {});
      client.end();
      destroy();
      return { state: "lost", outOfMemory: false, detail: complaints.bytes().toString().trim() };
    },
  };
}
