// A project that can tell whether anything of its runs remains, and a job whose score is known.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { findCgroupParents, removeCgroup } from "../../plugin-sdk/src/kits/namespaces/sandbox/cgroups.ts";
import { hasNamespaces, IMAGES, imageDir, root } from "../support/needs.ts";
import { isRoot } from "../support/ordinary-user.ts";
import { project, reward, rewardIf, until } from "../support/project.ts";

const cgroupParent = findCgroupParents().pids?.dir;
export const canInjectFaults = isRoot && hasNamespaces && Boolean(imageDir && cgroupParent);

export const FLAGS = { native: ["-e", "native", "--ek", `rootfs=${imageDir}/busybox.tar`], docker: ["-e", "docker"] };
/** Set HARBOR_TEST_SEED for other faults, at other moments. */
export const SEED = Number(process.env.HARBOR_TEST_SEED ?? 1);

export const RESUME = ["job", "resume", "-p", "jobs/job"];

const TEMPORARY = /\.(tmp|lock|takeover)$|(^|\/)(\.runner|spool)$|(^|\/)(running|runners|sandboxes|locks)\/./;

const ENGINES_OWN = /\/engine\/(data|exec\/netns\/default) /;

const listing = async (...dirs) =>
  (await execa("find", [...dirs, "-mindepth", "1", "-printf", "%P\\n"], { reject: false, lines: true })).stdout;

/** Its runners start in a cgroup of their own, so that no process or cgroup of theirs can be missed. */
export function watchedProject(environment, extraEnv = {}) {
  const p = project(extraEnv);
  const cgroup = join(cgroupParent, `harbor-test-${randomUUID()}`);
  p.env.TMPDIR = p.path("tmp");
  for (const dir of [cgroup, p.env.TMPDIR]) mkdirSync(dir);
  const entering = ["sh", "-c", 'echo $$ >"$0/cgroup.procs" && exec "$@"', cgroup];
  const cgroups = () =>
    readdirSync(cgroup, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  const processes = () =>
    [".", ...cgroups()]
      .flatMap((name) => readFileSync(join(cgroup, name, "cgroup.procs"), "utf8").split("\n"))
      .filter(Boolean);

  return {
    ...p,
    task: (name, parts) => p.task(name, { image: IMAGES.busybox, ...parts }),
    harbor: (args, { under = [], ...options } = {}) => p.harbor(args, { ...options, under: [...under, ...entering] }),

    /** `view` is the project's folder as the runners saw it. */
    async expectNothingLeft(view = p.dir) {
      await until(() => processes().length === 0, "the runners' processes to end");
      const { job_id } = JSON.parse(readFileSync(join(view, "jobs/job/lock.json"), "utf8"));
      // Listed first, since opening an environment tidies up.
      const files = await listing(join(view, "home"), join(view, "jobs"));
      await using opened = await (await p.library()).openEnvironment(environment);
      const sandboxes = (await opened.leftovers()).filter(({ jobId }) => jobId === job_id);
      expect({
        sandboxes: sandboxes.map(({ description }) => description),
        cgroups: cgroups().filter((name) => name !== "harbor-runner"),
        mounts: readFileSync("/proc/self/mountinfo", "utf8")
          .split("\n")
          .filter((line) => line.includes(p.dir) && !ENGINES_OWN.test(line)),
        files: [...files.filter((path) => TEMPORARY.test(path)), ...readdirSync(p.env.TMPDIR)],
        unfinished: files.filter((path) => /^job\/[^/]+__\w{7}$/.test(path) && !files.includes(`${path}/result.json`)),
      }).toEqual({ sandboxes: [], cgroups: [], mounts: [], files: [], unfinished: [] });
    },

    async [Symbol.asyncDispose]() {
      // Only a test that has failed leaves any.
      if (cgroups().length > 0) await p.harbor(["cache", "clean", "--leftovers", "-e", "native"]);
      p[Symbol.dispose]();
      await removeCgroup(cgroup);
    },
  };
}

export const MIXED_SCORE = 3.5 / 6;

/** Passes, a failure, a forfeit and a part mark, by each way of grading. `pause` runs first in every solution. */
export function mixedTasks(p, { pause = ":", ...common } = {}) {
  const solve = `${pause}; echo done | tee /app/out >/logs/artifacts/out`;
  const solved = rewardIf("grep -q done /app/out");
  const tasks = {
    passes: { solve, test: solved },
    fails: { solve: pause, test: solved },
    forfeits: { solve, test: "true" },
    lingers: { solve: `${solve}; setsid sleep 600 >/dev/null 2>&1 &`, test: reward(0.5) },
    stepped: {
      toml: '[[steps]]\nname = "one"\n[[steps]]\nname = "two"',
      test: solved,
      files: Object.fromEntries(
        ["one", "two"].flatMap((step) => [
          [`steps/${step}/instruction.md`, "Go on."],
          [`steps/${step}/solution/solve.sh`, `#!/bin/sh\n${solve}`],
        ]),
      ),
    },
    apart: {
      solve,
      test: rewardIf("grep -q done /logs/artifacts/out"),
      toml: '[verifier]\nenvironment_mode = "separate"',
    },
  };
  for (const [name, parts] of Object.entries(tasks)) p.task(name, { ...common, ...parts });
}

/** All that a job's figures say, without its ids and times. */
export function figuresOf(p, view = p.dir) {
  const { scores, n_outcomes, n_total_trials } = JSON.parse(readFileSync(join(view, "jobs/job/result.json"), "utf8"));
  const names = readdirSync(join(view, "jobs/job")).filter((name) =>
    existsSync(join(view, "jobs/job", name, "result.json")),
  );
  return { scores: scores.map(({ notes: _, ...score }) => score), n_outcomes, n_total_trials, results: names.length };
}

/** The ids of the trials that count, which no later run may change. */
export const finishedIds = (p, job = undefined) =>
  p.trials(job).flatMap(({ outcome, id }) => (outcome === "void" ? [] : id));

/** An engine for one test to ill-treat. `under` runs it in the test's mounts. */
export async function ownEngine(dir, under = []) {
  const netns = `harbor-test-${randomUUID().slice(0, 8)}`;
  const env = { HARBOR_TEST_ENGINE_DIR: dir, HARBOR_TEST_ENGINE_NETNS: netns };
  const [program, ...args] = [...under, `${root}test/engine/docker`];
  const up = () => execa(program, [...args, "up", "--busybox-only"], { env });
  const down = () => execa(program, [...args, "down"], { env });
  await up();
  return {
    host: `unix://${dir}/docker.sock`,
    netns: `/run/netns/${netns}`,
    dir,
    up,
    down,
    [Symbol.asyncDispose]: down,
  };
}
