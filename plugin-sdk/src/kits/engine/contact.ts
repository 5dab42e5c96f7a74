import type { Duplex, Readable } from "node:stream";
import type { Container, ExecCreateOptions } from "dockerode";
import type { Machine, MachineProcess } from "../shell-sandbox/index.ts";
import type { Engine } from "./engine.ts";
import { reasonOf, statusOf, unless } from "./failures.ts";
import { demultiplex } from "./streams.ts";

// An engine may close a process's streams a moment before it records the exit.
const EXIT_CHECK_DELAYS_MS = [0, 20, 100, 400, 1500];

/** The open connections to one container, and whether any has failed. */
export class Contact {
  /** Why contact was lost. A process that ends, or closes its streams, never sets this. */
  lostBecause: string | undefined;
  /** Whether the main process that was started has ended, even if the container has since been started again. */
  hasExited = false;
  readonly #engine: Engine;
  readonly #container: Container;
  readonly #sockets = new Set<Duplex>();
  readonly #closing = new AbortController();

  constructor(engine: Engine, container: Container) {
    this.#engine = engine;
    this.#container = container;
  }

  /** Starts the container, attached from the first byte. */
  async start(withStdin: boolean): Promise<MachineProcess> {
    const container = this.#container;
    const socket = await this.#open(`/containers/${container.id}/attach?stream=1&stdout=1&stderr=1&stdin=${withStdin}`);
    await container.start();
    const { stdout, stderr, ended } = demultiplex(socket);
    const waited = this.watchExit();
    const detached = ended.then(() => this.#exitStatus(async () => (await container.inspect()).State));
    return { stdin: socket, stdout, stderr, exited: handled(Promise.race([waited, detached])) };
  }

  /** This request carries nothing of the container's, so if it breaks, the cause lies outside. */
  watchExit(): Promise<number> {
    const exited = ({ StatusCode }: { StatusCode: number }) => {
      this.hasExited = true;
      return StatusCode;
    };
    const waiting = this.#container.wait({ abortSignal: this.#closing.signal });
    return handled(waiting.then(exited, (error) => this.#lose(reasonOf(error))));
  }

  /** Starts a further process in the container. */
  async exec(options: ExecCreateOptions, signal?: AbortSignal) {
    const streams = { AttachStdin: true, AttachStdout: true, AttachStderr: true };
    const exec = await this.#container.exec({ ...options, ...streams, abortSignal: signal });
    const socket = await this.#open(`/exec/${exec.id}/start`, { Tty: options.Tty ?? false }, signal);
    return { exec, socket, exitStatus: () => this.#exitStatus(() => exec.inspect()) };
  }

  machine(init: MachineProcess | undefined): Machine {
    const container = this.#container;
    return {
      init,
      spawn: async (argv, User, signal) => {
        const { socket, exitStatus } = await this.exec({ Cmd: [...argv], User, WorkingDir: "/" }, signal);
        const { stdout, stderr, ended } = demultiplex(socket);
        return { stdin: socket, stdout, stderr, exited: handled(ended.then(exitStatus)) };
      },
      archives: {
        put: async (tar, abortSignal) => void (await container.putArchive(tar, { path: "/", abortSignal })),
        async get(path, abortSignal) {
          const tar = await container.getArchive({ path, abortSignal }).catch(unless(404));
          // The answer is the same when it is the container that is missing.
          if (!tar) await container.inspect();
          return tar as Readable | undefined;
        },
      },
    };
  }

  close(): void {
    this.#closing.abort();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #open(path: string, body?: object, signal?: AbortSignal): Promise<Duplex> {
    const socket = await this.#engine.upgrade(path, { body, signal }).catch((error) => {
      if (signal?.aborted || statusOf(error) !== undefined) throw error;
      return this.#lose(reasonOf(error));
    });
    this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
    if (this.#closing.signal.aborted) socket.destroy();
    return socket;
  }

  /** For a process whose stream is over. The engine holds a stream open for as long as its process lives. */
  async #exitStatus(inspect: () => Promise<{ Running: boolean; ExitCode: number | null }>): Promise<number> {
    for (const delayMs of EXIT_CHECK_DELAYS_MS) {
      if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
      if (this.#closing.signal.aborted || this.lostBecause) break;
      const { Running, ExitCode } = await inspect().catch((error) => {
        // An engine forgets the execs of a container that has stopped.
        if (statusOf(error) === undefined) this.#lose(reasonOf(error));
        throw error;
      });
      if (Running) continue;
      if (ExitCode === null) throw new Error("The process did not start.");
      return ExitCode;
    }
    return this.#lose("the connection to a running process was closed");
  }

  #lose(reason: string): never {
    if (this.#closing.signal.aborted) throw new Error("The container has been stopped.");
    this.lostBecause ??= `Contact with the engine at ${this.#engine.endpoint.name} was lost: ${reason}.`;
    throw new Error(this.lostBecause);
  }
}

/** Marks a promise that may never be awaited. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
