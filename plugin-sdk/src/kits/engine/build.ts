import { readFile } from "node:fs/promises";
import type { ImageBuildOptions } from "dockerode";
import { lastBytes, type PrepareRequest, type UploadEntry } from "../../index.ts";
import { contextEntries } from "../images/index.ts";
import { tarOf } from "../shell-sandbox/index.ts";
import { openSession, traceReader } from "./buildkit.ts";
import type { Engine } from "./engine.ts";
import { imageFailure } from "./failures.ts";
import { LABELS } from "./names.ts";
import { messages } from "./streams.ts";

const REPORTED_OUTPUT_BYTES = 4000;
const NEWER_PARSER = "docker/dockerfile:1.4";

interface Build {
  contextDir: string;
  key: string;
  tag: string;
  rebuild: boolean;
  args?: Record<string, string | null> | undefined;
  target?: string | undefined;
}

export async function buildImage(engine: Engine, build: Build, { output, signal }: PrepareRequest): Promise<void> {
  const entries = await contextEntries(build.contextDir);
  const tail = lastBytes(REPORTED_OUTPUT_BYTES);
  try {
    using session = engine.useBuildKit ? await openSession(engine, signal) : undefined;
    const options = {
      t: build.tag,
      labels: { [LABELS.image]: build.key },
      nocache: build.rebuild,
      ...(build.args && { buildargs: build.args }),
      ...(build.target && { target: build.target }),
      forcerm: true,
      abortSignal: signal,
      // With `version: "2"` as text, dockerode would open a session of its own.
      ...(session ? { version: 2, session: session.id } : { registryconfig: await allLogins(engine) }),
    };
    if (session) await enableHereDocuments(engine, entries);
    const stream = await engine.docker.buildImage(tarOf(entries), options as ImageBuildOptions);
    const readTrace = traceReader();
    for await (const message of messages<{ id?: string; aux?: string; stream?: string }>(stream)) {
      const isTrace = message.id === "moby.buildkit.trace";
      const text = isTrace ? readTrace(message.aux ?? "") : Buffer.from(message.stream ?? "");
      if (text.length === 0) continue;
      tail.add(text);
      await output(text);
    }
  } catch (error) {
    signal.throwIfAborted();
    throw imageFailure(`The image in ${build.contextDir} did not build`, error, tail.bytes().toString());
  }
}

/** BuildKit before Docker 23 (API 1.42) reads here-documents only with a newer parser, which it pulls. */
async function enableHereDocuments({ apiMinor }: Engine, entries: UploadEntry[]) {
  const file = entries.find(({ path }) => path === "Dockerfile");
  if (apiMinor >= 42 || file?.type !== "file") return;
  const text = await readFile((file.content as { hostPath: string }).hostPath, "utf8");
  if (needsNewerParser(text)) file.content = `# syntax=${NEWER_PARSER}\n${text}`;
}

export function needsNewerParser(dockerfile: string): boolean {
  if (/^#\s*syntax\s*=/im.test(dockerfile)) return false;
  const lines = new Set(dockerfile.split("\n").map((line) => line.trim()));
  // A shift, or `<<` in a quoted string, has no line that ends it.
  return [...dockerfile.matchAll(/\s<<-?["']?(\w+)/g)].some(([, word = ""]) => lines.has(word));
}

/** The classic builder cannot ask for a login when it needs one. */
async function allLogins({ credentials }: Engine) {
  const logins = await Promise.all(credentials.registries.map(credentials.loginFor));
  return Object.fromEntries(logins.flatMap((login) => (login ? [[login.serveraddress, login]] : [])));
}
