import { Console } from "node:console";
import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../../contract/environment.ts";
import type { Kinds } from "../../../contract/plugin.ts";
import type { Logger } from "../../../contract/provider.ts";
import { messageOf } from "../../../errors.ts";
import { parseInput } from "../../../input.ts";
import { currentRunner, principalOf, runnerState } from "../../../runner.ts";
import { Peer, remoteOf } from "../link/peer.ts";
import { GREETING, type RunnerMethods, type WorkerMethods } from "../protocol.ts";
import { placeFolder } from "./folders.ts";
import { workerImages } from "./images.ts";
import { workerSandboxes } from "./sandboxes.ts";

const CLEAN_UP_MS = 60_000;

type Providers = Record<string, Kinds["environment"] | undefined>;

/**
 * The whole of a worker's program: serves one of these environments on stdin and stdout. When the runner goes away or
 * falls silent, or the worker is told to end, it removes its sandboxes and exits.
 */
export async function serveEnvironments(providers: Providers): Promise<never> {
  const [cacheDir = "", silenceMs] = process.argv.slice(2);
  globalThis.console = new Console(process.stderr);
  process.stderr.on("error", () => {});
  process.stdout.write(`${GREETING} ready\n`);

  const methods = {};
  const peer = new Peer({ input: process.stdin, output: process.stdout, methods, silenceMs: Number(silenceMs) });
  const runner = remoteOf<RunnerMethods>((...call) => peer.call(...call).catch(() => {}));
  const worker = workerOf(providers, cacheDir, runner);
  Object.assign(methods, worker.methods);
  for (const signal of ["SIGTERM", "SIGHUP", "SIGINT"]) process.on(signal, () => peer.end(signal));
  process.on("unhandledRejection", (error) => runner.log("debug", `Unhandled: ${messageOf(error)}`));
  process.on("uncaughtException", (error) => {
    console.error(error);
    peer.end(error.message);
  });

  await peer.ended;
  setTimeout(() => process.exit(1), CLEAN_UP_MS);
  // Stopping first ends the commands that have no signal. A start that was under way may yet add a sandbox.
  await worker.stopAll();
  await peer.idle();
  await worker.stopAll();
  await worker.close();
  process.exit(0);
}

function workerOf(providers: Providers, cacheDir: string, runner: RunnerMethods) {
  const spoolRoot = join(cacheDir, "remote", "uploads");
  const spoolDir = join(spoolRoot, encodeURIComponent(currentRunner()));
  const sandboxes = workerSandboxes(spoolDir);
  const removers = new Map<string, () => Promise<unknown>>();
  const [debug, info, warn] = (["debug", "info", "warn"] as const).map((level) => runner.log.bind(null, level));
  const log = { debug, info, warn } as Logger;
  let environment: Environment & Partial<AsyncDisposable>;
  let images: ReturnType<typeof workerImages>;

  /** What a worker that was killed could not remove. Its trials were void from then on. */
  async function sweep() {
    for (const leftover of await environment.leftovers())
      if (principalOf(leftover.runner) && !leftover.kept && runnerState(leftover.runner) === "dead")
        await leftover.remove();
    for (const name of existsSync(spoolRoot) ? readdirSync(spoolRoot) : [])
      if (runnerState(decodeURIComponent(name)) === "dead")
        await rm(join(spoolRoot, name), { recursive: true, force: true });
  }

  function listed<Item extends { description: string; remove(): Promise<unknown> }>(items: Item[]) {
    for (const item of items) removers.set(item.description, () => item.remove());
    return items;
  }

  const methods: WorkerMethods = {
    ...sandboxes.methods,
    async open({ name, options }, places) {
      const provider = providers[name];
      if (!provider?.options) throw new Error(`This worker has no environment "${name}".`);
      const where = `An option of the sandbox "${name}"`;
      const parsed = parseInput(provider.options, options, { code: "OPTIONS_INVALID", where });
      environment = await provider.create(parsed, { cacheDir, cwd: homedir(), env: process.env, log, ...places });
      images = workerImages(environment);
      await sweep().catch((error) => log.warn(`Could not clear up on ${hostname()}. ${messageOf(error)}`));
      return { capabilities: environment.capabilities, cacheDir };
    },
    place: (path, entries, signal) => placeFolder(join(cacheDir, path), entries, signal),
    refusals: async (spec) => (await environment.refusals?.(spec)) ?? [],
    async prepare(request) {
      const { digest, platform, origin } = await images.prepare({
        ...request,
        // The call may end before the last of the output has been taken.
        output: async (chunk) => void (await Promise.allSettled([request.output(chunk)])),
        // Only the turn is the runner's to give: an image cannot travel as a result.
        async inBuildSlot<T>(work: () => Promise<T>) {
          let result: Promise<T> | undefined;
          await request.inBuildSlot(async () => {
            result = work();
            await result.catch(() => {});
          });
          return result as Promise<T>;
        },
      });
      return { digest, platform, origin };
    },
    hasFile: async (spec, image, path, signal) => (await images.sameAs(spec, image, signal)).hasFile(path, signal),
    async start(id, { spec, packs, owner, signal, image: known }) {
      const starting = environment.start({
        spec,
        packs,
        signal,
        image: await images.sameAs(spec, known, signal),
        owner: { ...owner, runner: currentRunner(owner.runner) },
        whileQueued: (wait) => wait(),
        onRefusal: (destination) => runner.refused(id, destination),
      });
      // Its image may have been cleaned away.
      starting.catch(() => signal.aborted || images.forget(spec));
      return sandboxes.hold(id, await starting);
    },
    leftovers: async () =>
      listed(await environment.leftovers()).flatMap(({ jobId, runner, description, kept }) => {
        const principal = principalOf(runner);
        return principal ? { jobId, runner: principal, description, kept } : [];
      }),
    cached: async () => listed((await environment.cached?.()) ?? []).map(({ description }) => description),
    remove: async (description) => (await removers.get(description)?.()) !== false,
    checkup: async (signal) => (await environment.checkup?.(signal)) ?? [],
  };

  return {
    methods,
    stopAll: () => sandboxes.stopAll(new AbortController().signal),
    async close() {
      await environment?.[Symbol.asyncDispose]?.();
      await rm(spoolDir, { recursive: true, force: true });
    },
  };
}
