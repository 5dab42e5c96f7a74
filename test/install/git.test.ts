// Installing from git leans on how npm prepares a clone, which has changed between its versions.
import { cpSync, existsSync } from "node:fs";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exhaustive, hasNamespaces, root } from "../support/needs.ts";
import { NATIVE } from "../support/project.ts";
import { outsider } from "./support.ts";

describe.skipIf(!hasNamespaces)("with user namespaces", () => {
  const maintainer = outsider();
  afterAll(() => maintainer[Symbol.dispose]());

  // The working tree rather than the last commit, so that this tests what is about to be committed.
  beforeAll(async () => {
    const { stdout } = await execa({ cwd: root })`git ls-files -z --cached --others --exclude-standard`;
    for (const file of stdout.split("\0").filter((file) => file && existsSync(root + file)))
      cpSync(root + file, maintainer.path("harbor", file), { verbatimSymlinks: true });
    const git = maintainer.inFolder("harbor");
    await git`git init`;
    await git`git add .`;
    await git`git -c user.name=Test -c user.email=test@localhost commit -m All`;
  });

  test.each([
    ["globally", ["--global", "--prefix", "prefix"]],
    ...(exhaustive ? [["into a project", ["--prefix", "app"]]] : []),
  ])("Harbor installs from git %s, and runs a job", { timeout: 600_000 }, async (_, where) => {
    using user = outsider();
    await user.sh`npm install ${where} ${`git+file://${maintainer.path("harbor")}`}`;
    await user.sh`harbor run -p tasks --job-name job ${NATIVE}`;
    expect(user.trials()).toMatchObject([{ verifier_result: { rewards: { reward: 1 } } }]);
  });
});
