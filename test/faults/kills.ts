// Kills the runner 100 times.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { dockerHost } from "../support/needs.ts";
import {
  canInjectFaults,
  FLAGS,
  figuresOf,
  finishedIds,
  MIXED_SCORE,
  mixedTasks,
  RESUME,
  SEED,
  watchedProject,
} from "./support.ts";

const KILLS_PER_JOB = 10;

/** A moment is a share of the time that start-up, or the trials, took in an undisturbed run on this machine. */
const moment = fc.record({
  during: fc.constantFrom("startup", "trials", "trials"),
  share: fc.noBias(fc.integer({ min: 0, max: 1000 })).map((n) => n / 1000),
  byResume: fc.boolean(),
});

const trialsBegin = (running) =>
  new Promise((resolve) => {
    running.stderr.on("data", (chunk) => `${chunk}`.includes("Running ") && resolve());
    running.then(resolve);
  });

describe.skipIf(!canInjectFaults).concurrent.each([
  { environment: "native", jobs: [1, 2, 3, 4, 5, 6], available: true },
  { environment: "native", jobs: [7, 8], available: true, verifier: { mode: "snapshot" } },
  { environment: "docker", jobs: [9, 10], available: Boolean(dockerHost) },
])("a runner that is killed on $environment", ({ environment, jobs, available, verifier = {} }) => {
  const run = ["run", "-p", "tasks", "--job-name", "job", "-k", "2", "-n", "3", ...FLAGS[environment]];
  const undisturbed = {};
  function newProject() {
    const p = watchedProject(environment);
    mixedTasks(p);
    p.write({ "harbor.config.json": { verifier } });
    return p;
  }

  beforeAll(async () => {
    if (!available) return;
    await using p = newProject();
    const [startedAt, running] = [Date.now(), p.harbor(run)];
    await trialsBegin(running);
    undisturbed.startup = Date.now() - startedAt;
    const { exitCode, stderr } = await running;
    expect(exitCode, stderr).toBe(0);
    // A life does a sixth of the job on average, so that most kills find it unfinished.
    undisturbed.trials = (Date.now() - startedAt - undisturbed.startup) / 3;
    undisturbed.figures = figuresOf(p);
    expect(undisturbed.figures.scores[0]).toMatchObject({ value: MIXED_SCORE, n_graded: 10, n_forfeit: 2 });
  });

  test.skipIf(!available).for(jobs)("loses and leaves nothing (job %i)", { timeout: 600_000 }, async (job) => {
    await using p = newProject();
    let finished = [];
    async function live(byResume, killAfter) {
      const running = p.harbor(byResume && existsSync(p.path("jobs/job/config.json")) ? RESUME : run);
      await Promise.race([killAfter(running), running]);
      running.kill("SIGKILL");
      const { signal, exitCode, stderr } = await running;
      expect(signal ?? exitCode, stderr).toBeOneOf(["SIGKILL", 0]);
      const now = finishedIds(p);
      expect(now).toEqual(expect.arrayContaining(finished));
      finished = now;
      return signal !== undefined;
    }

    for (const { during, share, byResume } of fc.sample(moment, { seed: SEED * 100 + job, numRuns: KILLS_PER_JOB })) {
      const after = (ms) => async (running) => {
        if (during === "trials" && finished.length < undisturbed.figures.results) await trialsBegin(running);
        await sleep(ms);
      };
      // A runner that ends by itself first does not count.
      for (let ms = share * undisturbed[during]; !(await live(byResume, after(ms))); ) ms /= 2;
    }
    expect(await live(true, (running) => running)).toBe(false);

    expect(figuresOf(p)).toEqual(undisturbed.figures);
    const earlier = p.trials().flatMap(({ earlier_attempts }) => earlier_attempts);
    expect(earlier.filter(({ outcome }) => outcome !== "void")).toEqual([]);
    await p.expectNothingLeft();
  });
});
