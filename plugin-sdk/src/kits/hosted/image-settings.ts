// Vendors drop or replace an image's USER, WORKDIR and ENV. A last build step sees all three, base image included, and
// writes them down: user, group, folder and then each variable, with a NUL after each.
export const SETTINGS_FILE = "/.harbor-image";

const DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
/** A builder or its shell sets these. */
const INCIDENTAL = ["HOME", "HOSTNAME", "LOGNAME", "OLDPWD", "PWD", "SHELL", "SHLVL", "TERM", "USER", "_"];

/** The arguments of each use of an instruction, with continued lines joined. */
export const instructions = (dockerfile: string, keyword: string) =>
  [...dockerfile.replace(/\\[ \t]*\r?\n/g, " ").matchAll(new RegExp(`^[ \\t]*${keyword}[ \\t]+(.*)`, "gim"))].map(
    ([, text = ""]) => text.trim(),
  );

const namesIn = (text: string) => [...text.matchAll(/^\w+|(?<=\s)\w+(?==)/g)].map(([name]) => name);

export function withRecordedSettings(dockerfile: string): string {
  const set = new Set(instructions(dockerfile, "ENV").flatMap(namesIn));
  // A step sees build arguments as variables, and a container does not.
  const unset = [...INCIDENTAL, ...instructions(dockerfile, "ARG").flatMap(namesIn)].filter((name) => !set.has(name));
  const draft = `/tmp${SETTINGS_FILE}`;
  const variables = `env ${unset.map((name) => `-u ${name}`).join(" ")} cat /proc/self/environ`;
  return [
    dockerfile.trimEnd(),
    "",
    `RUN { { id -u; id -g; pwd; } | tr '\\n' '\\0'; ${variables}; } >${draft}`,
    "USER root",
    `RUN cat ${draft} >${SETTINGS_FILE} && rm ${draft}`,
    "",
  ].join("\n");
}

export function parseImageSettings(record: Buffer) {
  const [uid = "0", gid = "0", workdir = "/", ...pairs] = record.toString().split("\0");
  const variables = pairs.filter((pair) => pair.includes("=")).map((pair) => pair.split(/=(.*)/s, 2));
  const env: Record<string, string> = { PATH: DEFAULT_PATH, ...Object.fromEntries(variables) };
  return { uid, gid, workdir, env };
}
