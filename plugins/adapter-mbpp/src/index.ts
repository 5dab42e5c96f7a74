import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, fenced, githubFile, pythonTests } from "@harbor/plugin-sdk/adapters";

// A copy of the authors' file, whose hash is known.
const commit = "2f9fd85927c669dae3c0fbb2d607274023af243e";
const url = githubFile("deepseek-ai/DeepSeek-Coder", commit, "Evaluation/MBPP/data/mbpp.jsonl");
const path = "mbpp.jsonl";
const origin = {
  files: { [path]: { url, sha256: "ccf64ceae9c5403bf50a044cb6d505bfd2a2963ee58338ba268fd65beab92a9f" } },
};

const split = (first: number, last: number) => ({ first, last, size: last - first + 1, path, origin });
const splits = { test: split(11, 510), prompt: split(1, 10), validation: split(511, 600), train: split(601, 974) };

const mbpp = defineBenchmark({
  name: "mbpp",
  title: "MBPP",
  description: "Write a short Python program from one sentence and three asserts.",
  family: "code with tests",
  org: "google-research",
  authors: ["Jacob Austin et al."],
  license: "CC-BY-4.0",
  homepage: "https://github.com/google-research/google-research/tree/master/mbpp",
  splits,
  record: z.object({
    task_id: z.int(),
    text: z.string(),
    code: z.string(),
    test_list: z.array(z.string()).min(1),
    test_setup_code: z.string().default(""),
  }),
  task({ task_id, text, code, test_list, test_setup_code }, context) {
    const { first, last } = splits[context.split as keyof typeof splits];
    if (task_id < first || task_id > last) return undefined;
    const tests = [test_setup_code, ...test_list].join("\n").replaceAll("\r", "").trim();
    const used = (pattern: RegExp) =>
      [...code.matchAll(pattern)]
        .map(([, name = ""]) => name)
        .filter((name) => new RegExp(`\\b${name}\\s*[(.]`).test(tests));
    return pythonTests({
      id: task_id,
      instruction: `${text}\n\nWrite it in \`/app/solution.py\`, using only Python's standard library. It must pass these tests:\n\n${fenced(tests, "python")}`,
      files: { "solution.py": "" },
      reference: { "solution.py": code },
      uses: used(/^(?:def|class)\s+(\w+)/gm),
      // A test may lean on a module that the reference happens to import.
      helpers: used(/^import (\w+)/gm)
        .map((name) => `import ${name}\n`)
        .join(""),
      tests,
      seconds: 20,
      metadata: { category: "programming", tags: ["python"] },
    });
  },
});

export default definePlugin({ adapters: { mbpp } });
