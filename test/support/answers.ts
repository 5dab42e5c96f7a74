// Generating question-and-answer tasks, and running their graders with no sandbox.
import { execFileSync } from "node:child_process";
import { parse } from "smol-toml";
import { runAdapter } from "../../plugin-sdk/src/testing/task-supply.ts";
import { root } from "./needs.ts";
import { project } from "./project.ts";

export const adapterNamed = async (name) =>
  (await import(`${root}plugins/adapter-${name}/src/index.ts`)).default.adapters[name];

/** Each task with its `task.toml` parsed, and its expected answer. */
export async function tasksOf(name, source, { split, options, image } = {}) {
  return (await runAdapter({ provider: await adapterNamed(name), source, split, options, image })).map((task) => ({
    ...task,
    toml: parse(task.files["task.toml"]),
    instruction: task.files["instruction.md"],
    expected: JSON.parse(task.files["tests/expected.json"] ?? "null"),
  }));
}

const GRADE_EACH = `
import contextlib, functools, io, json, pathlib, sys
compiled = functools.cache(lambda program: compile(program, "test.sh", "exec"))
rewards = []
for program, expected, answer in json.load(sys.stdin):
    sys.argv = ["-", "answer", "expected", "reward"]
    pathlib.Path("answer").write_text(answer, encoding="utf-8")
    pathlib.Path("expected").write_text(expected, encoding="utf-8")
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compiled(program), {})
    rewards.append(int(pathlib.Path("reward").read_text()))
    pathlib.Path("reward").unlink()
print(json.dumps(rewards))`;

/** The reward that each task's own grader gives an answer. One interpreter serves them all. */
export function grade(pairs) {
  using scratch = project();
  const input = pairs.map(([{ files }, answer]) => [
    /<<'PYTHON'\n(.*)\nPYTHON\n$/s.exec(files["tests/test.sh"])[1],
    files["tests/expected.json"],
    answer,
  ]);
  return JSON.parse(execFileSync("python3", ["-c", GRADE_EACH], { cwd: scratch.dir, input: JSON.stringify(input) }));
}

export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
