import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, fenced, githubFile, pythonTests } from "@harbor/plugin-sdk/adapters";

const path = "data/HumanEval.jsonl";
const url = githubFile("openai/human-eval", "6d43fb980f9fee3c892a914eda09951f772ad10d", `${path}.gz`);
const sha256 = "b796127e635a67f93fb35c04f4cb03cf06f38c8072ee7cee8833d7bee06979ef";

const humaneval = defineBenchmark({
  name: "humaneval",
  title: "HumanEval",
  description: "Write a Python function from its docstring.",
  family: "code with tests",
  org: "openai",
  authors: ["Mark Chen et al."],
  license: "MIT",
  homepage: "https://github.com/openai/human-eval",
  splits: { test: { size: 164, path, origin: { files: { [`${path}.gz`]: { url, sha256 } } } } },
  record: z.object({
    task_id: z.string(),
    prompt: z.string(),
    entry_point: z.string().regex(/^[A-Za-z_]\w*$/, "must be a function's name"),
    canonical_solution: z.string(),
    test: z.string(),
  }),
  task: ({ task_id, prompt, entry_point, canonical_solution, test }) =>
    pythonTests({
      id: task_id,
      instruction: `Complete the function \`${entry_point}\` in \`/app/solution.py\`, using only Python's standard library. Hidden tests will call it.\n\n${fenced(prompt, "python")}`,
      files: { "solution.py": prompt },
      reference: { "solution.py": prompt + canonical_solution },
      // Three tests call a function that the prompt defines, such as the encoder for a decoder.
      helpers: prompt,
      uses: [entry_point],
      tests: `${test}\ncheck(${entry_point})\n`,
      seconds: 3,
      metadata: { category: "programming", tags: ["python"] },
    }),
});

export default definePlugin({ adapters: { humaneval } });
