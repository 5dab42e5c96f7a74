// Each sandbox's engine starts empty. So an image that one has built is kept on this machine, for later ones to load.
import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { onAbort, withinMs } from "../../abort.ts";
import { lastBytes } from "../../capture.ts";
import type { StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { messageOf } from "../../errors.ts";
import { quote } from "../../quote.ts";
import { BUILT_REPOSITORY } from "../engine/names.ts";
import { sha256 } from "./images.ts";
import type { HostCommand } from "./vendor.ts";

/** Past either of these, building again is likely to be quicker. */
const TRANSFER_MS = 60_000;
const MAX_BYTES = 2 * 2 ** 30;

/** Archives that this process has set out to save, and those that it could not load. Neither is tried again. */
const [claimed, unloadable] = [new Set<string>(), new Set<string>()];

async function load(file: string, tag: string, run: HostCommand, signal: AbortSignal) {
  const [stdin, said] = [createReadStream(file, { highWaterMark: 1 << 20 }), lastBytes(2000)];
  await run("docker load -q 2>&1", { stdin, stdout: said.add, signal }).finally(() => stdin.destroy());
  if (said.bytes().includes(`Loaded image: ${tag}`)) return true;
  // It is damaged, so the build that follows replaces it.
  await rm(file, { force: true });
  return false;
}

async function save(file: string, tag: string, run: HostCommand, signal: AbortSignal) {
  await mkdir(dirname(file), { recursive: true });
  await rm(file, { force: true });
  const part = `${file}.${randomUUID()}.part`;
  try {
    await using handle = await open(part, "wx", 0o600);
    let size = 0;
    async function stdout(chunk: Buffer) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error("It is over 2 GiB.");
      await handle.appendFile(chunk);
    }
    await run(`docker save ${quote(tag)} | gzip -1`, { stdout, signal });
    await rename(part, file);
  } finally {
    await rm(part, { force: true });
  }
}

/** `prepare` finds the image if it was loaded, and builds it otherwise. It is saved before any agent has run. */
export async function withImageArchive<T>(
  title: string,
  { cacheDir, log }: ProviderContext,
  run: HostCommand,
  { spec, signal }: StartRequest,
  prepare: () => Promise<T>,
): Promise<T> {
  const { image } = spec;
  if (spec.compose || image.type !== "dockerfile") return prepare();
  const file = join(cacheDir, "hosted", "images", `${sha256([title, image.key])}.tar.gz`);

  /** A transfer that fails costs a build, and no trial. */
  async function attempt<R>(doing: string, transfer: (...args: Parameters<typeof load>) => Promise<R>) {
    const either = new AbortController();
    using _ = onAbort(signal, () => either.abort(signal.reason));
    const inTime = (limit: AbortSignal) => {
      onAbort(limit, () => either.abort(limit.reason));
      return transfer(file, `${BUILT_REPOSITORY}:${image.key}`, run, either.signal);
    };
    return await withinMs(TRANSFER_MS, inTime, () => new Error("It took over a minute.")).catch((error) => {
      signal.throwIfAborted();
      unloadable.add(file);
      log.info(`The image of ${spec.task.name} was not ${doing}, so each trial builds it. ${messageOf(error)}`);
    });
  }

  const mayLoad = !image.rebuild && !unloadable.has(file) && existsSync(file);
  const isLoaded = mayLoad && (await attempt("loaded", load));
  const prepared = await prepare();
  if (isLoaded || claimed.has(file) || unloadable.has(file)) return prepared;
  claimed.add(file);
  await attempt("saved", save);
  return prepared;
}
