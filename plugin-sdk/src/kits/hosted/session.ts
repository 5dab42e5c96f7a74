// Commands over nothing but short requests. A command runs detached and its streams are read and written by number, so
// no dropped connection, time limit, output cap or repeated request loses a byte or runs anything twice.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { PassThrough, Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort, untilAborted, withinMs } from "../../abort.ts";
import { asOneLine } from "../shell-sandbox/driver.ts";
import { readMarkers } from "../shell-sandbox/marker-reader.ts";
import type { ShellCommand } from "../shell-sandbox/shell.ts";
import { request } from "./requests.ts";
import {
  CHUNK_BYTES,
  commandLine,
  feedScript,
  killScript,
  launchScript,
  pollScript,
  SESSION_DIR,
  WINDOW,
} from "./session-scripts.ts";
import type { Remote } from "./vendor.ts";

const INLINE_BYTES = 24 << 10;
const INPUT_BYTES = 8 << 20;
const RUN_TIMEOUT_MS = 45_000;
const TRANSFER_TIMEOUT_MS = 600_000;
const KILL_TIMEOUT_MS = 30_000;
const TIDY_DELAY_MS = 1_000;
const KILLED = 137;

/** What came back was not a whole answer: it was cut short, or the script was killed. */
export class BrokenReply extends Error {}

/** Called after a failed request, with how many failed before it. Resolves when it is time to try again, or rejects. */
export type Recover = (error: unknown, attempt: number, signal: AbortSignal) => Promise<void>;

const unique = () => randomBytes(8).toString("hex");

/** Reads the answer of `pollScript`, which is untrusted. */
export function parsePoll(reply: string) {
  const [, state, listing = "", inline = ""] =
    /^harbor (missing|starting|running|orphaned|over) ([\w ./]*): ([\w +/=]*)\.$/m.exec(reply) ?? [];
  const chunks = [...listing.matchAll(/\b(\d+) ([oe]\.\d+)/g)].map(([, size, name]) => ({
    name: `${name}`,
    size: Number(size),
  }));
  if (!state || chunks.length > 2 * WINDOW || chunks.some(({ size }) => size > CHUNK_BYTES))
    throw new BrokenReply(`The sandbox's reply was not understood: ${JSON.stringify(reply.slice(0, 200))}`);
  return { state, chunks, inline: Buffer.from(inline, "base64") };
}

export class Session {
  readonly #remote: Remote;
  readonly #recover: Recover;
  readonly #running = new Set<AbortController>();
  readonly #closed = new AbortController();
  /** Folders of finished commands. They go with the next launch, or soon by themselves. */
  readonly #untidy: string[] = [];
  #tidyTimer: NodeJS.Timeout | undefined;
  #inlineBytes = INLINE_BYTES;

  constructor(remote: Remote, recover: Recover) {
    this.#remote = remote;
    this.#recover = recover;
  }

  /** Gives up every command, and kills none. */
  close(reason: Error) {
    clearTimeout(this.#tidyTimer);
    for (const controller of [this.#closed, ...this.#running]) controller.abort(reason);
  }

  /** Runs a short script that is safe to repeat, and resolves with what follows `harbor ` in its answer. */
  ask(script: string, signal: AbortSignal): Promise<string> {
    return this.#persist(async () => {
      const reply = await this.#send(script, signal);
      const answer = /^harbor (.*)$/m.exec(reply)?.[1];
      if (answer === undefined) throw new BrokenReply(`The sandbox did not answer. ${reply.slice(0, 200)}`.trim());
      return answer;
    }, signal);
  }

  /** Runs a command once. `becomeUser` goes before the shell that runs it. */
  async run(becomeUser: readonly string[], command: ShellCommand, signal?: AbortSignal): Promise<number> {
    signal?.throwIfAborted();
    this.#closed.signal.throwIfAborted();
    const { script, input } = command;
    const [dir, token] = [`${SESSION_DIR}/${unique()}`, unique()];
    const isStream = input instanceof Readable;
    // In a file, since the script holds the values of variables and vendors log command lines.
    const header = Buffer.from(`${token} ${isStream ? "stream" : "inline"}\n${asOneLine(script)}\n`);
    const job = isStream || !input ? header : Buffer.concat([header, input]);

    const life = new AbortController();
    this.#running.add(life);
    // It may fail before anything reads it.
    const inputFailed = isStream ? once(input, "error").then(([error]) => Promise.reject(error)) : undefined;
    inputFailed?.catch(() => {});
    let jobFile: string | undefined;
    let finished: Promise<number> | undefined;
    try {
      jobFile = await untilAborted(this.#upload(job, life.signal), signal);
      const streams = [command.stdout, command.stderr].map((sink) => outputStream(token, sink));
      finished = Promise.all(streams.map(({ status }) => status)).then(([status]) => status ?? KILLED);
      const launch = `${this.#tidyScript()}\n${launchScript(dir, jobFile, becomeUser)}`;
      const carrying = [this.#collect(dir, launch, streams, life.signal)];
      if (isStream) carrying.push(this.#feed(dir, input, life.signal));
      const failures = [...carrying, ...(inputFailed ? [inputFailed] : [])].map((work) =>
        work.then(() => new Promise<never>(() => {})),
      );
      return await untilAborted(untilAborted(Promise.race([finished, ...failures]), life.signal), signal);
    } catch (error) {
      if (jobFile && !life.signal.aborted) {
        const script = killScript(dir, jobFile);
        const late = () => new Error("The sandbox did not answer a request to kill a command.", { cause: error });
        const kill = withinMs(KILL_TIMEOUT_MS, (limit) => this.ask(script, limit), late);
        // A command that was called off and may still be running is worse news than the reason for calling it off.
        await (signal?.aborted ? kill : kill.catch(() => {}));
        await Promise.race([finished?.catch(() => {}), sleep(500, undefined, { ref: false })]);
      }
      throw error;
    } finally {
      life.abort(new Error("The command has ended."));
      this.#running.delete(life);
      this.#tidyLater(dir);
    }
  }

  async #collect(dir: string, launch: string, streams: OutputStream[], signal: AbortSignal) {
    const next: [number, number] = [0, 0];
    let [first, bell, done] = [launch, 0, [] as string[]];
    const poll = async () => {
      const [replyFile, inlineBytes] = [`reply-${unique()}`, this.#inlineBytes];
      const script = pollScript(dir, { next, done, bell, inlineBytes, replyFile });
      const { state, chunks, inline } = parsePoll(await this.#send(first + script, signal));
      if (state === "starting") throw new BrokenReply("The command did not start. The sandbox's disk may be full.");
      const total = chunks.reduce((sum, { size }) => sum + size, 0);
      const inFile = total > inlineBytes;
      const bytes = inFile ? await this.#download(`${dir}/${replyFile}`, total, signal) : inline;
      if (bytes.length !== total) throw new BrokenReply("The sandbox's output was cut short.");
      done = [...chunks.map(({ name }) => name), ...(inFile ? [replyFile] : [])];
      return { state, chunks, bytes };
    };
    const failed = (attempt: number) => (error: unknown) => {
      bell++;
      // The vendor may cap output below what was tried. Files have no cap.
      if (error instanceof BrokenReply && attempt > 0) this.#inlineBytes = 0;
      throw error;
    };

    for (;;) {
      const { state, chunks, bytes } = await this.#persist((attempt) => poll().catch(failed(attempt)), signal);
      first = "";
      let offset = 0;
      for (const { name, size } of chunks) {
        const stream = name.startsWith("o") ? 0 : 1;
        next[stream]++;
        await streams[stream]?.write(bytes.subarray(offset, offset + size), signal);
        offset += size;
      }
      if (state === "over" || state === "missing") break;
    }
    for (const stream of streams) stream.end();
  }

  async #feed(dir: string, input: Readable, signal: AbortSignal) {
    // Whatever gathers during one request goes in the next.
    const gathered = new PassThrough({ readableHighWaterMark: INPUT_BYTES });
    using _ = onAbort(signal, () => {
      input.unpipe(gathered);
      gathered.destroy();
    });
    let n = 0;
    const handOver = async (file?: string) => {
      const script = feedScript(dir, n++, file);
      while ((await this.ask(script, signal)) !== "taken");
    };
    for await (const bytes of input.pipe(gathered)) {
      for (let offset = 0; offset < bytes.length; offset += INPUT_BYTES)
        await handOver(await this.#upload(bytes.subarray(offset, offset + INPUT_BYTES), signal));
    }
    await handOver();
  }

  /** Each attempt has a name of its own, so that one that lands late overwrites nothing. */
  #upload(content: Buffer, signal: AbortSignal): Promise<string> {
    return this.#persist(async () => {
      const path = `${SESSION_DIR}/upload-${unique()}`;
      await request((limit) => this.#remote.put(path, content, limit), signal, TRANSFER_TIMEOUT_MS).catch((error) => {
        this.#tidyLater(path);
        throw error;
      });
      return path;
    }, signal);
  }

  #download(path: string, size: number, signal: AbortSignal): Promise<Buffer> {
    const read = async (limit: AbortSignal) => {
      const content = await this.#remote.get(path, limit);
      const parts: Uint8Array[] = [];
      let length = 0;
      for await (const part of content instanceof Uint8Array ? [content] : content) {
        parts.push(part);
        length += part.length;
        if (length > size) break;
      }
      return Buffer.concat(parts);
    };
    return request(read, signal, TRANSFER_TIMEOUT_MS);
  }

  #send(script: string, signal: AbortSignal) {
    return request((limit) => this.#remote.run(commandLine(script), limit), signal, RUN_TIMEOUT_MS);
  }

  async #persist<T>(work: (attempt: number) => Promise<T>, signal: AbortSignal): Promise<T> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await work(attempt);
      } catch (error) {
        signal.throwIfAborted();
        this.#closed.signal.throwIfAborted();
        await this.#recover(error, attempt, signal);
      }
    }
  }

  #tidyScript() {
    clearTimeout(this.#tidyTimer);
    return this.#untidy.length > 0 ? `rm -rf ${this.#untidy.splice(0).join(" ")}` : "";
  }

  /** Removing a command's folder is also what has its survivors' output discarded, rather than left to block them. */
  #tidyLater(path: string) {
    if (this.#closed.signal.aborted) return;
    this.#untidy.push(path);
    const tidy = () => this.ask(`${this.#tidyScript()}\necho harbor tidy`, this.#closed.signal).catch(() => {});
    clearTimeout(this.#tidyTimer);
    this.#tidyTimer = setTimeout(tidy, TIDY_DELAY_MS).unref();
  }
}

type OutputStream = ReturnType<typeof outputStream>;

/** Passes on output up to the marker that holds the exit status. With no marker, the command's supervisor was killed. */
function outputStream(token: string, sink: ShellCommand["stdout"]) {
  const stream = new PassThrough();
  let open = true;
  const status = new Promise<number | undefined>((resolve, reject) => {
    const marker = (text: string) => {
      open = false;
      resolve(/^\d{1,3}$/.test(text) ? Number(text) : undefined);
    };
    const output = (chunk: Buffer) => (open ? sink?.(chunk) : undefined);
    readMarkers(stream, token, { output, marker }).then(() => resolve(undefined), reject);
  });
  return {
    status,
    async write(bytes: Buffer, signal: AbortSignal) {
      if (!stream.destroyed && !stream.write(bytes)) await once(stream, "drain", { signal });
    },
    end: () => stream.end(),
  };
}
