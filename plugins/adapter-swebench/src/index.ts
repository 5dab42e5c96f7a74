import { definePlugin, quote, z } from "@harbor/plugin-sdk";
import {
  condaTests,
  defineBenchmark,
  imageName,
  issueRecord,
  notCovered,
  type RawRecord,
  repositoryPatch,
  TEST_MARKERS,
  testTargets,
  textField,
} from "@harbor/plugin-sdk/adapters";
import { logFormatOf, recipesAt } from "./recipes.ts";

const record = issueRecord.extend({
  version: textField.nullish(),
  difficulty: z.string().nullish(),
  image: imageName.nullish(),
  eval_script: z.string().includes(TEST_MARKERS.end).nullish(),
  log_parser: z.string().nullish(),
});

const ADD_PYTHON = "RUN command -v python3 || (apt-get update && apt-get install -y --no-install-recommends python3)";

function testsOf(
  { instance_id, repo, version, base_commit, test_patch, eval_script, log_parser }: z.output<typeof record>,
  raw: RawRecord,
) {
  const recipe = recipesAt(version ?? "").get(repo);
  const targets = testTargets(test_patch).map((path) =>
    repo === "django/django" ? path.replace(/^tests\/|\.py$/g, "").replaceAll("/", ".") : path,
  );
  if (recipe && version && !eval_script) return condaTests(recipe, targets);
  const logFormat = recipe?.logFormat ?? logFormatOf(log_parser ?? "", instance_id);
  if (!eval_script || !logFormat)
    throw notCovered(
      raw,
      recipe ? `${repo} with no version` : repo,
      "For Multilingual, use a revision whose records have eval_script and log_parser.",
    );
  // The script ends by putting the test files back, which would hide the status of the tests.
  const lastLine = eval_script.lastIndexOf("\n", eval_script.indexOf(TEST_MARKERS.end)) + 1;
  const check = `git read-tree ${quote(base_commit)} && git apply --cached --whitespace=nowarn /tests/added.patch`;
  return {
    logFormat,
    script: eval_script.slice(0, lastLine),
    scriptFiles: { "added.patch": `${test_patch}\n` },
    scriptAddsTests: { check: test_patch.trim() && eval_script.includes("git apply") ? check : ":" },
  };
}

const swebench = defineBenchmark({
  name: "swebench",
  title: "SWE-bench",
  description: "Resolve an issue in a real repository.",
  family: "repository patch",
  org: "swe-bench",
  authors: ["Carlos E. Jimenez, John Yang et al."],
  license: "MIT",
  homepage: "https://huggingface.co/SWE-bench",
  splits: { verified: { size: 500 }, lite: { size: 300 }, multilingual: { size: 300 } },
  record,
  task: (record, { raw }) =>
    repositoryPatch({
      ...testsOf(record, raw),
      id: record.instance_id,
      instruction: record.problem_statement,
      image: {
        name:
          record.image ??
          `swebench/sweb.eval.x86_64.${record.instance_id.toLowerCase().replaceAll("__", "_1776_")}:latest`,
        ...(!recipesAt("").has(record.repo) && { setup: ADD_PYTHON }),
      },
      workdir: "/testbed",
      baseCommit: record.base_commit,
      setupCommit: "SWE-bench",
      reference: record.patch,
      testPatch: record.test_patch,
      statusCounts: true,
      failToPass: record.FAIL_TO_PASS,
      passToPass: record.PASS_TO_PASS,
      metadata: { difficulty: record.difficulty, category: "debugging", repository: record.repo },
    }),
});

export default definePlugin({ adapters: { swebench } });
