// Vendors replace an image's ENTRYPOINT with their own daemon. One that a task inherits is looked up, to be run after it.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ProviderContext } from "../../contract/provider.ts";
import { messageOf, TrialFailure } from "../../errors.ts";
import { isRoot } from "../../users.ts";
import { writeAtomically } from "../files/json-file.ts";
import {
  assignments,
  expand,
  parseSteps,
  readImageConfig,
  splitWords,
  type Variables,
} from "../namespaces/images/shared.ts";
import { dockerfileOf, type NamedSource, sha256 } from "./images.ts";

type Lookup = [source: NamedSource, platform: string, context: ProviderContext, signal: AbortSignal];

/** The image whose ENTRYPOINT the last stage keeps, if any. */
export function entrypointSource(dockerfile: string): string | undefined {
  const globalArgs: Variables = {};
  const stages: { name: string | undefined; source: string | undefined }[] = [];
  for (const { keyword, text } of parseSteps(dockerfile).all) {
    const stage = stages.at(-1);
    if (keyword === "ARG" && !stage) Object.assign(globalArgs, Object.fromEntries(assignments(text, globalArgs)));
    if (keyword === "ENTRYPOINT" && stage) stage.source = undefined;
    if (keyword !== "FROM") continue;
    const [written = "", , name] = splitWords(text);
    const from = expand(written, globalArgs);
    const { source } = stages.find(({ name }) => name === from.toLowerCase()) ?? { source: from };
    stages.push({ name: name?.toLowerCase(), source: source === "scratch" ? undefined : source });
  }
  return stages.at(-1)?.source;
}

/** Kept on disk, since a registry counts each look as a pull. */
async function inheritedConfig(base: string, ...[source, platform, context, signal]: Lookup) {
  const file = join(context.cacheDir, "hosted", "configs", `${sha256([base, platform])}.json`);
  if (existsSync(file) && !(source.type === "dockerfile" && source.rebuild))
    return JSON.parse(readFileSync(file, "utf8")) as { entrypoint: string[]; user: string };
  const { entrypoint, user } = await readImageConfig(base, platform, context, signal);
  mkdirSync(dirname(file), { recursive: true });
  writeAtomically(file, JSON.stringify({ entrypoint, user }));
  return { entrypoint, user };
}

/** The `USER` of a prebuilt image or of a Dockerfile's one base, unless that is root. To guess could give an agent root. */
export async function inheritedUser(...lookup: Lookup): Promise<string | undefined> {
  const from = parseSteps(dockerfileOf(lookup[0])).all.find(({ keyword }) => keyword === "FROM");
  const [base] = splitWords(from?.text ?? "");
  if (!base || base === "scratch") return undefined;
  const { user } = await inheritedConfig(base, ...lookup);
  return isRoot(user) ? undefined : user;
}

export async function inheritedEntrypoint(...lookup: Lookup): Promise<string[]> {
  const [source, , context, signal] = lookup;
  const base = entrypointSource(dockerfileOf(source));
  if (!base) return [];
  try {
    return (await inheritedConfig(base, ...lookup)).entrypoint;
  } catch (error) {
    signal.throwIfAborted();
    // A registry may be open to the vendor alone. One that answers that it is busy is no reason to go without.
    if (TrialFailure.is(error) && (error.transient || error.stopsJob) && !error.cause) throw error;
    context.log.warn(`If ${base} has an ENTRYPOINT, it is not run: this machine cannot read it. ${messageOf(error)}`);
    return [];
  }
}
