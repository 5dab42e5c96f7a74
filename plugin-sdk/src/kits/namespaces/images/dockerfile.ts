import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DockerfileParser, ModifiableInstruction } from "dockerfile-ast";
import { HarborError } from "../../../index.ts";
import { HOST_PLATFORM } from "./image.ts";
import { expand, splitWords, UnsupportedSyntax, type Variables } from "./words.ts";

export interface Step {
  keyword: string;
  flags: Record<string, string>;
  /** What follows the flags, on one line, with variables not yet expanded. */
  text: string;
  line: number;
}

export interface Dockerfile {
  path: string;
  base: string;
  /** The ARGs before FROM. */
  globalArgs: Variables;
  steps: Step[];
  /** The first thing in it that only an engine can do, such as `RUN (line 3)`. */
  needsEngine: string | undefined;
}

const NOT_EXPANDED = ["ENTRYPOINT", "CMD", "SHELL"];
const APPLIED = ["ARG", "ENV", "WORKDIR", "USER", "COPY", "ADD", ...NOT_EXPANDED];
const WITHOUT_EFFECT = ["LABEL", "MAINTAINER", "EXPOSE", "VOLUME", "STOPSIGNAL", "HEALTHCHECK", "ONBUILD"];

/** The strings of an instruction written as a JSON array. */
export function jsonForm(text: string): string[] | undefined {
  try {
    const value = JSON.parse(text);
    return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
  } catch {
    return undefined;
  }
}

/** `NAME=value` words as pairs; a bare name has no value. */
export const assignments = (text: string, variables: Variables) =>
  splitWords(text).map((word) => word.split(/=(.*)/s, 2).map((part) => expand(part, variables)) as [string, string?]);

export function beyondReach({ keyword, flags, text }: Step): string | undefined {
  if (WITHOUT_EFFECT.includes(keyword)) return undefined;
  if (keyword === "FROM") return "a second FROM";
  if (!APPLIED.includes(keyword)) return keyword;
  if (NOT_EXPANDED.includes(keyword)) return undefined;
  const flag = Object.keys(flags).find(
    (name) => name !== "chown" && !(name === "chmod" && /^[0-7]+$/.test(`${flags.chmod}`)),
  );
  if (flag) return `${keyword} --${flag}`;
  if (["COPY", "ADD"].includes(keyword) && /(^|\s)<</.test(text)) return `${keyword} of a here-document`;
  if (keyword === "ADD" && /:\/\/|git@/.test(text)) return "ADD of a URL";
  try {
    expand(text, {});
  } catch (error) {
    if (error instanceof UnsupportedSyntax) return error.message;
    throw error;
  }
  return undefined;
}

export function parseSteps(text: string) {
  const parsed = DockerfileParser.parse(text);
  const all = parsed.getInstructions().map((instruction): Step => {
    const flags = instruction instanceof ModifiableInstruction ? instruction.getFlags() : [];
    const joined = instruction.getTextContent().replace(/\\[ \t]*\r?\n([ \t]*(#.*)?\r?\n)*/g, "");
    return {
      keyword: instruction.getKeyword(),
      flags: Object.fromEntries(flags.map((flag) => [flag.getName(), flag.getValue() ?? ""])),
      text: joined.replace(new RegExp(`^\\S+(\\s+--\\S+){${flags.length}}`), "").trim(),
      line: instruction.getRange().start.line + 1,
    };
  });
  return { all, escapeCharacter: parsed.getEscapeCharacter() };
}

export function readDockerfile(contextDir: string): Dockerfile {
  const path = join(contextDir, "Dockerfile");
  const { all, escapeCharacter } = parseSteps(existsSync(path) ? readFileSync(path, "utf8") : "");
  const at = all.findIndex(({ keyword }) => keyword !== "ARG");
  const from = all[at];
  if (from?.keyword !== "FROM") throw new HarborError("TASK_INVALID", `${path} does not begin with FROM.`);

  const steps = all.slice(at + 1);
  const reasons = [...all.slice(0, at), ...steps].flatMap((step) => {
    const reason = beyondReach(step);
    return reason ? [`${reason} (line ${step.line})`] : [];
  });
  if (escapeCharacter !== "\\") reasons.push("an escape directive");
  if (reasons[0]) return { path, base: "", globalArgs: {}, steps, needsEngine: reasons[0] };

  const [os, arch] = HOST_PLATFORM.split("/");
  const globalArgs: Variables = {
    TARGETPLATFORM: HOST_PLATFORM,
    BUILDPLATFORM: HOST_PLATFORM,
    TARGETOS: os,
    TARGETARCH: arch,
  };
  for (const { text } of all.slice(0, at)) Object.assign(globalArgs, Object.fromEntries(assignments(text, globalArgs)));
  const base = expand(splitWords(from.text)[0] ?? "", globalArgs);
  const platform = expand(from.flags.platform ?? HOST_PLATFORM, globalArgs);
  const foreign = platform.startsWith(HOST_PLATFORM) ? undefined : `FROM --platform=${platform}`;
  return { path, base, globalArgs, steps, needsEngine: base === "scratch" ? "FROM scratch" : foreign };
}
