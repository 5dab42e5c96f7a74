import type { Readable, Writable } from "node:stream";
import { onAbort } from "../../../abort.ts";
import { messageOf } from "../../../errors.ts";
import { encodeFrame, type Frame, frameDecoder } from "./frames.ts";
import { type Callable, decodeValue, encodeValue } from "./values.ts";

const BEATS_PER_SILENCE = 6;

type Message =
  | [type: "call", id: number, value: unknown, target: string | number]
  | [type: "return" | "throw" | "abort" | "beat", id: number, value?: unknown];

export interface PeerSettings {
  input: Readable;
  output: Writable;
  /** What the other end may call. */
  methods: object;
  /** After this long with nothing heard, the link counts as broken. */
  silenceMs: number;
}

/** What a call rejects with when the link has ended. */
export class LinkEnded extends Error {}

/**
 * One end of any number of calls, both ways, over one pair of streams. A function among a call's arguments can be
 * called back until that call settles, and a call's one signal aborts at the other end too.
 */
export class Peer {
  /** Resolves with the reason. */
  readonly ended: Promise<string>;
  readonly #settings: PeerSettings;
  readonly #awaited = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  readonly #serving = new Map<number, { controller?: AbortController; done?: Promise<void> }>();
  readonly #lent = new Map<number, Callable>();
  readonly #unsent: Buffer[] = [];
  #announceEnd = (_reason: string) => {};
  #end: LinkEnded | undefined;
  #lastId = 0;

  constructor(settings: PeerSettings) {
    this.#settings = settings;
    const { input, output, silenceMs } = settings;
    // Counted, not timed, so that a pause of this process is not taken for the other's silence.
    let silentBeats = 0;
    const beats = setInterval(() => {
      this.#send(["beat", 0]);
      if (++silentBeats > BEATS_PER_SILENCE) this.end(`Nothing was heard for ${silenceMs / 1000} s.`);
    }, silenceMs / BEATS_PER_SILENCE).unref();
    this.ended = new Promise<string>((resolve) => {
      this.#announceEnd = resolve;
    }).finally(() => clearInterval(beats));

    const decode = frameDecoder();
    const fail = (error: unknown) => this.end(messageOf(error));
    const close = () => this.end("The connection closed.");
    output.on("error", fail);
    input.on("error", fail).on("end", close).on("close", close);
    input.on("data", (chunk) => {
      silentBeats = 0;
      try {
        if (!this.#end) for (const frame of decode(chunk)) this.#receive(frame);
      } catch (error) {
        fail(error);
      }
    });
    input.resume();
  }

  get isOpen() {
    return !this.#end;
  }

  /** Rejects the calls that wait, and aborts those being served. The streams are their owner's to close. */
  end(reason: string): void {
    this.#end ??= new LinkEnded(reason);
    for (const { reject } of this.#awaited.values()) reject(this.#end);
    for (const { controller } of this.#serving.values()) controller?.abort(this.#end);
    this.#announceEnd(reason);
  }

  /** Resolves when the calls that are being served have settled. */
  idle = () => Promise.all([...this.#serving.values()].map(({ done }) => done));

  async call(target: string | number, ...args: unknown[]): Promise<unknown> {
    if (this.#end) throw this.#end;
    const id = ++this.#lastId;
    const loans: number[] = [];
    let signal: AbortSignal | undefined;
    try {
      const { json, parts } = encodeValue(args, {
        lend: (callable) => {
          this.#lent.set(++this.#lastId, callable);
          loans.push(this.#lastId);
          return this.#lastId;
        },
        watch(given) {
          given.throwIfAborted();
          signal = given;
        },
      });
      const answer = new Promise((resolve, reject) => this.#awaited.set(id, { resolve, reject }));
      this.#send(["call", id, json, target], parts);
      using _ = onAbort(signal, () => this.#sendValue("abort", id, signal?.reason));
      return await answer;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      this.#awaited.delete(id);
      for (const loan of loans) this.#lent.delete(loan);
    }
  }

  #send(message: Message, parts?: Uint8Array[]) {
    if (this.#unsent.push(encodeFrame(message, parts)) > 1) return;
    // One write for all of a turn's frames, since SSH makes a packet of each write.
    setImmediate(() => {
      const frames = Buffer.concat(this.#unsent.splice(0));
      if (!this.#end) this.#settings.output.write(frames);
    });
  }

  #sendValue(type: "return" | "throw" | "abort", id: number, value: unknown) {
    const { json, parts } = encodeValue(value);
    this.#send([type, id, json], parts);
  }

  #receive({ json, bytes }: Frame) {
    const message = json as Message;
    const [type, id, value] = message;
    if (message[0] === "call") this.#serve(id, message[3], value, bytes);
    else if (type === "return") this.#awaited.get(id)?.resolve(decodeValue(value, bytes));
    else if (type === "throw") this.#awaited.get(id)?.reject(decodeValue(value, bytes));
    else if (type === "abort") this.#serving.get(id)?.controller?.abort(decodeValue(value, bytes));
  }

  #serve(id: number, target: string | number, encoded: unknown, bytes: Buffer) {
    const { methods } = this.#settings;
    const call: { controller?: AbortController; done?: Promise<void> } = {};
    const args = decodeValue(encoded, bytes, {
      borrow: (loan) => this.call.bind(this, loan),
      signal() {
        call.controller ??= new AbortController();
        return call.controller.signal;
      },
    }) as never[];
    const callable: Callable | undefined =
      typeof target === "number"
        ? this.#lent.get(target)
        : Object.hasOwn(methods, target) && Reflect.get(methods, target);
    const answer = async () => {
      if (!callable) throw new Error(`There is no function ${target}, or its call has ended.`);
      this.#sendValue("return", id, await callable(...args));
    };
    this.#serving.set(id, call);
    call.done = answer()
      .catch((error) => this.#sendValue("throw", id, error))
      .finally(() => this.#serving.delete(id));
  }
}

/** The other end's methods as they are called from this one. */
export type Remote<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export const remoteOf = <Methods>(call: (name: string, ...args: unknown[]) => Promise<unknown>) =>
  new Proxy({}, { get: (_, name) => (name === "then" ? undefined : call.bind(null, String(name))) }) as Remote<Methods>;
