import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { HarborError, hostTree, type ProviderContext, type UploadEntry } from "../../index.ts";
import { sha256 } from "./task-contents.ts";

export interface Skill {
  name: string;
  source: string;
  digest: string;
  /** With paths that start at the skills folder. */
  files: UploadEntry[];
}

const MARKER = "SKILL.md";
/** A URL, or GitHub's `org/name`, with any `@ref`. */
const IN_GIT = /^(\w+:\/\/|[\w.-]+@[\w.-]+:|\w[\w-]*\/[\w.-]+(@|$))/;

function skillsInFolder(root: string): string[] {
  const isSkill = (dir: string) => existsSync(join(dir, MARKER));
  if (isSkill(root)) return [root];
  const names = existsSync(root) ? readdirSync(root).sort() : [];
  return names.map((name) => join(root, name)).filter(isSkill);
}

/** The skill that a repository is, or else those in its root or its `skills/`. `…/tree/REF/PATH` names a folder. */
async function skillsInGit(source: string, context: ProviderContext): Promise<string[]> {
  const { LINK, parseRepo, Repository } = await import("../repositories/index.ts");
  const [, page, pageRef, folder = "."] = /^(.+?)\/tree\/([^/]+)(?:\/(.+?))?\/?$/.exec(source) ?? [];
  const { url, ref = pageRef } = parseRepo(page ?? source);
  const repository = new Repository(context, url);
  const [commit = ""] = await repository.resolve([ref]);
  const files = await repository.files(commit);
  const markers = files.filter(({ path }) => posix.basename(path) === MARKER);
  const all = markers.map(({ path }) => posix.dirname(path));
  const parents = [folder, posix.join(folder, "skills")];
  const found = all.includes(folder) ? [folder] : all.filter((path) => parents.includes(posix.dirname(path)));
  // A skill's links are followed, so one in a stranger's repository could hand this machine's files to an agent.
  const link = files.find(
    ({ mode, path }) => mode === LINK && found.some((dir) => dir === "." || path.startsWith(`${dir}/`)),
  );
  if (link)
    throw new HarborError("CONFIG_INVALID", `${link.path} in ${url} is a link.`, {
      hint: "If you trust the skill, clone it and give its folder.",
    });
  return repository.checkOut(commit, found, MARKER);
}

function readSkill(dir: string, source: string): Skill {
  const files = hostTree(dir, `/${basename(dir)}`);
  const contents = files.map((file) => [
    file.path,
    file.type === "file" ? sha256(readFileSync(join(dir, "..", file.path))) : "",
  ]);
  return { name: basename(dir), source, digest: `sha256:${sha256(JSON.stringify(contents))}`, files };
}

/** Each source is a skill's folder, a folder of them, or a repository. A later skill replaces an earlier one of its name. */
export async function loadSkills(
  sources: readonly string[],
  locate: (source: string) => string,
  context: ProviderContext,
): Promise<Skill[]> {
  const skills: Skill[] = [];
  for (const source of sources) {
    // A mistyped `skills/name` must not fetch a stranger's repository.
    const isLocal = !IN_GIT.test(source) || existsSync(locate(source.split("/")[0] ?? ""));
    const dirs = isLocal ? skillsInFolder(locate(source)) : await skillsInGit(source, context);
    if (dirs.length === 0)
      throw new HarborError("CONFIG_INVALID", `No skill was found at ${source}.`, {
        hint: `Give a folder with a ${MARKER}, a folder of those, or a git repository's URL.`,
      });
    skills.push(...dirs.map((dir) => readSkill(dir, source)));
  }
  return [...new Map(skills.map((skill) => [skill.name, skill])).values()];
}
