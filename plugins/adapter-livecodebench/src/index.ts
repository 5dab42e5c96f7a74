import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, fenced, inputOutputCases } from "@harbor/plugin-sdk/adapters";
import { cases, packedJson } from "./cases.ts";

// The original harness imports these for every solution. Their order decides whose `pow` a solution gets.
const STARRED =
  "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json builtins typing".split(
    " ",
  );
const IMPORTS = `${STARRED.map((name) => `from ${name} import *\n`).join("")}import ${STARRED.join(", ")}\nsys.setrecursionlimit(50000)\ngetattr(sys, "set_int_max_str_digits", id)(50000)`;

const RUNNER = `"""Runs solution.py on one case, read from standard input. Name the function if the problem has one."""
import json, os, sys

function = sys.argv[1:] and sys.argv.pop()
names = {"__name__": "solution" if function else "__main__"}
exec(${JSON.stringify(IMPORTS)}, names)
with open("solution.py", "rb") as file:
    code = compile(file.read(), "solution.py", "exec")
if function:
    arguments = [json.loads(line) for line in sys.stdin.read().strip().split("\\n")]
    with open(os.dup(1), "w") as results:
        os.dup2(2, 1)
        exec(code, names)
        result = (getattr(names["Solution"](), function) if "Solution" in names else names[function])(*arguments)
        result = list(result) if isinstance(result, tuple) else result
        assert json.loads(json.dumps(result)) == result, "the result must be made of lists, numbers and strings"
        json.dump(result, results)
else:
    try:
        exec(code, names)
    except SystemExit:
        pass
`;

const livecodebench = defineBenchmark({
  name: "livecodebench",
  title: "LiveCodeBench",
  description: "Solve a contest problem in Python, judged on input and output cases.",
  family: "code with tests",
  org: "livecodebench",
  authors: ["Naman Jain et al."],
  license: "The problems belong to their contests",
  homepage: "https://huggingface.co/datasets/livecodebench/code_generation_lite",
  splits: { test: {} },
  record: z
    .object({
      question_id: z.string(),
      question_title: z.string(),
      question_content: z.string(),
      platform: z.string().optional(),
      contest_date: z.string().optional(),
      difficulty: z.string().optional(),
      starter_code: z.string().default(""),
      public_test_cases: cases,
      private_test_cases: cases,
      metadata: packedJson.pipe(z.object({ func_name: z.string().regex(/^\w+$/).nullish() })),
    })
    .refine((record) => record.public_test_cases.length + record.private_test_cases.length > 0, {
      path: ["private_test_cases"],
      error: "must hold a case, since there is no public one",
    }),
  task(record) {
    const { starter_code, public_test_cases, difficulty, platform, contest_date } = record;
    const { func_name } = record.metadata;
    const run = ["python3", "run_case.py", ...(func_name ? [func_name] : [])] as const;
    const how = func_name
      ? `Complete this code:\n\n${fenced(starter_code, "python")}`
      : "It must read standard input and write standard output.";
    return inputOutputCases({
      id: record.question_id,
      instruction: `# ${record.question_title}\n\n${record.question_content}\n\nWrite a Python solution in \`/app/solution.py\`. ${how}\n\n\`public_cases.json\` holds some of the cases, and \`${run.join(" ")}\` runs one from its standard input.`,
      files: { "solution.py": starter_code },
      support: { "run_case.py": RUNNER, "public_cases.json": JSON.stringify(public_test_cases, null, 2) },
      wrong: { "exits early": { "solution.py": "import os\nos._exit(0)\n" } },
      cases: [...public_test_cases, ...record.private_test_cases],
      run,
      compare: func_name ? "json" : "lines",
      seconds: 6,
      agent: { timeout_sec: 360 },
      metadata: { category: "programming", tags: ["python"], difficulty, platform, contest_date },
    });
  },
});

export default definePlugin({ adapters: { livecodebench } });
