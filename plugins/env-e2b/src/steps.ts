// A template is a list of steps, not a Dockerfile. The SDK's own translation keeps the quotes in ENV, joins words with one
// space, runs CMD and forgets the base image's user and folder, so each of those would change what a task does.
import { posix } from "node:path";
import { quote } from "@harbor/plugin-sdk";
import {
  assignments,
  beyondReach,
  expand,
  jsonForm,
  parseSteps,
  type Step,
  splitWords,
  type Variables,
} from "@harbor/plugin-sdk/dockerfile";
import type { Builder } from "./sdk.ts";

function obstacle(step: Step): string | undefined {
  const { keyword, flags, text } = step;
  if (keyword === "RUN") {
    if (/<<-?\s*["']?[A-Za-z_]/.test(text)) return "RUN with a here-document";
    return Object.keys(flags).map((flag) => `RUN --${flag}`)[0];
  }
  // ADD unpacks archives. The vendor expands a variable's value a second time.
  if (keyword === "ADD" || keyword === "SHELL") return keyword;
  if (keyword === "ENV" && /\\\$|'[^']*\$[^']*'/.test(text)) return "ENV with a literal $";
  return beyondReach(step);
}

function split(dockerfile: string) {
  const { all, escapeCharacter } = parseSteps(dockerfile);
  const at = all.findIndex(({ keyword }) => keyword === "FROM");
  return { before: all.slice(0, Math.max(at, 0)), from: all[at], steps: all.slice(at + 1), escapeCharacter };
}

export function cannotBuild(dockerfile: string): string | undefined {
  const { before, from, steps, escapeCharacter } = split(dockerfile);
  if (!from) return "Its Dockerfile has no FROM";
  const found = escapeCharacter === "\\" ? [...before, ...steps].map(obstacle).find(Boolean) : "an escape directive";
  return found && `Its Dockerfile has ${found}`;
}

export function baseOf(dockerfile: string) {
  const { before, from } = split(dockerfile);
  const globalArgs: Variables = { TARGETPLATFORM: "linux/amd64", TARGETOS: "linux", TARGETARCH: "amd64" };
  for (const { text } of before) Object.assign(globalArgs, Object.fromEntries(assignments(text, globalArgs)));
  return { image: expand(splitWords(from?.text ?? "")[0] ?? "", globalArgs), globalArgs };
}

/** Adds the steps that follow FROM, starting from the base image's settings. */
export function addSteps(
  builder: Builder,
  dockerfile: string,
  base: { env: Variables; user: string; workdir: string },
) {
  const { globalArgs } = baseOf(dockerfile);
  const variables: Variables = {};
  const setByEnv = new Set(Object.keys(base.env));
  let workdir = base.workdir;
  const set = (pairs: [string, (string | undefined)?][]) => {
    const given = Object.fromEntries(pairs.filter((pair): pair is [string, string] => pair[1] !== undefined));
    Object.assign(variables, given);
    builder.setEnvs(given);
  };
  set(Object.entries(base.env));
  builder.setUser(base.user || "root");
  builder.setWorkdir(workdir);

  for (const { keyword, flags, text } of split(dockerfile).steps) {
    if (keyword === "RUN") builder.runCmd(jsonForm(text)?.map(quote).join(" ") ?? text);
    else if (keyword === "USER") builder.setUser(expand(text, variables));
    else if (keyword === "WORKDIR") {
      workdir = posix.resolve(workdir, expand(text, variables));
      builder.setWorkdir(workdir);
    } else if (keyword === "ARG") {
      const declared = assignments(text, variables).filter(([name]) => !setByEnv.has(name));
      set(declared.map(([name, value]) => [name, value ?? globalArgs[name]]));
    } else if (keyword === "ENV") {
      const [, name, value] = /^([^\s=]+)\s+(.*)/s.exec(text) ?? [];
      const pairs: [string, string?][] = name ? [[name, expand(`${value}`, variables)]] : assignments(text, variables);
      for (const [name] of pairs) setByEnv.add(name);
      set(pairs);
    } else if (keyword === "COPY") {
      const paths = (jsonForm(text) ?? splitWords(text)).map((word) => expand(word, variables));
      const written = paths.pop() ?? ".";
      const target = posix.join(posix.resolve(workdir, written), /(^|\/)\.{0,2}$/.test(written) ? "/" : "");
      const options = {
        user: flags.chown ? expand(flags.chown, variables) : "root",
        ...(flags.chmod && { mode: Number.parseInt(flags.chmod, 8) }),
      };
      // As in Docker, no source reaches outside the context.
      for (const source of paths) builder.copy(posix.resolve("/", source).slice(1) || ".", target, options);
    }
  }
}
