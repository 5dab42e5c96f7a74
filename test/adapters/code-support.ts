// Grades many submissions in one job: each case is a task whose oracle writes the submission.
import { chmodSync } from "node:fs";
import { execa } from "execa";
import { expect } from "vitest";
import { buildTask, slug, writeFileCommand } from "../../plugin-sdk/src/kits/adapters/index.ts";
import { IMAGES } from "../support/needs.ts";
import { bin, NATIVE, project } from "../support/project.ts";

export const filesOf = (spec) => buildTask(spec, { name: "t", org: "t", authors: [], image: IMAGES.debian }).files;

/** The tasks that a plugin's adapter makes of a source, which is a path or a set of files. */
export async function generate(plugin, source, split) {
  using user = project();
  if (typeof source !== "string") user.write(source);
  const adapter = await Object.values(plugin.adapters)[0].create({}, {});
  const request = { split, image: IMAGES.debian, signal: AbortSignal.timeout(60_000) };
  const tasks = {};
  for await (const task of adapter.generate({ ...request, source: typeof source === "string" ? source : user.dir }))
    tasks[task.id] = task.files;
  return tasks;
}

/** The same task, with an oracle that writes these files instead. */
export const submitting = (task, files = {}) => ({
  ...task,
  "solution/solve.sh": `#!/bin/sh\n${Object.entries(files)
    .map(([path, text]) => writeFileCommand(`/app/${path}`, text))
    .join("")}`,
});

/** Expects each task of `pass` to score 1 and each of `fail` to score 0, and gives what each grader printed. */
export async function expectVerdicts({ pass = {}, fail = {} }, { flags = NATIVE, wrapper = [] } = {}) {
  using user = project();
  chmodSync(user.dir, 0o777);
  const all = Object.entries({ ...pass, ...fail });
  for (const [name, files] of all) {
    const toml = files["task.toml"].replace(/^name = ".*\/.*"$/m, `name = "t/${slug(name)}"`);
    for (const [path, text] of Object.entries({ ...files, "task.toml": toml }))
      user.write({ [`tasks/${slug(name)}/${path}`]: text });
  }
  const [program, ...args] = [...wrapper, process.execPath, bin, "run", "-p", "tasks", "--job-name", "job", ...flags];
  await execa(program, args, { cwd: user.dir, env: user.env, extendEnv: false });
  const trials = all.map(([name]) => [name, user.trials().find(({ task_name }) => task_name === `t/${slug(name)}`)]);
  const printed = Object.fromEntries(trials.map(([name, trial]) => [name, trial.read("verifier/test-stdout.txt")]));
  for (const [name, trial] of trials)
    expect.soft(trial.verifier_result?.rewards.reward, `${name}: ${printed[name]}`).toBe(name in pass ? 1 : 0);
  return printed;
}

export const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));
