// Turns a bare `/bin/sh` into a worker. Each side waits for the other's answer, so a program that reads ahead takes
// nothing that was meant for the next.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable, type Writable } from "node:stream";
import type { Image } from "../../../contract/environment.ts";
import type { ProviderContext } from "../../../contract/provider.ts";
import { HarborError } from "../../../errors.ts";
import { quote } from "../../../quote.ts";
import { LinkEnded } from "../link/peer.ts";
import { GREETING } from "../protocol.ts";

const MAX_LINE_BYTES = 1 << 20;
const PLATFORMS: Record<string, string> = { x86_64: "linux/amd64", aarch64: "linux/arm64" };
const IS_RECENT_NODE =
  'const [major, minor] = process.versions.node.split("."); process.exit(+(major * 1000 + +minor < 20012))';

export interface BootSettings {
  /** The worker's program: one ES module that calls `serveEnvironments`. */
  program: string;
  /** Where the worker keeps what it is sent. A relative path starts from the home folder. */
  cacheDir: string;
  /** Names or paths of a Node to try, before one is sent. */
  nodes: readonly string[];
  silenceMs: number;
}

const digests = new Map<string, string>();

function script({ program, cacheDir, nodes, silenceMs }: BootSettings, sentNode: string): string {
  const digest = digests.get(program) ?? createHash("sha256").update(program).digest("hex").slice(0, 32);
  digests.set(program, digest);
  return `{
say() { printf '\\n%s %s\\n' ${GREETING} "$*"; }
fetch() {
  [ -e "$1" ] && return
  part=$1.$(uname -n).$$
  say send "$2"; read -r size || exit
  say go; head -c "$size" >"$part"
  [ $(($(wc -c <"$part"))) = "$size" ] && chmod 755 "$part" && mv "$part" "$1" || { rm -f "$part"; exit 1; }
}
say started
[ "$(uname -s)" = Linux ] || { say unfit "It runs $(uname -s), not Linux."; exit; }
cd 2>/dev/null; dir=${quote(cacheDir)}
(umask 077; mkdir -p "$dir/remote") && cd "$dir" && dir=$PWD && [ -w remote ] || { say unfit "$dir cannot be written to."; exit; }
cd /; node=
for each in ${nodes.map(quote).join(" ")}; do
  "$each" -e ${quote(IS_RECENT_NODE)} </dev/null >/dev/null 2>&1 && node=$each && break
done
if [ -z "$node" ]; then
  node=$dir/remote/${sentNode}-$(uname -m)
  fetch "$node" "$(uname -m)"
  "$node" -v >/dev/null 2>&1 || { say unfit "It has no Node 20.12 or later, and cannot run the one that needs glibc 2.28."; exit; }
fi
fetch "$dir/remote/worker-${digest}.mjs" worker
exec "$node" "$dir/remote/worker-${digest}.mjs" "$dir" ${silenceMs}
}
`;
}

/** The far end's next line. What follows it stays in the stream. */
async function nextWords(input: Readable, signal: AbortSignal): Promise<string[]> {
  for (let held = Buffer.alloc(0); ; ) {
    const end = held.indexOf("\n");
    if (end >= 0) {
      const [first, ...words] = held.toString("utf8", 0, end).split(" ");
      held = held.subarray(end + 1);
      if (first !== GREETING) continue;
      if (held.length > 0) input.unshift(held);
      return words;
    }
    const chunk = input.read();
    if (chunk) held = Buffer.concat([held.subarray(-MAX_LINE_BYTES), chunk]);
    else if (input.readableEnded || input.destroyed) throw new LinkEnded("The shell ended before the worker began.");
    else {
      const waiting = new AbortController();
      const options = { signal: AbortSignal.any([signal, waiting.signal]) };
      await Promise.race(["readable", "close"].map((event) => once(input, event, options))).finally(() =>
        waiting.abort(),
      );
    }
  }
}

export interface BootRequest {
  name: string;
  input: Readable;
  output: Writable;
  /** Wraps the wait for the shell's first word. Without it, that wait ends as any silence does. */
  whileQueued?<T>(wait: () => Promise<T>): Promise<T>;
  signal: AbortSignal;
}

/** Resolves with the stream of the worker's frames. */
export async function bootWorker(
  settings: BootSettings,
  { name, input: raw, output, whileQueued, signal }: BootRequest,
  context: ProviderContext,
): Promise<Readable> {
  const { nodeProgram, packProgram } = await import("../../packs/index.ts");
  const node = nodeProgram();
  const input = raw.pipe(new PassThrough()).on("error", () => {});
  raw.on("error", () => input.end()).on("close", () => input.end());
  const unfit = (reason: string) =>
    new HarborError("ENVIRONMENT_UNAVAILABLE", `Harbor's worker cannot run on ${name}. ${reason}`, {
      hint: "It needs Linux, a folder to write in, and either Node on PATH or glibc on x86-64 or arm64.",
    });

  async function fileFor(wanted = ""): Promise<{ size: number; open(): Readable }> {
    if (wanted === "worker")
      return { size: Buffer.byteLength(settings.program), open: () => Readable.from(settings.program) };
    const platform = PLATFORMS[wanted];
    if (!platform) throw unfit(`It has no Node 20.12 or later, and Harbor has none for ${wanted}.`);
    // Whether it has the libraries is found by trying.
    const host = { platform, hasFile: async () => true } as unknown as Image;
    const { packs } = await packProgram(node, host, context, signal);
    const path = join(packs[0]?.hostDir ?? "", "bin/node");
    context.log.info(`Sending Node to ${name}. Later runs will reuse it.`);
    return { size: statSync(path).size, open: () => createReadStream(path, { highWaterMark: 1 << 20, signal }) };
  }

  output.write(script(settings, `node-${node.version}`));
  const late = () => new LinkEnded(`Its shell said nothing for ${settings.silenceMs / 1000} s.`);
  const silence = setTimeout(() => whileQueued || input.destroy(late()), settings.silenceMs);
  await (whileQueued ?? ((wait) => wait()))(() => nextWords(input, signal)).finally(() => clearTimeout(silence));
  for (;;) {
    const [word, ...rest] = await nextWords(input, signal);
    if (word === "ready") return input;
    if (word !== "send") throw unfit(rest.join(" "));
    const file = await fileFor(rest[0]);
    output.write(`${file.size}\n`);
    await nextWords(input, signal);
    file
      .open()
      .on("error", (error) => input.destroy(error))
      .pipe(output, { end: false });
  }
}
