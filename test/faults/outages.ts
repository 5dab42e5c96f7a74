// The engine, the image registry and the model provider fail in the middle of a job.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dockerHost, imageDir, root } from "../support/needs.ts";
import { rewardIf, until } from "../support/project.ts";
import { startProvider } from "../support/provider.ts";
import {
  canInjectFaults,
  FLAGS,
  figuresOf,
  finishedIds,
  MIXED_SCORE,
  mixedTasks,
  ownEngine,
  RESUME,
  SEED,
  watchedProject,
} from "./support.ts";

const RUN = ["run", "-p", "tasks", "--job-name", "job"];
const QUICK_RETRIES = { "harbor.config.json": { retry: { min_wait_sec: 0.1 } } };

/** Resumes a job once its faults are over, and checks what must hold after any of them. */
async function expectRecovery(p, score, options = {}) {
  const finished = finishedIds(p);
  const { exitCode, stderr } = await p.harbor(RESUME, options);
  expect(exitCode, stderr).toBe(0);
  expect(finishedIds(p)).toEqual(expect.arrayContaining(finished));
  const figures = figuresOf(p);
  const failures = p.trials().map(({ exception_info }) => exception_info?.exception_message);
  expect(figures.scores[0], failures.join("\n")).toMatchObject({ ...score, n_void: 0 });
  expect(figures.results).toBe(figures.n_total_trials);
  await p.expectNothingLeft();
}

/** Asks the model for three commands in turn, and runs each. */
const ASKING_AGENT = `export default { agents: { asker: { create: () => ({
  version: "1",
  capabilities: { protocols: ["anthropic_messages"] },
  async run({ model, sandbox, signal }) {
    for (const turn of [1, 2, 3]) {
      const { text } = await model.ask({ messages: [{ role: "user", text: "Turn " + turn }], signal });
      await sandbox.exec({ argv: ["sh", "-c", text] });
    }
  },
}) } } };`;

function modelJob(p, provider, toml = "") {
  p.task("passes", { toml, test: rewardIf('[ "$(cat /app/out)" = "$(seq 3)" ]') });
  p.task("fails", { toml, test: rewardIf("[ -e /app/other ]") });
  const model_options = { max_retries: 1 };
  const agent = { name: "asker", model_name: "anthropic/m", base_url: provider.url, model_options };
  const config = { ...QUICK_RETRIES["harbor.config.json"], plugins: ["./asker.js"], agents: [agent] };
  p.write({ "asker.js": ASKING_AGENT, "harbor.config.json": config });
}

const answerTo = ({ body }) => ({ text: `echo ${/Turn (\d)/.exec(JSON.stringify(body))?.[1]} >>/app/out` });

describe.skipIf(!canInjectFaults).concurrent("a job recovers", { timeout: 300_000 }, () => {
  test("from a provider that fails, stalls and cuts its streams, and pays for all of it", async () => {
    const headers = { "retry-after": "0" };
    const FAULTS = [
      ...[429, 500, 529].map((status) => () => ({ status, headers })),
      () => ({ breakOff: "" }),
      () => ({ breakOff: 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error"}}\n\n' }),
      () => ({ until: sleep(300), breakOff: "" }),
      () => Promise.reject(new Error("The connection is dropped.")),
    ];
    // Single faults, and then an outage. Between the two lie faults that cannot be told from a request's own doing.
    const scattered = fc.sample(fc.shuffledSubarray(FAULTS, { minLength: FAULTS.length }), {
      seed: SEED,
      numRuns: 1,
    })[0];
    let [calls, isDown] = [0, false];
    async function respond(request) {
      const fault = isDown ? FAULTS[calls++ % FAULTS.length] : calls++ % 2 === 1 && scattered.shift();
      isDown ||= calls === 20;
      return { ...answerTo(request), ...(fault && (await fault())) };
    }
    await using provider = await startProvider({
      respond: (request) => (calls < 0 ? answerTo(request) : respond(request)),
    });
    await using p = watchedProject("native", { ANTHROPIC_API_KEY: "sk-dummy-0123456789" });
    modelJob(p, provider);

    const { stderr } = await p.harbor([...RUN, ...FLAGS.native, "-k", "3", "-n", "1", "-r", "0"]);
    expect(
      p.trials().filter(({ outcome }) => outcome === "void"),
      stderr,
    ).toHaveLength(2);
    calls = -1;
    await expectRecovery(p, { value: 0.5, n_graded: 6 });
    expect(p.json("jobs/job/result.json").stats.n_input_tokens).toBe(provider.totals.inputTokens);
  });

  test("from a provider that falls silent halfway through its replies until the agent's time is up", async () => {
    let until = new Promise(() => {});
    await using provider = await startProvider({ respond: (request) => ({ ...answerTo(request), until }) });
    await using p = watchedProject("native", { ANTHROPIC_API_KEY: "sk-dummy-0123456789" });
    modelJob(p, provider, "[agent]\ntimeout_sec = 34");

    await p.harbor([...RUN, ...FLAGS.native, "-r", "0"]);
    expect(p.trials().map(({ exception_info }) => exception_info.exception_type)).toEqual(
      Array(2).fill("ApiResponseStalledError"),
    );
    until = undefined;
    await expectRecovery(p, { value: 0.5, n_graded: 2 });
  });

  test.skipIf(!dockerHost)("from an engine that is restarted, and from one that is killed", async () => {
    await using p = watchedProject("docker");
    await using engine = await ownEngine(p.path("engine"));
    p.env.DOCKER_HOST = engine.host;
    mixedTasks(p, { pause: "sleep 0.2" });
    p.write(QUICK_RETRIES);
    const delays = fc.sample(fc.noBias(fc.nat(500)), { seed: SEED, numRuns: 2 });

    for (const signal of ["SIGTERM", "SIGKILL"]) {
      const before = finishedIds(p).length;
      const running = p.harbor([...RUN, ...FLAGS.docker, "-k", "4", "-n", "3"]);
      await until(() => finishedIds(p).length > before);
      await sleep(delays.pop());
      const pid = Number(readFileSync(p.path("engine/engine.pid"), "utf8"));
      process.kill(pid, signal);
      await until(() => !existsSync(`/proc/${pid}/exe`));
      // The first time it stays away until the job gives up, and the second it is back at once.
      if (signal === "SIGTERM") await running;
      await engine.up();
      const { exitCode, stderr } = await running;
      expect(exitCode, stderr).toBeOneOf([0, 3]);
    }
    const attempts = p.trials().flatMap((trial) => [trial, ...trial.earlier_attempts]);
    expect(attempts.filter(({ outcome }) => outcome === "void").length).toBeGreaterThan(1);
    await expectRecovery(p, { value: MIXED_SCORE, n_graded: 20, n_forfeit: 4 });
  });

  test.for(dockerHost ? ["native", "docker"] : ["native"])(
    "from a registry that fails, stalls and cuts its streams (%s)",
    async (environment) => {
      await using p = watchedProject(environment);
      await using engine = environment === "docker" ? await ownEngine(p.path("engine")) : undefined;
      p.env.DOCKER_HOST = engine?.host ?? `unix://${p.path("no-engine.sock")}`;
      const faults = ["manifest:503", "manifest:cut", "layer:stall", "layer:cut"];
      const [program, ...args] = [...(engine ? ["nsenter", `--net=${engine.netns}`] : []), process.execPath];
      const registry = execa(program, [
        ...args,
        `${root}test/faults/registry.mjs`,
        `${imageDir}/busybox.tar`,
        ...faults,
      ]);
      try {
        const image = `127.0.0.1:${Number(await once(registry.stdout, "data"))}/image:1`;
        mixedTasks(p, { image, environment: "build_timeout_sec = 12" });
        p.write(QUICK_RETRIES);
        const { exitCode, stderr } = await p.harbor([...RUN, "-e", environment, "-n", "2", "-r", "0"]);
        expect(exitCode, stderr).toBeOneOf([0, 3]);
        expect(p.trials().filter(({ outcome }) => outcome === "void").length).toBeGreaterThan(0);
        await expectRecovery(p, { value: MIXED_SCORE, n_graded: 5, n_forfeit: 1 });
      } finally {
        registry.stdin.end();
      }
      expect((await registry).stdout.split("\n").slice(1)).toEqual(faults);
    },
  );
});
