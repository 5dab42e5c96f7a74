import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HarborError, lastBytes, messageOf, type ProviderContext } from "@harbor/plugin-sdk";
import { openTransport, type Transport } from "@harbor/plugin-sdk/engine";

const START_TIMEOUT_MS = 60_000;
const NOT_FOUND = 127;

/**
 * Serves until its stdin closes, as it does however the runner ends. A shell gives a background job /dev/null for its
 * input, so the watcher reads a copy.
 */
const SERVE = `exec 3<&0
podman system service --time=0 "unix://$0/podman.sock" 3<&- & service=$!
{ read -r _ <&3; kill $service; } >/dev/null 2>&1 &
wait $service; status=$?; kill $! 2>/dev/null; rm -rf "$0"; exit $status`;

export interface Service extends AsyncDisposable {
  transport: Transport;
}

const unavailable = (message: string, hint: string) => new HarborError("ENVIRONMENT_UNAVAILABLE", message, { hint });

const reach = (name: string, path: string) =>
  openTransport({
    name,
    local: true,
    variables: { DOCKER_HOST: `unix://${path}` },
    // An exec's input ends before its output does.
    dial: () => connect({ path, allowHalfOpen: true }),
  });

/** A service that the user named is the only candidate: work must never go to another one instead. */
export async function runningService(host: string): Promise<Service> {
  if (!host.startsWith("unix://"))
    throw unavailable(
      `Podman's address, ${host}, is not a socket's.`,
      "Write it as unix:///path. Forward a remote socket with `ssh -L`.",
    );
  const transport = await reach(host, host.slice("unix://".length)).catch((error) => {
    throw unavailable(
      `Podman does not answer at ${host} (${messageOf(error)}).`,
      "Start its service, or leave the address out and Harbor starts one.",
    );
  });
  return { transport, async [Symbol.asyncDispose]() {} };
}

/** Podman has no daemon, so a service of the job's own sees the same images and containers as the user's `podman`. */
export async function ownService({ env }: ProviderContext): Promise<Service> {
  if (process.platform !== "linux") {
    const ask = "podman machine inspect --format '{{.ConnectionInfo.PodmanSocket.Path}}'";
    throw unavailable(
      "Podman's service can be started only on Linux.",
      `Start a Podman machine, and pass --ek host=unix://$(${ask}).`,
    );
  }
  const dir = mkdtempSync(join(tmpdir(), "harbor-podman-"));
  // Detached, so that Ctrl-C leaves it to remove the containers.
  const child = spawn("/bin/sh", ["-c", SERVE, dir], {
    env,
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
  });
  const stderr = lastBytes(2000);
  child.stderr.on("data", stderr.add);
  let hasEnded = false;
  const ended = new Promise((resolve) => child.on("exit", resolve).on("error", resolve)).then(() => {
    hasEnded = true;
  });
  async function stop() {
    child.ref();
    child.stdin.on("error", () => {}).end();
    await ended;
    // Podman's helpers may outlive it, and hold this open.
    child.stderr.destroy();
  }

  for (const giveUpAt = Date.now() + START_TIMEOUT_MS; !hasEnded && Date.now() < giveUpAt; await sleep(15)) {
    // The name is the same for every runner, since they share Podman's storage and so must share locks.
    const transport = await reach("Podman", join(dir, "podman.sock")).catch(() => undefined);
    if (!transport) continue;
    for (const handle of [child, child.stdin, child.stderr]) (handle as unknown as { unref(): void }).unref();
    return { transport, [Symbol.asyncDispose]: stop };
  }
  await stop();
  if (child.exitCode === NOT_FOUND)
    throw unavailable("Podman is not on PATH.", "Install it, or name its socket with CONTAINER_HOST.");
  throw unavailable(
    `Podman's service did not start. ${`${stderr.bytes()}`.trim()}`,
    "See whether `podman info` works.",
  );
}
