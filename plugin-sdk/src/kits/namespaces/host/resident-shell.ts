import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import pLimit from "p-limit";
import { launch, SYSTEM_PATH, success } from "./programs.ts";

export interface Conversation {
  /** The next line that the script prints. */
  line(): Promise<string>;
  /** Writes to the script's descriptor 3. */
  reply(text: string): void;
}

function openShell() {
  const child = launch(["sh"], { env: { PATH: SYSTEM_PATH, HOME: "/root" }, stdio: ["pipe", "pipe", "pipe", "pipe"] });
  // First, since a child that could not be started has no streams, and its error must still be heard.
  const ended = success(child);
  ended.catch(() => {});
  const [scripts, output, errors, replies] = child.stdio as unknown as [Socket, Socket, Socket, Socket];
  const lines = createInterface(output)[Symbol.asyncIterator]();
  const handles = [child, scripts, output, errors, replies];
  // What it started may be waiting for a reply, and holding its output open.
  child.once("exit", () => replies.destroy());
  return {
    isAlive: () => child.exitCode === null && child.signalCode === null,
    async run<T>(script: string, converse: (conversation: Conversation) => Promise<T>) {
      async function line() {
        const { done, value } = await lines.next();
        if (!done) return value;
        await ended;
        throw new Error("The shell that starts sandboxes has ended.");
      }
      for (const handle of handles) handle.ref();
      scripts.write(`${script}\n`);
      try {
        return await converse({ line, reply: (text) => void replies.write(text) });
      } finally {
        for (const handle of handles) handle.unref();
      }
    },
    close: () => [scripts, replies].map((stream) => stream.end()),
  };
}

/**
 * One shell on the host, which starts what every sandbox needs. Forking Node takes milliseconds of the thread that all
 * trials share, and more as the heap grows. It ends with the runner, and is replaced if anything else ends it.
 */
export class ResidentShell implements Disposable {
  readonly #inTurn = pLimit(1);
  #shell: ReturnType<typeof openShell> | undefined;

  /** `converse` must read all that the script prints. */
  run<T>(script: string, converse: (conversation: Conversation) => Promise<T>): Promise<T> {
    return this.#inTurn(() => {
      if (!this.#shell?.isAlive()) this.#shell = openShell();
      return this.#shell.run(script, converse).catch((error) => {
        this[Symbol.dispose]();
        throw error;
      });
    });
  }

  [Symbol.dispose]() {
    this.#shell?.close();
    this.#shell = undefined;
  }
}
