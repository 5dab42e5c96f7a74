import { posix } from "node:path";
import type { Readable, Writable } from "node:stream";
import { untilAborted } from "../../../abort.ts";
import type { Environment, Image, SandboxSpec, StartRequest } from "../../../contract/environment.ts";
import type { ProviderContext } from "../../../contract/provider.ts";
import type { Diagnosis, Sandbox } from "../../../contract/sandbox.ts";
import { HarborError, TrialFailure } from "../../../errors.ts";
import { gatePacks, needsGate } from "../../network/index.ts";
import { offer } from "../link/flow.ts";
import { LinkEnded, Peer, remoteOf } from "../link/peer.ts";
import type { ImageFacts, InnerEnvironment, RunnerMethods, WorkerMethods } from "../protocol.ts";
import { type BootRequest, type BootSettings, bootWorker } from "./bootstrap.ts";
import { entryItems, imageKeyOf, type Place, placePack, seedPack, specSender } from "./files.ts";
import { remoteSandbox } from "./sandbox.ts";

/** A `/bin/sh` somewhere, which reads its commands from `output`. */
export interface RemoteShell {
  /** For messages, such as a host's name. */
  name: string;
  input: Readable;
  output: Writable;
  /**
   * Ends the shell's input, gives it time to clear up unless it is `unresponsive`, and lets go of it. Resolves with
   * what is known of why it ended. Only evidence that the agent could have caused that makes the state `exited`.
   */
  close(options: { unresponsive: boolean }): Promise<Diagnosis>;
}

export interface WorkerSettings extends BootSettings {
  inner: InnerEnvironment;
  /** Whether the worker sees this machine's files at the same paths, so that none need be sent. */
  sharesFiles?: boolean;
}

export interface RemoteImage extends Image {
  /** What it was prepared from, with the runner's paths. */
  spec: SandboxSpec;
}

export type Worker = Awaited<ReturnType<ReturnType<typeof workerStarter>>>;

const factsOf = ({ digest, platform, origin }: Image): ImageFacts => ({ digest, platform, origin });

function failureOf({ state, detail = "" }: Diagnosis) {
  return state === "exited"
    ? new TrialFailure("SandboxExitedError", detail, { blame: "agent" })
    : new TrialFailure("SandboxLostError", detail, { blame: "outside", transient: true });
}

/** Returns a function that starts a worker in a shell, and takes charge of the shell. */
export function workerStarter(settings: WorkerSettings, context: ProviderContext) {
  const { sharesFiles } = settings;
  const sendSpec = specSender();

  return async (shell: RemoteShell, { whileQueued, signal }: Pick<BootRequest, "whileQueued" | "signal">) => {
    const { name, output } = shell;
    const explain = async (reason: string, unresponsive: boolean): Promise<Diagnosis> => {
      const { detail, ...diagnosis } = await shell.close({ unresponsive });
      return { ...diagnosis, detail: `Contact with ${name} was lost. ${reason} ${detail ?? ""}`.trim() };
    };
    output.on("error", () => {});
    const input = await bootWorker(settings, { ...shell, whileQueued, signal }, context).catch(async (error) => {
      const diagnosis = await explain(error.message, true);
      signal.throwIfAborted();
      throw error instanceof LinkEnded ? failureOf({ ...diagnosis, state: "lost" }) : error;
    });

    const refusalListeners = new Map<number, StartRequest["onRefusal"]>();
    const methods: RunnerMethods = {
      log: (level, message) => context.log[level](`${name}: ${message}`),
      refused: (id, destination) => refusalListeners.get(id)?.(destination),
    };
    const peer = new Peer({ input, output, methods, silenceMs: settings.silenceMs });
    let closing = false;
    const ended = peer.ended.then((reason) => {
      return explain(reason, !closing && !input.readableEnded);
    });
    const worker = remoteOf<WorkerMethods>((...call) =>
      peer.call(...call).catch(async (error) => {
        throw error instanceof LinkEnded ? failureOf(await ended) : error;
      }),
    );
    async function close() {
      closing = true;
      peer.end("The runner let go of it.");
      await ended;
    }

    const opening = worker.open(
      settings.inner,
      sharesFiles ? { cwd: context.cwd, privateDirs: context.privateDirs } : {},
    );
    const { capabilities, cacheDir } = await untilAborted(opening, signal).catch(async (error) => {
      await close();
      if (!HarborError.is(error) || sharesFiles) throw error;
      throw new HarborError(error.code, `On ${name}: ${error.message}`, { hint: error.hint, cause: error });
    });

    const placing = new Map<string, Promise<void>>();
    /** A transfer serves every trial that waits for it, so none of their signals stops it. */
    const placer =
      (signal?: AbortSignal): Place =>
      async (path, entries) => {
        const items = offer(async function* () {
          yield* entryItems(await entries());
        });
        const placed = placing.get(path) ?? worker.place(path, items, new AbortController().signal);
        placing.set(path, placed);
        await untilAborted(
          placed.finally(() => placing.delete(path)),
          signal,
        );
        return posix.join(cacheDir, path);
      };
    const there = async (spec: SandboxSpec, signal?: AbortSignal) =>
      sharesFiles ? spec : sendSpec(placer(signal), spec);
    let lastId = 0;
    const link = { worker, nextId: () => ++lastId, loss: () => (peer.isOpen ? undefined : ended) };

    return {
      name,
      capabilities,
      /** Resolves when it has been closed or lost. */
      ended,
      isOpen: () => peer.isOpen,
      close,
      refusals: async (spec: SandboxSpec) => worker.refusals(await there(spec)),
      prepare: async (request: Parameters<Environment["prepare"]>[0]) =>
        worker.prepare({ ...request, spec: await there(request.spec, request.signal) }),
      hasFile: async (image: RemoteImage, path: string, signal: AbortSignal) =>
        worker.hasFile(await there(image.spec, signal), factsOf(image), path, signal),

      /** `release` is called when a sandbox that did start is gone. */
      async start(request: StartRequest, release: () => Promise<void>): Promise<Sandbox> {
        const { image, owner, signal } = request;
        const place = placer(signal);
        if (needsGate(request.spec.network)) {
          const needed = await gatePacks(image.platform, settings.inner.name === "docker", context, signal);
          for (const pack of needed) await seedPack(place, pack);
        }
        const [spec, packs] = await Promise.all([
          there(request.spec, signal),
          sharesFiles ? request.packs : Promise.all(request.packs.map((pack) => placePack(place, pack))),
        ]);
        const id = link.nextId();
        refusalListeners.set(id, request.onRefusal);
        const facts = await worker.start(id, { spec, packs, owner, signal, image: factsOf(image) }).catch((error) => {
          refusalListeners.delete(id);
          throw error;
        });
        return remoteSandbox(link, id, facts, () => {
          refusalListeners.delete(id);
          return release();
        });
      },

      leftovers: async () =>
        (await worker.leftovers()).map((leftover) => ({
          ...leftover,
          description: `${leftover.description} on ${name}`,
          remove: async () => void (await worker.remove(leftover.description)),
        })),
      cached: async () =>
        (await worker.cached()).map((description) => ({
          description: `${description} on ${name}`,
          remove: () => worker.remove(description),
        })),
      checkup: async (signal: AbortSignal) =>
        (await worker.checkup(signal)).map((finding) => ({ ...finding, subject: `${name}: ${finding.subject}` })),
    };
  };
}

/** The part of an environment that any of its workers can answer for. */
export function imagesThrough(anyWorker: (signal?: AbortSignal) => Promise<Worker>) {
  return {
    imageKey: imageKeyOf,
    refusals: async (spec) => (await anyWorker()).refusals(spec),
    async prepare(request) {
      let preparer = await anyWorker(request.signal);
      const image: RemoteImage = {
        ...(await preparer.prepare(request)),
        spec: request.spec,
        async hasFile(path, signal) {
          if (!preparer.isOpen()) preparer = await anyWorker(signal);
          return preparer.hasFile(image, path, signal);
        },
      };
      return image;
    },
  } satisfies Partial<Environment>;
}
