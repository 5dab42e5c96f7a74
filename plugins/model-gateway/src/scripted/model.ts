import { basename, resolve } from "node:path";
import type { Model, ModelContext } from "@harbor/plugin-sdk";
import type { Backend, Call } from "../backend.ts";
import { estimateTokens, lengthOf, type ReplyPart, text } from "../conversation.ts";
import { ProviderFault } from "../faults.ts";
import { Holdback } from "../holdback.ts";
import { pricedAt } from "../prices.ts";
import { openSession } from "../session.ts";
import { readSettings } from "../settings.ts";
import { Throttle } from "../throttle.ts";
import { chooseWire, writeReply } from "../wire/index.ts";
import { endTurn, example, offersTools, runCommand, typesKeystrokes } from "./moves.ts";
import { type Entry, loadScript } from "./script.ts";

/** Agents choose their tools and prompts by the model's name, which a file's name should not sway. */
const MODEL = "scripted";
/** The last entry repeats, so an agent that never stops by itself must be stopped. */
const MAX_REPEATS = 200;

function play(entries: readonly Entry[], name: string): Backend {
  let position = 0;
  const peek = () => entries[Math.min(position, entries.length - 1)] ?? {};

  function fail({ status = 500, message = `Scripted failure in ${name}.`, retry_after_sec = 0.05 }: Entry): never {
    throw ProviderFault.ofResponse(status, JSON.stringify({ message }), { "retry-after": String(retry_after_sec) });
  }

  function answerSideCall({ prompt }: Call): ReplyPart[] {
    // A script that has only failures left stands for a provider that is down.
    if (position >= entries.length - 1 && peek().status) fail(peek());
    const words = entries.slice(Math.min(position, entries.length - 1)).find((entry) => entry.text)?.text ?? "OK";
    if (!prompt.answerSchema || words.startsWith("{")) return [text(words)];
    // Numbers are 0: from its thirtieth turn, Gemini CLI asks how sure the model is that it is in a loop.
    return [text(JSON.stringify(example(prompt.answerSchema, words, 0)))];
  }

  function answer(call: Call): ReplyPart[] {
    const { prompt } = call;
    const entry = peek();
    const isMain = offersTools(prompt) || typesKeystrokes(prompt) || (call.fromHost && !entry.shell);
    if (!isMain) return answerSideCall(call);
    position++;
    if (entry.status) fail(entry);
    const refuse = (message: string) => fail({ status: 400, message });
    if (position > entries.length + MAX_REPEATS) refuse(`The last entry of ${name} was repeated ${MAX_REPEATS} times.`);
    if (entry.shell === undefined) return endTurn(prompt, entry.text ?? "");
    return runCommand(prompt, entry.shell) ?? refuse(`${name} runs a command, but the agent offers no shell tool.`);
  }

  return async (call) => {
    const parts = answer(call);
    const stop = parts.some((part) => part.type === "call") ? "tools" : "end";
    const usage = { input: estimateTokens(call.length), output: estimateTokens(lengthOf(parts)) };
    return { chunks: writeReply(call, MODEL, [...parts, { type: "end", stop, usage }]) };
  };
}

export async function createScripted(context: ModelContext): Promise<Model> {
  const path = resolve(context.cwd, context.modelName.replace(/^scripted\/?/, ""));
  const { entries, digest } = await loadScript(path);
  const { options, modelInfo, hostOnlyKwargs } = readSettings(context);
  const shared = {
    fullName: context.modelName,
    model: MODEL,
    wire: chooseWire(context.protocols),
    pricing: options.prices ? pricedAt(options.prices) : () => null,
    options,
    secrets: [],
    holdback: new Holdback(),
    checkWire: undefined,
    ...modelInfo,
  };
  return {
    secrets: [],
    hostOnlyVariables: [],
    hostOnlyKwargs,
    digest,
    openSession: (request) =>
      openSession({ ...shared, backend: play(entries, basename(path)), throttle: new Throttle() }, request),
  };
}
