import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { HarborError, hostTree, type UploadEntry } from "../../index.ts";
import { sha256 } from "./task-contents.ts";

export interface Skill {
  name: string;
  source: string;
  digest: string;
  /** With paths that start at the skills folder. */
  files: UploadEntry[];
}

/** Each source is a skill's folder, or a folder of them. A later skill replaces an earlier one of its name. */
export function loadSkills(sources: readonly string[], locate: (source: string) => string): Skill[] {
  const isSkill = (dir: string) => existsSync(join(dir, "SKILL.md"));
  const skills = sources.flatMap((source) => {
    const root = locate(source);
    const dirs =
      isSkill(root) || !existsSync(root)
        ? [root]
        : readdirSync(root)
            .sort()
            .map((name) => join(root, name));
    if (!dirs.some(isSkill)) {
      throw new HarborError("CONFIG_INVALID", `No skill was found at ${source}.`, {
        hint: "Give a local folder with a SKILL.md, or a folder of those. Clone a git source first.",
      });
    }
    return dirs.filter(isSkill).map((dir): Skill => {
      const files = hostTree(dir, `/${basename(dir)}`);
      const contents = files.map((file) => [
        file.path,
        file.type === "file" ? sha256(readFileSync(join(dir, "..", file.path))) : "",
      ]);
      return { name: basename(dir), source, digest: `sha256:${sha256(JSON.stringify(contents))}`, files };
    });
  });
  return [...new Map(skills.map((skill) => [skill.name, skill])).values()];
}
