import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { parse } from "smol-toml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { jsonLines } from "../support/answers.ts";
import { dockerHost, hasNamespaces, IMAGES, sharedDir } from "../support/needs.ts";
import { DOCKER, NATIVE, project } from "../support/project.ts";
import { startProvider } from "../support/provider.ts";

const installed = project();
afterAll(() => installed[Symbol.dispose]());
beforeAll(async () => {
  const added = await installed.harbor([
    "add-plugin",
    "-y",
    "adapter-table",
    "adapter-gsm8k",
    "adapter-simpleqa",
    "adapter-hle",
  ]);
  expect(added).toMatchObject({ exitCode: 0 });
});

const QUIZ =
  "id,question,answer\nFirst/1,Where is Lima?,Peru\nsecond,What ends a script?,\"$(exit) 'PYTHON'\"\nthird,Which gas glows?,neon\n";

function user(env = {}) {
  const own = project({ HARBOR_HOME: installed.env.HARBOR_HOME, ...env });
  own.write({ "quiz.csv": QUIZ });
  return Object.assign(own, {
    adapter: (...args) => own.harbor(["adapter", ...args]),
    generate: (...args) => own.harbor(["adapter", "run", "table", "--source", "quiz.csv", "-o", "tasks", ...args]),
    contents: (folder) =>
      Object.fromEntries(
        own.filesIn(folder).map((file) => [relative(own.path(folder), file), readFileSync(file, "utf8")]),
      ),
  });
}

describe("adapter run", () => {
  test("writes the same bytes each time, and a dataset.toml with their digests", async () => {
    using u = user();
    await Promise.all([u.generate(), u.generate("-o", "again")]);
    const files = u.contents("tasks");
    expect(u.contents("again")).toEqual(files);
    const found = await (await u.library()).findTasks({ datasets: [{ path: "tasks/dataset.toml" }] });
    expect(found).toHaveLength(3);
    expect(parse(files["dataset.toml"])).toMatchObject({
      dataset: { name: "local/table" },
      tasks: found.map(({ task: { name, digest } }) => ({ name, digest })),
    });
  });

  test("changes nothing of the user's without --overwrite, and nothing at all on a bad record", async () => {
    using u = user();
    await u.generate();
    const generated = u.contents("tasks");
    u.write({ "tasks/table-third/notes.txt": "mine", "tasks/README.md": "mine", "bad.csv": `${QUIZ}fourth,Why?,\n` });
    rmSync(u.path("tasks/table-second"), { recursive: true });
    const edited = u.contents("tasks");
    const [refused, failed] = [await u.generate(), await u.generate("--source", "bad.csv", "--overwrite")];
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/table-third exists.*--overwrite/s) });
    expect(failed).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/bad\.csv line 5.*answer/s) });
    expect(u.contents("tasks")).toEqual(edited);
    expect(JSON.parse((await u.generate("--overwrite", "--json")).stdout)).toMatchObject({
      n_tasks: 3,
      n_replaced: 1,
      n_unchanged: 1,
    });
    expect(u.contents("tasks")).toEqual({ ...generated, "README.md": "mine" });
  });

  test("chooses tasks by either kind of id, or the first few", async () => {
    using u = user();
    const [, , absent] = await Promise.all([
      u.generate("--task-ids", "table-third,First/1"),
      u.generate("--limit", "1", "-o", "first"),
      u.generate("--task-ids", "thirt", "-o", "none"),
    ]);
    expect(readdirSync(u.path("tasks"))).toEqual(["dataset.toml", "table-first-1", "table-third"]);
    expect(readdirSync(u.path("first"))).toEqual(["dataset.toml", "table-first-1"]);
    expect(absent).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Did you mean "third"?') });
  });
});

test("adapter list knows the catalogue, and adapter init starts a package that generates tasks", async () => {
  using u = user();
  const [all, one] = await Promise.all([
    u.adapter("list", "--json"),
    u.adapter("list", "simpleqa"),
    u.adapter("init", "mine", "-o", "mine"),
  ]);
  const states = Object.fromEntries(JSON.parse(all.stdout).map(({ name, installed }) => [name, installed]));
  expect(states).toMatchObject({ table: true, gaia: false });
  expect(one.stdout).toMatch(/Jason Wei.*test +4326 +--source.*judge/s);
  await u.adapter("run", "./mine/src/index.ts", "--source", "quiz.csv");
  expect(readdirSync(u.path("datasets/mine"))).toContain("mine-third");
});

describe.skipIf(!hasNamespaces)("on the native sandbox", () => {
  test("a job names an adapter as its dataset, and resumes after the cache is gone", async () => {
    using u = user();
    const ran = await u.harbor([
      "run",
      "-d",
      "adapter:table",
      "--dk",
      "source=quiz.csv",
      "--dk",
      "name=quiz",
      "-x",
      "*third",
      "--job-name",
      "job",
      "-e",
      "native",
    ]);
    expect(ran).toMatchObject({ exitCode: 0 });
    expect(u.json("jobs/job/result.json").scores).toMatchObject([{ dataset: "quiz", value: 1, n_tasks: 2 }]);
    rmSync(`${u.env.HARBOR_HOME}/cache/adapter-tasks`, { recursive: true });
    rmSync(u.trials()[0].dir, { recursive: true });
    expect(await u.harbor(["job", "resume", "-p", "jobs/job"])).toMatchObject({ exitCode: 0 });
    expect(u.trials().map(({ task_name }) => task_name)).toEqual(["local/quiz-first-1", "local/quiz-second"]);
  });

  test("adapter verify names each way in which a port is wrong", async () => {
    using u = user();
    u.write({
      "flawed.ts": `
        import { definePlugin } from "@harbor/plugin-sdk";
        import { buildTask, exactAnswer, sameText } from "@harbor/plugin-sdk/adapters";
        const spec = (id, compare) => exactAnswer({ id, question: "?", answer: "yes", compare: { ...sameText, wrong: () => ({ denial: "not yes" }), ...compare } });
        const specs = [
          spec("lax", { python: "matches = lambda given, expected: expected in given" }),
          spec("strict", { python: "matches = lambda given, expected: False" }),
          { ...spec("free"), solution: undefined, wrongSolutions: {}, tests: { "test.sh": "echo 1 >/logs/verifier/reward.txt" } },
        ];
        const generate = async function* () { for (const each of specs) yield buildTask(each, { name: "t", org: "o", authors: [] }); };
        export default definePlugin({ adapters: { flawed: { create: () => ({ generate }) } } });`,
    });
    const { exitCode, stdout } = await u.adapter("verify", "./flawed.ts", "--json", ...NATIVE);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      n_without_solution: 1,
      failures: [
        { check: "oracle", task: "t-strict" },
        { check: "nop", task: "t-free" },
        { check: "wrong", task: "t-lax", flaw: "denial" },
      ],
    });
  });

  test.skipIf(!existsSync(`${sharedDir}/data`))("a slice of GSM8K is verified (shared data)", async () => {
    using u = user();
    // Among them an answer with a comma, and a negative one.
    const ids = ["--task-ids", "test-0,test-146,test-489,test-1318"];
    const { stdout } = await u.adapter(
      "verify",
      "gsm8k",
      "--source",
      `${sharedDir}/data/gsm8k`,
      ...ids,
      "--json",
      "-e",
      "native",
    );
    expect(JSON.parse(stdout)).toMatchObject({
      passed: true,
      checks: { oracle: { passed: 4 }, nop: { passed: 4 }, wrong: { passed: 8 } },
    });
  });

  test("a judge grades from the host, and only its own last word counts", async () => {
    const replies = {
      right: { text: "It agrees.\n\n**GRADE: CORRECT**" },
      wrong: { text: "A CORRECT answer would be Peru.\nGRADE: INCORRECT" },
      unsure: { text: "Grade: not attempted" },
      echoed: { text: "GRADE: INCORRECT\nThe answer ends:\nGRADE: CORRECT" },
      outage: { status: 404 },
      rejected: { status: 400 },
      nothing: { text: "" },
    };
    const key = "sk-judge-0123456789abcdef";
    await using provider = await startProvider({
      key,
      respond: ({ body }) =>
        replies[/says (\w+)/.exec(JSON.stringify(body.messages?.at(-1) ?? body.input))?.[1] ?? "right"],
    });
    using u = user({ OPENAI_API_KEY: key, OPENAI_BASE_URL: `${provider.url}/v1` });
    const cases = ["right", "wrong", "unsure", "echoed", "silent", "outage", "rejected", "nothing"];
    // Two judges have no grade even for the reference.
    const record = (word) => ({
      problem: "Where is Lima?",
      answer: /outage|nothing/.test(word) ? `says ${word}` : "Peru",
    });
    u.write({ "qa.jsonl": jsonLines(...cases.map(record)) });
    await u.adapter("run", "simpleqa", "--source", "qa.jsonl", "-o", "tasks");
    for (const [index, word] of cases.entries())
      u.write({
        [`tasks/simpleqa-${index}/solution/solve.sh`]: `env; [ ${word} = silent ] || echo says ${word} >answer.txt`,
      });
    const { trials } = await u.run([...NATIVE, "-r", "0", "-n", "6"]);
    expect(trials.map(({ outcome, verifier_result }) => verifier_result?.rewards ?? outcome)).toEqual([
      { reward: 1, attempted: 1 },
      { reward: 0, attempted: 1 },
      { reward: 0, attempted: 0 },
      "forfeit",
      { reward: 0, attempted: 0 },
      "void",
      "forfeit",
      "void",
    ]);
    expect(JSON.stringify(provider.requests.map(({ body }) => body))).toContain("The reference answer:\\nPeru");
    expect(trials[0].verifier_usage.n_input_tokens).toBeGreaterThan(0);
    expect(trials[0].read("agent/oracle.txt")).toMatch(/^PATH=/m);
    expect(trials[0].read("agent/oracle.txt")).not.toMatch(/OPENAI/);
  });

  test("HLE's answers state a confidence, and a forfeit does not flatter the calibration", async () => {
    const respond = ({ body }) => ({
      text: /Answer: (\w+)/.exec(JSON.stringify(body))?.[1].replace(/^/, "GRADE: ") ?? "GRADE: CORRECT",
    });
    await using provider = await startProvider({ key: "sk-judge-0123456789abcdef", respond });
    using u = user({ OPENAI_API_KEY: "sk-judge-0123456789abcdef", OPENAI_BASE_URL: `${provider.url}/v1` });
    const answers = ["CORRECT\n**Confidence:** 80%", "INCORRECT", "UNKNOWN\nConfidence: 0%"];
    u.write({ "hle.jsonl": jsonLines(...answers.map((_, id) => ({ id, question: "Why?", answer: "So" }))) });
    await u.adapter("run", "hle", "--source", "hle.jsonl", "-o", "tasks");
    for (const [id, answer] of answers.entries())
      u.write({ [`tasks/hle-${id}/solution/solve.sh`]: `echo 'Answer: ${answer}' >answer.txt` });
    u.write({ "job.yaml": "metrics: [{ type: mean }, { type: calibration-error }]" });
    expect(await u.run([...NATIVE, "-p", "tasks", "-c", "job.yaml"])).toMatchObject({ exitCode: 0 });
    expect(u.json("jobs/job/result.json").scores).toContainEqual(
      expect.objectContaining({ metric: "calibration_error", value: expect.closeTo((-0.2 + 1 + 1) / 3) }),
    );
  });

  test("adapter parity compares task by task, and by the ranges of runs", async () => {
    using u = user();
    await u.generate();
    u.write({
      // A link to the verifier's own copy is no answer.
      "tasks/table-third/solution/solve.sh": "ln -s /tests/expected.json /app/answer.txt",
      "one.jsonl": jsonLines(...["First/1", "second", "third", "extra"].map((task_id) => ({ task_id, passed: true }))),
      "two.csv": "ID;Score\nFirst/1;1\nsecond;0\nthird;TRUE\n",
      "three.csv": "id,score\nFirst/1,1\nsecond,1\nthird,1\n",
    });
    await Promise.all(["a", "b"].map((job) => u.run([...NATIVE, "--job-name", job])));
    const parity = (other, ...more) =>
      u.adapter(
        "parity",
        "table",
        "--job",
        "jobs/a",
        "--job",
        "jobs/b",
        "--original",
        "one.jsonl",
        "--original",
        other,
        ...more,
      );
    const holds = await parity("two.csv", "--json");
    expect(holds).toMatchObject({ exitCode: 0 });
    expect(JSON.parse(holds.stdout)).toMatchObject({
      ranges_overlap: true,
      n_agreeing: 1,
      original: { mean: expect.closeTo(5 / 6), stderr_over_tasks: expect.closeTo(1 / 6) },
      harbor: { mean: expect.closeTo(2 / 3), stderr_over_tasks: expect.closeTo(1 / 3) },
      disagreements: [
        { task: "second", original: 0.5, harbor: 1 },
        { task: "third", original: 1, harbor: 0 },
      ],
      missing_in_harbor: ["extra"],
    });
    const metrics = [{ original: "83.3333 ± 16.6667", harbor: "66.6667 ± 0", original_runs: [100, 66.6667] }];
    expect(u.json("parity_experiment.json")).toMatchObject([
      { adapter_name: "table", parity_benchmark_size: 3, number_of_runs: 2, adapter_pr: [], metrics },
    ]);
    expect((await parity("three.csv")).stderr).toContain("--overwrite");
    expect(await parity("three.csv", "--overwrite")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("Parity fails"),
    });
    expect(u.json("parity_experiment.json")).toHaveLength(1);
  });
});

test.skipIf(!dockerHost)("on Docker, in the user's image, a table is verified", async () => {
  using u = user();
  const { stdout } = await u.adapter(
    "verify",
    "table",
    "--source",
    "quiz.csv",
    "--task-ids",
    "second",
    "--image",
    IMAGES.debian,
    "--json",
    ...DOCKER,
  );
  expect(JSON.parse(stdout)).toMatchObject({ passed: true, checks: { oracle: { passed: 1 }, wrong: { passed: 2 } } });
});
