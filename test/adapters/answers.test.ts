import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import {
  buildTask,
  exactAnswer,
  sameJson,
  sameNumber,
  sameText,
  sameWords,
} from "../../plugin-sdk/src/kits/adapters/index.ts";
import { describeAdapter } from "../../plugin-sdk/src/testing/index.ts";
import { shuffledAsPython } from "../../plugins/adapter-gpqa-diamond/src/shuffle.ts";
import { calibrationError } from "../../plugins/adapter-hle/src/calibration.ts";
import { adapterNamed, grade, jsonLines, tasksOf } from "../support/answers.ts";
import { sharedDir } from "../support/needs.ts";
import { project } from "../support/project.ts";

const data = project();
afterAll(() => data[Symbol.dispose]());

const PIXELS = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff, 0]);
const assistantQuestion = (task_id, answer, file_name = "") => ({
  task_id,
  Question: "What?",
  Level: 1,
  "Final answer": answer,
  file_name,
});
data.write({
  "gsm8k/test.jsonl": jsonLines({ question: "What is 600 * 2?", answer: "600 * 2 = 1,200\n#### 1,200" }),
  "aqua-rat/test.json": jsonLines({ question: "2 + 2?", options: ["A)1", "B)2", "C)3", "D)4", "E)5"], correct: "D" }),
  "arc-agi-2/data/evaluation/0a1b.json": JSON.stringify(
    {
      train: [{ input: [[1, 0]], output: [[0, 1]] }],
      test: [
        { input: [[7, 8]], output: [[8, 7]] },
        { input: [[3, 4]], output: [[4, 3]] },
      ],
    },
    null,
    1,
  ),
  "aime/test2024.jsonl": jsonLines({ id: 60, problem: "70 + 3?", answer: "073" }),
  "aime/test2025-I.jsonl": jsonLines({ id: "I-1", problem: "0 + 0?", answer: 0 }),
  "aime/test2025-II.jsonl": jsonLines({ id: "II-1", problem: "1 + 1?", answer: "2" }),
  "gpqa-diamond/gpqa_diamond.csv": `Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2,Incorrect Answer 3,Explanation,Subdomain\n${'"Which gas\nis noble?","neon\n",iron,tin,lead,Its shell is full.,Chemistry\n'.repeat(8)}`,
  "mmmlu/mmlu.csv": ",Question,A,B,C,D,Answer,Subject\n0,How many?,One,,Two,Three,C,counting\n",
  "mmmlu/test/mmlu_JA-JP.csv": ",Question,A,B,C,D,Answer,Subject\n0,いくつ？,一,二,三,四,B,counting\n",
  "gaia/2023/validation/metadata.jsonl": jsonLines(
    assistantQuestion("number", "1200", "table.csv"),
    assistantQuestion("list", "St. Ives, 3"),
    assistantQuestion("words", "Sea-gull"),
  ),
  "gaia/2023/validation/table.csv": "a,b\n1,2\n",
  "simpleqa/simple_qa_test_set.csv": `metadata,problem,answer\n"{'topic': 'Geography', 'answer_type': 'Place', 'urls': []}",Where is Lima?,Peru\n`,
  "hle/data/test.jsonl": jsonLines(
    {
      id: "a1",
      question: "What is shown?",
      answer: "Noise",
      image: `data:image/png;base64,${PIXELS.toString("base64")}`,
    },
    { id: "b2", question: "Why?", answer: "Because", image: "" },
  ),
});
const own = (name, more) => tasksOf(name, data.path(name), more);
const gradeAll = (task, answers) => grade(answers.map((answer) => [task, answer]));

for (const name of ["gsm8k", "aqua-rat", "arc-agi-2", "aime", "gpqa-diamond", "mmmlu", "gaia", "simpleqa", "hle"])
  describeAdapter(name, { provider: await adapterNamed(name), source: data.path(name) });

test.each([
  ["text", sameText, "Ab c", ["Ab c", "\uFEFF Ab c\r\n"], ["ab c", "Ab  c", ""]],
  ["words", sameWords, "Café Straße", ["cafe\u0301\n STRASSE"], ["cafe strasse", "Café", "Café Straße."]],
  [
    "numbers",
    sameNumber,
    "1000",
    ["01000", "1,000.0", "+1e3"],
    ["1,0,00", "1000.0000000000000001", "1_000", "NaN", "1000 m", "1e99999999999999999999"],
  ],
  ["long numbers", sameNumber, "-12345678901234567890", ["\u221212345678901234567890"], ["-12345678901234567891"]],
  [
    "JSON",
    sameJson,
    '{"a": [1], "b": null}',
    ['{"b":null,\n"a":[1.0]}'],
    ['{"a":[true],"b":null}', '{"a":[1]}', '{"a":[1,1],"b":null}', "[".repeat(1e5)],
  ],
])("comparing %s", (_, compare, answer, right, wrong) => {
  const task = buildTask(exactAnswer({ id: 1, question: "?", answer, compare }), { name: "n", org: "o", authors: [] });
  const allWrong = [...wrong, ...Object.values(compare.wrong(answer)), `${answer}${" ".repeat(1 << 20)}or not`];
  expect(gradeAll(task, [...right, ...allWrong])).toEqual([...right.map(() => 1), ...allWrong.map(() => 0)]);
});

test("GSM8K compares digits as its authors do", async () => {
  const [task] = await own("gsm8k");
  expect(gradeAll(task, ["1200", "1,200", "So:\n#### 1200", "1200.0", "#### 7\n#### 1200", "7 or 1200"])).toEqual([
    1, 1, 1, 0, 0, 0,
  ]);
});

test("a choice is answered by its letter alone", async () => {
  const [task] = await own("aqua-rat");
  expect(task.instruction).toContain("2 + 2?\n\nA) 1\nB) 2\nC) 3\nD) 4\nE) 5\n");
  expect(gradeAll(task, ["D", " d\n", "4", "A", "AD"])).toEqual([1, 1, 0, 0, 0]);
});

test("each of an ARC puzzle's tests is a task, which shows no test's output", async () => {
  const tasks = await own("arc-agi-2");
  expect(tasks.map(({ id, expected }) => [id, expected])).toEqual([
    ["arc-agi-2-0a1b-0", "[[8,7]]"],
    ["arc-agi-2-0a1b-1", "[[4,3]]"],
  ]);
  for (const { instruction, files } of tasks)
    expect(instruction + files["environment/puzzle.json"]).not.toMatch(/8,7|4,3/);
});

test("AIME's splits choose contests, and its answers are integers", async () => {
  const tasks = await own("aime");
  expect(tasks.map(({ id }) => id)).toEqual(["aime-60", "aime-i-1", "aime-ii-1"]);
  expect(await own("aime", { split: "aime2025" })).toEqual(tasks.slice(1));
  expect(gradeAll(tasks[0], ["73", "073", "730"])).toEqual([1, 1, 0]);
});

test("GPQA's choices are shuffled as Python shuffles them", async () => {
  const script =
    "import json, random\ndef order(seed):\n a = list(range(4)); random.Random(seed).shuffle(a); return a\nprint(json.dumps([order(42 + n) for n in range(198)]))";
  const orders = JSON.parse(execFileSync("python3", ["-c", script]));
  expect(orders.map((_, index) => shuffledAsPython([0, 1, 2, 3], 42 + index))).toEqual(orders);
  for (const [index, { expected, instruction }] of (await own("gpqa-diamond")).entries()) {
    expect(expected).toBe("ABCD"[orders[index].indexOf(0)]);
    expect(instruction).toContain(`${expected}) neon\n`);
    expect(instruction).not.toContain("shell is full");
  }
});

test("MMMLU's languages are splits, and an empty choice keeps its letter", async () => {
  const [[english], [japanese]] = [await own("mmmlu"), await own("mmmlu", { split: "JA-JP" })];
  expect(english).toMatchObject({ expected: "C", instruction: expect.stringContaining("C) Two") });
  expect(japanese).toMatchObject({ id: "mmmlu-ja-jp-0", expected: "B", instruction: expect.stringContaining("B) 二") });
  await expect(tasksOf("mmmlu", data.path("mmmlu/test/mmlu_JA-JP.csv"))).rejects.toThrow("is not of the split EN-US");
  await expect(own("mmmlu", { split: "JA-JA" })).rejects.toThrow('Did you mean "JA-JP"?');
});

test("GAIA has the network and its attachments, and grades by the kind of answer", async () => {
  const [number, list, words] = await own("gaia");
  expect(number.toml.environment.network_mode).toBe("public");
  expect(number.files["environment/table.csv"]).toEqual({ copyOf: data.path("gaia/2023/validation/table.csv") });
  expect(gradeAll(number, ["$1,200.00", "1200 dollars"])).toEqual([1, 0]);
  expect(gradeAll(list, ["st.ives; 3.0", "St Ives, 3", "3, St. Ives", "St. Ives, 3, 4"])).toEqual([1, 0, 0, 0]);
  expect(gradeAll(words, ["sea gull.", "a seagull"])).toEqual([1, 0]);
});

test("SimpleQA keeps its topics, and HLE its images", async () => {
  expect((await own("simpleqa"))[0].toml.metadata).toMatchObject({ category: "Geography", answer_type: "Place" });
  expect((await own("hle"))[0].files["environment/image.png"]).toEqual(PIXELS);
  expect((await own("hle", { split: "text-only" })).map(({ id }) => id)).toEqual(["hle-b2"]);
});

test("calibration error is taken over bins of 100, whatever the order of equal confidences", async () => {
  const times = (count, confidence, reward) => Array(count).fill({ confidence, reward });
  const errorOf = async (...trials) => (await calibrationError.create().computeGroup(trials.flat()))[0].value;
  expect(await errorOf(times(100, 0.5, 0), times(100, 0.5, 1))).toBe(0);
  expect(await errorOf(times(150, 0.9, 0), times(100, 0.2, 1))).toBeCloseTo(Math.sqrt(0.4 * 0.8 ** 2 + 0.6 * 0.9 ** 2));
  expect(await errorOf({ reward: 1 })).toBeNull();
});

test("an adapter with no pinned origin says where to get its data", async () => {
  await expect(tasksOf("hle", undefined)).rejects.toMatchObject({
    hint: expect.stringContaining("huggingface.co/datasets/cais/hle"),
  });
});

describe.skipIf(!existsSync(`${sharedDir}/data`))("real records (shared data)", () => {
  test("GSM8K's grader agrees with the authors' labels on 800 answers of their models", async () => {
    const tasks = await tasksOf("gsm8k", `${sharedDir}/data/gsm8k`);
    const lines = readFileSync(`${sharedDir}/data/gsm8k/example_model_solutions.first200.jsonl`, "utf8")
      .trim()
      .split("\n");
    const samples = lines.flatMap((line, index) => {
      const { question, ground_truth: _, ...byModel } = JSON.parse(line);
      expect(tasks[index].instruction).toContain(question.trim());
      return Object.values(byModel).map((sample) => ({ task: tasks[index], ...sample }));
    });
    expect(samples).toHaveLength(800);
    // That file writes the data set's "#### " as "A: ".
    const rewards = grade(samples.map(({ task, solution }) => [task, solution.replace(/^A: /m, "#### ")]));
    expect(rewards).toEqual(samples.map(({ is_correct }) => Number(is_correct)));
  });

  test.each([
    ["gsm8k", "test", 1319],
    ["aqua-rat", "test", 254],
    ["arc-agi-2", "training", 20],
  ])("every reference of %s is graded right, and right for its own task only", async (name, split, size) => {
    const tasks = await tasksOf(name, `${sharedDir}/data/${name}`, { split });
    expect(tasks).toHaveLength(size);
    const pairs = tasks.flatMap((task, index) => [
      [task, task.expected],
      [task, tasks.at(index - 1).expected],
    ]);
    expect(grade(pairs)).toEqual(pairs.map(([task, answer]) => Number(task.expected === answer)));
  });
});
