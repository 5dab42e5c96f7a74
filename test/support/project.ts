// A throw-away user's project, driven through the built CLI and library as a user would.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { dockerHost, hasNamespaces, IMAGES, root } from "./needs.ts";

export const bin = `${root}bin/harbor.js`;
export const library = () => import(`${root}dist/library.js`);

/** Both first sandboxes, each with the flags that choose it, for `describe.each`. */
export const SANDBOXES = [
  { name: "native", flags: ["-e", "native", "--ek", "rootfs=host"], available: hasNamespaces },
  { name: "docker", flags: ["-e", "docker"], available: Boolean(dockerHost) },
];
export const NATIVE = SANDBOXES[0].flags;
export const DOCKER = SANDBOXES[1].flags;

/** An environment with no sandbox at all, for tests of the kernel's own logic. See the file for its options. */
export const SIMULATED_PLUGIN = `${root}test/support/simulated.ts`;

export const reward = (value) => `echo ${value} > /logs/verifier/reward.txt`;
export const rewardIf = (condition) => `if ${condition}; then ${reward(1)}; else ${reward(0)}; fi`;

export async function until(condition, what = String(condition)) {
  for (const giveUpAt = Date.now() + 90_000; Date.now() < giveUpAt; await sleep(25)) if (await condition()) return;
  throw new Error(`Gave up waiting for: ${what}`);
}

export function project(extraEnv = {}) {
  const dir = mkdtempSync(join(tmpdir(), "harbor-e2e-"));
  const path = (...parts) => join(dir, ...parts);
  const env = {
    PATH: process.env.PATH,
    HOME: path("home"),
    HARBOR_HOME: path("home", ".harbor"),
    // Never the machine's own engine.
    DOCKER_HOST: dockerHost ?? `unix://${path("no-engine.sock")}`,
    ...extraEnv,
  };
  const json = (...parts) => JSON.parse(readFileSync(path(...parts), "utf8"));

  function write(files) {
    for (const [name, content] of Object.entries(files)) {
      if (content === undefined) continue;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(
        path(name),
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
    }
  }

  /** `toml` goes before the `[environment]` table and `environment` inside it. */
  function task(
    name,
    { solve = "true", test = reward(1), toml = "", environment = "", image = IMAGES.debian, files = {} } = {},
  ) {
    const all = {
      "task.toml": `${toml}\n[environment]\n${image ? `docker_image = "${image}"\n` : ""}network_mode = "no-network"\nworkdir = "/app"\n${environment}\n`,
      "instruction.md": "Do it.\n",
      "solution/solve.sh": `#!/bin/sh\n${solve}\n`,
      "tests/test.sh": `#!/bin/sh\n${test}\n`,
      ...files,
    };
    write(Object.fromEntries(Object.entries(all).map(([file, content]) => [join("tasks", name, file), content])));
    return join("tasks", name);
  }

  /** `under` is a command that runs the rest of its arguments, such as in a namespace or as another user. */
  const harbor = (args, { under = [], ...options } = {}) =>
    execa(
      under[0] ?? process.execPath,
      [...under.slice(1), ...(under[0] ? [process.execPath] : []), "--", bin, ...args],
      {
        cwd: dir,
        extendEnv: false,
        reject: false,
        stdin: "ignore",
        ...options,
        env: { ...env, ...options.env },
      },
    );

  /** The finished trials of a job, by task name, each with a way to read its files. */
  function trials(job = "jobs/job") {
    return (existsSync(path(job)) ? readdirSync(path(job)) : []).sort().flatMap((name) => {
      try {
        const read = (file, encoding = "utf8") => readFileSync(path(job, name, file), encoding);
        return { ...json(job, name, "result.json"), dir: path(job, name), read };
      } catch (error) {
        // Not asked beforehand, since a running job may set the result aside for a retry in between.
        if (["ENOENT", "ENOTDIR"].includes(error.code)) return [];
        throw error;
      }
    });
  }

  /** Runs `tasks/` as the job `jobs/job`. */
  async function run(args = [], options = {}) {
    const source = args.includes("-p") || args.includes("-c") ? [] : ["-p", "tasks"];
    const ran = await harbor(["run", ...source, "--job-name", "job", ...args], options);
    if (!existsSync(path("jobs/job/result.json"))) return { ...ran, trials: [] };
    const all = trials();
    return { ...ran, job: json("jobs/job/result.json"), trials: all, trial: all[0] };
  }

  return {
    dir,
    env,
    path,
    json,
    write,
    task,
    harbor,
    run,
    trials,
    /** Every file under a folder, as absolute paths. */
    filesIn: (folder) =>
      readdirSync(path(folder), { recursive: true })
        .map((name) => path(folder, name))
        .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile()),
    async library(options = {}) {
      const warnings = [];
      const log = { debug() {}, info() {}, warn: (message) => warnings.push(message) };
      return Object.assign((await library()).createHarbor({ cwd: dir, env, log, ...options }), { warnings });
    },
    [Symbol.dispose]: () => rmSync(dir, { recursive: true, force: true }),
  };
}
