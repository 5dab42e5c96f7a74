import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { jsonLines, tasksOf } from "../../../test/support/answers.ts";
import { project } from "../../../test/support/project.ts";

async function tasksIn(name, content, options) {
  using user = project();
  user.write({ [name]: content });
  return await tasksOf("table", user.path(name), { options });
}
const rowsIn = async (...args) =>
  (await tasksIn(...args)).map(({ id, instruction, expected }) => [
    id,
    instruction.replace(/\n\nWrite your answer[^\n]*\n$/, ""),
    expected,
  ]);

const CSV = 'id,question,answer\nq1,"Say ""café"", twice;\nplease",007\nq2,How tall is a 5" nail?,5\n';
const RECORDS = [
  { id: "q1", question: 'Say "café", twice;\nplease', answer: "007" },
  { id: "q2", question: 'How tall is a 5" nail?', answer: "5" },
];
const ROWS = RECORDS.map(({ id, question, answer }) => [`table-${id}`, question, answer]);
const separatedBy = (mark) => CSV.replace(/,(?! )/g, mark);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const columnData = ["id", "question", "answer"].map((name) => ({ name, data: RECORDS.map((record) => record[name]) }));

test.each([
  ["plain CSV", "t.csv", CSV],
  ["a byte-order mark and CRLF", "T.CSV", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
  ["CR alone", "t.csv", CSV.replaceAll("\n", "\r")],
  ["semicolons, announced", "t.csv", `sep=;\n${separatedBy(";")}`],
  ["Excel's Unicode text", "t.txt", utf16(separatedBy("\t"))],
  ["big-endian UTF-16", "t.tsv", utf16(separatedBy("\t")).swap16()],
  [
    "a title, blank rows and a header in capitals",
    "t.csv",
    `My quiz,,\n\n${CSV.replace("id,question,answer", " ID ,Question,ANSWER,\n,,")},,\n \n`,
  ],
  ["a repeated header", "t.csv", CSV.replace("q2", "id,question,answer\nq2")],
  ["Windows-1252, when told", "t.csv", Buffer.from(CSV, "latin1"), { encoding: "windows-1252" }],
  ["gzip", "t.csv.gz", gzipSync(CSV)],
  ["JSON Lines", "t.jsonl", `\uFEFF${jsonLines(...RECORDS).replaceAll("\n", "\r\n\r\n")}`],
  ["a JSON array", "t.json", JSON.stringify(RECORDS, null, 2)],
  ["Parquet in several row groups", "t.parquet", Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1 }))],
  ["a name that says nothing", "export", CSV, { format: "csv" }],
])("reads %s", async (_, name, content, options) => {
  expect(await rowsIn(name, content, options)).toEqual(ROWS);
});

test.each([
  ["t.csv", `${CSV}\nq3,Why?,\n`, /t\.csv line 6 is not valid:\n {2}answer: is missing/],
  ["t.csv", `${CSV}q3,One, two?,3\n`, /line 5 has 4 cells, and the header has 3/],
  ["t.csv", `${CSV}q3,"Why?,3\nq4,How?,4\n`, /line 5 has a quote that is never closed/],
  ["t.csv", `${CSV}q3,"Why?,3\nq4,"How?",4\n`, /line 5 has a quote that is never closed/],
  ["t.csv", `${CSV}Q1,Again?,3\n`, /line 2 and .*line 5 both make table-q1/],
  ["t.csv", `${CSV},Who?,3\n`, /line 5.*id/s],
  ["t.csv", `${CSV}問,Who?,3\n`, /line 5 has an id that cannot name a task/],
  ["t.csv", "question;reply\nWhy?;So\n", /no column named "answer"\. Its columns are "question", "reply"/],
  ["t.csv", "question,Answer,ANSWER\na,b,c\n", /two columns named "answer"/],
  ["t.csv", "question,answer\n", /has no records/],
  ["t.csv", Buffer.from(CSV, "latin1"), /is not UTF-8 text/],
  ["t.csv.gz", gzipSync(CSV).subarray(0, 40), /cannot be read/],
  ["t.jsonl", `${jsonLines(...RECORDS)}{"question": "a" "answer": "b"}\n`, /line 3 is not valid JSON/],
  ["t.jsonl", `{"question": "a\n${jsonLines(...RECORDS)}`, /line 1 has a string that does not end/],
  ["t.jsonl", '{"question": "a", "answer": 12345678901234567891}', /answer: must be text, in quotes/],
  ["t.jsonl", `{"a": ${"[".repeat(1e5)}`, /nests more than 200 deep/],
  ["t.json", JSON.stringify(RECORDS).slice(0, -1), /ends before the array does/],
  ["t.parquet", CSV, /cannot be read as Parquet/],
  ["t.xlsx", "PK", /does not say what format/],
])("refuses a bad %s, and says where (%#)", async (name, content, message) => {
  await expect(rowsIn(name, content)).rejects.toMatchObject({
    code: "DATA_INVALID",
    message: expect.stringMatching(message),
  });
});

test("any cell comes back from a CSV file as it went in", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a,;\t|"\n é') }).map((text) => `<${text}>`);
  const property = fc.asyncProperty(
    fc.array(fc.tuple(cell, cell), { minLength: 1 }),
    fc.constantFrom(",", ";", "\t"),
    async (rows, mark) => {
      const lines = [["question", "answer"], ...rows].map((row) =>
        row.map((text) => `"${text.replaceAll('"', '""')}"`).join(mark),
      );
      expect(await rowsIn("t.csv", lines.join("\r\n"))).toEqual(
        rows.map((row, index) => [`table-${index + 1}`, ...row]),
      );
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 40 });
});

test("Parquet's 32-bit floats, and Windows' own characters, are read as they were typed", async () => {
  const columnData = [
    { name: "question", data: ["A tenth?"] },
    { name: "answer", data: [0.1], type: "FLOAT" },
  ];
  expect((await rowsIn("t.parquet", Buffer.from(parquetWriteBuffer({ columnData }))))[0][2]).toBe("0.1");
  const saved = Buffer.from("question,answer\nPrice?,\x805", "latin1");
  expect((await rowsIn("t.csv", saved, { encoding: "windows-1252" }))[0][2]).toBe("€5");
});

test("compare=judge keeps the reference for the judge that is named", async () => {
  const [{ toml, files }] = await tasksIn("t.csv", CSV, { compare: "judge", judge: "anthropic/some-model" });
  expect(toml.verifier.type).toBe("answer-judge");
  expect(JSON.parse(files["tests/judge.json"])).toMatchObject({ model: "anthropic/some-model", reference: "007" });
});

test("a prompt is filled in from columns, once", async () => {
  const options = { name: "My Quiz", org: "acme", prompt: "{{{Land}}}: {city}?", answer: "people", metadata: "level" };
  const [task] = await tasksIn("t.csv", "land,city,people,level\n{city},$&,9,easy\n", options);
  expect(task.instruction).toMatch(/^\{\{city\}\}: \$&\?\n/);
  expect(task.toml).toMatchObject({ task: { name: "acme/my-quiz-1" }, metadata: { level: "easy" } });
});

describe("an answer that could mean two things is not guessed", () => {
  const numberIn = async (cell, decimal) =>
    (await rowsIn("t.csv", `question;answer\nHow many?;${cell}`, { compare: "number", decimal }))[0][2];
  test("a number", async () => {
    expect(
      await Promise.all([numberIn("1.5"), numberIn("1,500", "."), numberIn("1,500", ","), numberIn("-1.234,5", ",")]),
    ).toEqual(["1.5", "1500", "1.500", "-1234.5"]);
    await expect(numberIn("1,500")).rejects.toThrow("set the option decimal");
    for (const [cell, decimal] of [["1.5", ","], ["1,5", "."], ["5 kg"], [""]])
      await expect(numberIn(cell, decimal)).rejects.toThrow(/line 2.*answer/s);
  });

  const letterIn = async (choices, answer, answer_is) =>
    (
      await rowsIn("t.jsonl", jsonLines({ question: "Which?", choices, answer }), { choices: "choices", answer_is })
    )[0][2];
  test("a choice", async () => {
    expect(await letterIn(["tin", "Neon"], "b")).toBe("B");
    expect(await letterIn(["tin", "Neon"], "neon")).toBe("B");
    expect(await letterIn(["tin", "neon"], 1, "index")).toBe("B");
    expect(await letterIn(["tin", "neon"], 1, "position")).toBe("A");
    await expect(letterIn(["tin", "neon"], 1)).rejects.toThrow("names none of the choices");
    await expect(letterIn(["B", "A"], "A")).rejects.toThrow("could mean more than one");
    await expect(letterIn([1, 5, 9], 1)).rejects.toThrow("could mean more than one");
  });

  test("choices in columns may end early, but have no gap", async () => {
    const rows = (line) => rowsIn("t.csv", `question,a,b,c,answer\n${line}`, { choices: "A,B,C" });
    expect(await rows("Is it?,yes,no,,B")).toEqual([["table-1", "Is it?\n\nA) yes\nB) no", "B"]]);
    await expect(rows("Is it?,yes,,no,B")).rejects.toThrow("with no gap");
  });
});
