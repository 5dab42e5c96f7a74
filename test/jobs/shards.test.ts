import { cpSync, readdirSync, renameSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shardOf } from "../../plugin-sdk/src/kits/jobs/index.ts";
import { project } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

const TASKS = {
  a: { reward: 1, usage: "priced" },
  b: { reward: 0 },
  c: { reward: "none" },
  d: { reward: { reward: 0.5, style: 1 } },
  e: { image: "missing" },
};
const AGENTS = [{ name: "simulated", kwargs: { z: 1 } }, { name: "simulated" }];
const METRICS = [{ type: "mean" }, { type: "bootstrap" }, { type: "max" }];

/** All of a result that does not depend on the clock or on the random part of a trial's name. */
function comparable({ id, started_at, updated_at, finished_at, ...rest }) {
  const sorted = (_key, value) => (Array.isArray(value) && typeof value[0] === "string" ? [...value].sort() : value);
  return JSON.parse(JSON.stringify(rest).replace(/(?<="[a-e])__\w{7}"/g, '"'), sorted);
}

const shard = (p, part, flags = []) => p.harbor(["run", "--shard", part, ...flags]);
const merge = async (p, ...folders) => {
  const ran = await p.harbor(["job", "merge", "jobs/job", ...folders, "--json"]);
  return { ...ran, result: ran.stdout && JSON.parse(ran.stdout) };
};

test("shards hold every trial once, differ in size by at most one, and do not depend on the trials' order", () => {
  const keys = fc.array(fc.string({ maxLength: 1 }), { maxLength: 60 });
  const property = fc.property(keys, fc.integer({ min: 1, max: 9 }), (trials, count) => {
    const split = (all) => Array.from({ length: count }, (_, n) => shardOf(all, `${n + 1}/${count}`, String).sort());
    const shards = split(trials);
    expect(shards.flat().sort()).toEqual([...trials].sort());
    const sizes = shards.map(({ length }) => length);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    expect(split([...trials].reverse())).toEqual(shards);
  });
  fc.assert(property, { seed: 7 });
});

test("shards that start at once merge into the unsharded result, and again after a void is cured", async () => {
  using p = project();
  simulate(p, TASKS, { n_attempts: 3, agents: AGENTS, metrics: METRICS });
  await Promise.all(["1/3", "2/3", "3/3"].map((part) => shard(p, part)));
  await p.harbor(["run", "--job-name", "whole"]);
  const merged = await merge(p);
  expect(merged.exitCode, merged.stderr).toBe(0);
  expect(merged.result.n_outcomes).toEqual({ graded: 18, forfeit: 6, void: 6, ungraded: 0 });
  expect(comparable(p.json("jobs/job/result.json"))).toEqual(comparable(p.json("jobs/whole/result.json")));
  expect(p.json("jobs/job/lock.json").trials).toEqual(p.json("jobs/whole/lock.json").trials);
  expect((await merge(p)).stderr).toContain("Copied 0 trials");

  p.write({ mended: "" });
  await p.harbor(["job", "resume", "-p", "jobs/job/shards/3-of-3"]);
  await p.harbor(["job", "resume", "-p", "jobs/whole"]);
  expect((await merge(p)).result.n_outcomes).toMatchObject({ graded: 24, void: 0 });
  expect(comparable(p.json("jobs/job/result.json"))).toEqual(comparable(p.json("jobs/whole/result.json")));
});

test("a missing shard leaves the job unfinished, and one that comes after a resume is not counted twice", async () => {
  using p = project();
  simulate(p, { a: { reward: 1 }, b: { reward: 0 } }, { n_attempts: 2 });
  expect((await p.harbor(["job", "plan"])).stdout).toContain("Planned 4 trials");
  expect(readdirSync(p.path("jobs/job")).sort()).toEqual(["config.json", "lock.json"]);
  for (const part of ["1/2", "2/2"]) await p.harbor(["job", "resume", "-p", "jobs/job", "--shard", part]);
  renameSync(p.path("jobs/job/shards/2-of-2"), p.path("late"));

  const partial = await merge(p);
  expect(partial).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("missing: 2/2") });
  expect(partial.result).toMatchObject({ finished_at: null, stats: { n_pending_trials: 2 } });
  expect((await p.harbor(["job", "resume", "-p", "late"])).stderr).toContain("Move it back to JOB/shards/2-of-2");

  await p.harbor(["job", "resume", "-p", "jobs/job"]);
  const whole = await merge(p, "late");
  expect(whole.stderr).toContain("Left out 2 trials");
  expect(whole.result.scores[0]).toMatchObject({ value: 0.5, n_graded: 4 });
});

test("machines with no shared disk merge their copies, if they ran the same job on the same images", async () => {
  using here = project();
  using there = project();
  for (const p of [here, there]) simulate(p, { a: { reward: 1 } }, { n_attempts: 2 });
  await shard(here, "1/2");
  const fromThere = async (flags) => {
    for (const p of [here, there]) rmSync(p.path(p === here ? "copy" : "jobs"), { recursive: true, force: true });
    await shard(there, "2/2", flags);
    cpSync(there.path("jobs/job"), here.path("copy"), { recursive: true });
    return merge(here, "copy");
  };
  expect((await fromThere(["--ak", "other=1"])).stderr).toContain("other tasks, agents or settings");
  there.write({ retagged: "" });
  expect((await fromThere([])).stderr).toContain("The image of a was sha256:old");
  expect(here.trials()).toEqual([]);
  rmSync(there.path("retagged"));
  expect((await fromThere([])).result.scores[0]).toMatchObject({ value: 1, n_graded: 2 });
});

test("prefetching pins images, which a shard then insists on, and names what it could not get", async () => {
  using p = project();
  simulate(p, { a: { reward: 1 }, b: { image: "missing" } });
  const failed = await p.harbor(["job", "prefetch"]);
  expect(failed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("b: No such image.") });
  expect(p.json("jobs/job/lock.json").trials.map(({ image }) => image?.digest)).toEqual(["sha256:old", undefined]);
  p.write({ mended: "" });
  expect((await p.harbor(["job", "prefetch", "jobs/job"])).exitCode).toBe(0);
  p.write({ retagged: "" });
  await shard(p, "2/2");
  expect(p.trials("jobs/job/shards/2-of-2")[0].exception_info.exception_type).toBe("ImageChangedError");
});

test("a shard is refused when it would repeat or change the planned job", async () => {
  using p = project();
  simulate(p, { a: { reward: 1 }, b: { reward: 0 } });
  for (const part of ["0/2", "3/2", "two"]) expect((await shard(p, part)).stderr).toContain("from 1 to N");
  expect((await shard(p, "1/2", ["--dry-run"])).exitCode).toBe(0);
  await shard(p, "1/2");
  expect((await shard(p, "1/3")).stderr).toContain("already has the shard 1/2");
  expect((await shard(p, "2/2", ["-k", "2"])).stderr).toContain("other inputs");
  await p.harbor(["run", "--job-name", "whole"]);
  expect((await shard(p, "1/2", ["--job-name", "whole"])).stderr).toContain("shards would repeat");
});
