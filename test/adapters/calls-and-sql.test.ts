import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { runAdapter } from "../../plugin-sdk/src/testing/task-supply.ts";
import { adapterNamed, jsonLines, tasksOf } from "../support/answers.ts";
import { hasNamespaces, hasShared, sharedDir } from "../support/needs.ts";
import { project } from "../support/project.ts";

/** Runs Python beside a task's own grader and oracle. */
function withGrader({ files }, program, input) {
  using u = project();
  u.write({ "grade.py": files["tests/grade.py"], "solve.py": files["solution/solve.py"] });
  const code = `import json, sys\nfrom grade import fault\nfrom solve import solve\ngiven = json.load(sys.stdin)\nprint(json.dumps(${program}))`;
  return JSON.parse(execFileSync("python3", ["-c", code], { cwd: u.dir, input: JSON.stringify(input) }));
}

function bfclData(u, category, properties, ...calls) {
  const functions = [{ name: "m.f", parameters: { properties, required: Object.keys(properties).slice(0, 1) } }];
  u.write({
    [`data/BFCL_v4_${category}.json`]: jsonLines({
      id: category,
      question: [[{ role: "user", content: "Call it. ```" }]],
      function: functions,
    }),
    [`data/possible_answer/BFCL_v4_${category}.json`]: `{"id": "${category}", "ground_truth": [${calls.map((call) => `{"m.f": ${call}}`)}]}`,
  });
}

test("calls are matched by the leaderboard's rules", async () => {
  using u = project();
  const list = (type, item) => ({ type, items: { type: item } });
  bfclData(
    u,
    "simple_python",
    {
      n: { type: "integer" },
      x: { type: "float" },
      s: { type: "string" },
      l: list("array", "float"),
      d: { type: "dict" },
    },
    '{"n": [5], "x": [2.0, ""], "s": ["New York", ""], "l": [[1.0, 2.5], ""], "d": [{"a": [1], "b": ["x", ""]}, ""]}',
  );
  bfclData(u, "simple_java", { n: { type: "long" }, l: list("ArrayList", "String") }, '{"n": [5], "l": [["a"], ""]}');
  bfclData(u, "simple_javascript", { d: { type: "dict" } }, '{"d": [{"a": [true]}]}');
  bfclData(u, "parallel", { n: { type: "integer" } }, '{"n": [1]}', '{"n": [2]}');
  bfclData(u, "irrelevance", {});
  const tasks = await tasksOf("bfcl", u.path("data"));
  const calls = (...list) => `[${list.map((args) => `{"m.f": {${args}}}`)}]`;
  const cases = [
    ["simple_python", calls('"n": 5, "x": 2, "s": "new_york.", "l": [1.0, 2.5], "d": {"a": 1}'), true],
    ["simple_python", '[{"m_f": {"n": 5}}]', true],
    ...['"n": 5.0', '"x": 2.0', '"n": 5, "z": 1', '"n": 5, "l": [2.5, 1.0]', '"n": 5, "d": {"b": "x"}'].map((args) => [
      "simple_python",
      calls(args),
      false,
    ]),
    ["simple_java", calls('"n": "5L", "l": "new ArrayList<>() {{ add(\\"a\\"); }}"'), true],
    ["simple_java", calls('"n": "5"'), false],
    ["simple_java", calls('"n": 5'), false],
    ["simple_javascript", calls('"d": "{a: true}"'), true],
    ["simple_javascript", calls('"d": "{a: false}"'), false],
    ["parallel", calls('"n": 2', '"n": 1'), true],
    ["parallel", calls('"n": 1', '"n": 1'), false],
    ["irrelevance", "[]", true],
    ["irrelevance", calls(""), false],
    ["irrelevance", "{}", false],
  ];
  const input = cases.map(([id, answer]) => [
    id,
    answer,
    tasks.find(({ originalId }) => originalId === id).files["tests/checks.json"],
  ]);
  expect(
    withGrader(
      tasks[0],
      "[[id, answer, not fault(json.loads(checks), json.loads(answer))] for id, answer, checks in given]",
      input,
    ),
  ).toEqual(cases);
});

test.skipIf(!hasShared)(
  "on BFCL the oracle passes, on the mended keys too, and wrong calls never do (shared data)",
  async () => {
    const tasks = await runAdapter({ provider: await adapterNamed("bfcl"), source: `${sharedDir}/data/bfcl` });
    expect(tasks).toHaveLength(1704);
    const program = `[[id, flaw] for id, text in given for checks in [json.loads(text)] for flaw in (None, "count", "name", "value")
  if bool(fault(checks, solve(checks, flaw))) != bool(flaw)]`;
    expect(
      withGrader(
        tasks[0],
        program,
        tasks.map(({ originalId, files }) => [originalId, files["tests/checks.json"]]),
      ),
    ).toEqual([]);
  },
);

test.skipIf(!hasNamespaces)("a BFCL task is sound in a sandbox", async () => {
  using u = project();
  bfclData(u, "irrelevance", {});
  await u.harbor(["add-plugin", "adapter-bfcl"]);
  const { stdout, stderr } = await u.harbor([
    "adapter",
    "verify",
    "bfcl",
    "--source",
    "data",
    "--json",
    "-e",
    "native",
  ]);
  expect(JSON.parse(stdout || "{}"), stderr).toMatchObject({ passed: true, n_tasks: 1 });
});

test.skipIf(!hasNamespaces)(
  "a query is graded by its set of rows, on a clean database and in limited time",
  async () => {
    using u = project();
    const SQL = "SELECT name, age FROM pet WHERE age > 2 AND name != 'it''s $(false)'";
    const write = (query) => `cat >/app/answer.sql <<'END'\n${query}\nEND`;
    const answers = {
      "reordered-and-doubled": [
        1,
        write(`${SQL} UNION ALL ${SQL} AND age IN (SELECT value FROM json_each('[3]')) ORDER BY age DESC;`),
      ],
      "columns-swapped": [0, write(SQL.replace("name, age", "age, name"))],
      "a-row-missing": [0, write(`${SQL} LIMIT 1`)],
      writes: [0, write("DELETE FROM pet WHERE age > 2 RETURNING name, age")],
      endless: [0, write("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n")],
      "emptied-database": [
        0,
        `python3 -c 'import sqlite3; sqlite3.connect("db.sqlite").executescript("DELETE FROM pet")'\n${write("SELECT 1 WHERE 0")}`,
      ],
      oracle: [1],
      "broken-reference": ["void", write(SQL)],
    };
    u.write({
      "bird/dev.json": Object.keys(answers).map((question_id) => ({
        question_id,
        db_id: "pets",
        question: "Who is old?",
        evidence: "Old is over 2.",
        SQL: question_id === "broken-reference" ? "SELECT * FROM cat" : SQL,
      })),
      "bird/dev_databases/pets/database_description/pet.csv": "column,meaning\n",
    });
    const script = "CREATE TABLE pet(name, age); INSERT INTO pet VALUES ('a', 1), ('b', 3), ('c', 4)";
    execFileSync("python3", ["-c", `import sqlite3; sqlite3.connect("pets.sqlite").executescript("${script}")`], {
      cwd: u.path("bird/dev_databases/pets"),
    });
    await u.harbor(["add-plugin", "adapter-bird"]);
    const made = await u.harbor(["adapter", "run", "bird", "--source", "bird", "-o", "tasks", "--dk", "seconds=0.3"]);
    expect(made.exitCode, made.stderr).toBe(0);
    for (const [name, [, solve]] of Object.entries(answers))
      if (solve) u.write({ [`tasks/bird-${name}/solution/solve.sh`]: `#!/bin/sh\n${solve}\n` });
    const { trials, stderr } = await u.run(["-a", "oracle", "-y", "-e", "native"]);
    expect(
      Object.fromEntries(
        trials.map((trial) => [trial.task_name, trial.verifier_result?.rewards.reward ?? trial.outcome]),
      ),
      stderr,
    ).toEqual(Object.fromEntries(Object.entries(answers).map(([name, [reward]]) => [`birdsql/bird-${name}`, reward])));
  },
);
