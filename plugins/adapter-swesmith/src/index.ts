import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  condaTests,
  defineBenchmark,
  imageName,
  issueRecord,
  notCovered,
  repositoryPatch,
} from "@harbor/plugin-sdk/adapters";
import { RECIPES } from "./recipes.ts";

const fileOf = (test: string) => test.split("::")[0] ?? "";

/** What to run, and which of the tests that passed before are then among it. */
function selection(repository: string, usesPytest: boolean, failing: string[], passing: string[]) {
  if (!usesPytest) return { targets: [], passToPass: passing };
  if (repository === "python/mypy") {
    const cases = failing.map((test) => test.split("::").at(-1) ?? "");
    return {
      targets: [cases.join(" or ")],
      passToPass: passing.filter((test) => cases.some((name) => test.includes(name))),
    };
  }
  const files = new Set(failing.map(fileOf));
  return { targets: [...files], passToPass: passing.filter((test) => files.has(fileOf(test))) };
}

const swesmith = defineBenchmark({
  name: "swesmith",
  title: "SWE-smith",
  description: "Repair a bug that was put into a real repository.",
  family: "repository patch",
  org: "swe-bench",
  authors: ["John Yang et al."],
  license: "MIT",
  homepage: "https://huggingface.co/datasets/SWE-bench/SWE-smith",
  splits: { train: {} },
  options: z.strictObject({
    repository: z.string().optional().describe("Only the records of this repository, as OWNER/NAME."),
  }),
  record: issueRecord.pick({ instance_id: true, FAIL_TO_PASS: true, PASS_TO_PASS: true }).extend({
    patch: z.string().regex(/\S/, "is empty"),
    image_name: imageName,
    problem_statement: z.string().nullish(),
  }),
  task({ instance_id, patch, image_name, problem_statement, FAIL_TO_PASS, PASS_TO_PASS }, { raw, options }) {
    // An id is OWNER__NAME.COMMIT.BUG, and a name may hold dots.
    const repository = instance_id
      .replace(/\.[0-9a-f]{8}\..*/, "")
      .replace("__", "/")
      .toLowerCase();
    if (!problem_statement?.trim() || repository !== (options.repository?.toLowerCase() ?? repository))
      return undefined;
    const recipe = RECIPES.get(repository);
    if (!recipe) throw notCovered(raw, repository, "Choose one that it covers with --dk repository=OWNER/NAME.");
    const { targets, passToPass } = selection(
      repository,
      recipe.logFormat === "pytest-any",
      FAIL_TO_PASS,
      PASS_TO_PASS,
    );
    return repositoryPatch({
      ...condaTests(recipe, targets),
      id: instance_id,
      instruction: problem_statement,
      image: { name: image_name },
      workdir: "/testbed",
      bugPatch: patch,
      failToPass: FAIL_TO_PASS,
      passToPass,
      metadata: { category: "debugging", repository },
    });
  },
});

export default definePlugin({ adapters: { swesmith } });
