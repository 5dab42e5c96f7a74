import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, fenced, githubFile, pythonTests } from "@harbor/plugin-sdk/adapters";

const path = "data/cruxeval.jsonl";
const url = githubFile("facebookresearch/cruxeval", "190faf16d175b5847b0af05d937872b1fb395942", path);
const sha256 = "8368b81047dc5014e4caf5a2f97604eff7644e0ecd7415e3ceeb184bbc2e0c96";
const split = { size: 800, path, origin: { files: { [path]: { url, sha256 } } } };

const record = z.object({ id: z.string(), code: z.string(), input: z.string(), output: z.string() });
type Record = z.output<typeof record>;

const predictOutput = ({ input, output }: Record) => ({
  assertion: `assert f(${input}) == ??`,
  ask: "Write the value that replaces `??` to `/app/answer.txt`, as a Python literal and nothing else.",
  answer: output,
  cheat: `f(${input})`,
  tests: `assert (${output}) == evaluate_confined(submitted_text("answer.txt").strip())`,
});

// Only the arguments come from the answer. The call is made to the grader's own f.
const predictInput = ({ code, input, output }: Record) => ({
  assertion: `assert f(??) == ${output}`,
  ask: "Find arguments that make the assertion hold, and write the whole call to `/app/answer.txt`, such as `f([1, 2], 'a')`.",
  answer: `f(${input})`,
  cheat: `(${output}) if True else f()`,
  tests: `import ast
answer = submitted_text("answer.txt").strip()
made = ast.parse(answer, mode="eval").body
assert isinstance(made, ast.Call) and getattr(made.func, "id", None) == "f", "the answer must be one call of f"
arguments, named = evaluate_confined(answer, ${JSON.stringify(`${code}\nf = lambda *a, **k: (a, k)`)})
assert (${output}) == f(*arguments, **named)`,
});

const cruxeval = defineBenchmark({
  name: "cruxeval",
  title: "CRUXEval",
  description: "Predict the output of a Python function, or an input that gives an output.",
  family: "code with tests",
  org: "facebookresearch",
  authors: ["Alex Gu et al."],
  license: "MIT",
  homepage: "https://github.com/facebookresearch/cruxeval",
  splits: { output: split, input: split },
  record,
  task(record, { split }) {
    const { assertion, ask, answer, cheat, tests } = (split === "input" ? predictInput : predictOutput)(record);
    return pythonTests({
      id: `${split}-${record.id}`,
      originalId: record.id,
      instruction: `${fenced(`${record.code}\n\n${assertion}`, "python")}\n\n${ask}`,
      files: { "answer.txt": "" },
      reference: { "answer.txt": answer },
      wrong: { "restates the question": { "answer.txt": cheat } },
      helpers: record.code,
      tests,
      seconds: 3,
      metadata: { category: "code-reasoning", tags: ["python"] },
    });
  },
});

export default definePlugin({ adapters: { cruxeval } });
