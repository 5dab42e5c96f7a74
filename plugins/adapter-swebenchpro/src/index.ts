import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { defineAdapter, definePlugin, quote, z } from "@harbor/plugin-sdk";
import {
  benchmarkAdapter,
  fetchOrigin,
  issueRecord,
  nameList,
  notCovered,
  readSource,
  repositoryPatch,
} from "@harbor/plugin-sdk/adapters";

const HARNESS = {
  git: "https://github.com/scaleapi/SWE-bench_Pro-os.git",
  commit: "ca10a60a5fcae51e6948ffe1485d4153d421e6c5",
};

/** The one instance whose image is named by no rule. */
const UNSHORTENED = "instance_element-hq__element-web-ec0f940ef0e8e3b61078f145f34dc40d1938e6c5-vnan";

function imageOf(id: string, repo: string): string {
  const tag = `${repo.toLowerCase().replace("/", ".")}-${id.replace("instance_", "")}`;
  const short =
    id === UNSHORTENED ? tag : tag.replace(/^element-hq\.element-web/, "element-hq.element").replace(/-vnan$/, "");
  return `jefzda/sweap-images:${short.slice(0, 128)}`;
}

const { FAIL_TO_PASS, PASS_TO_PASS, ...common } = issueRecord.shape;
const record = z.object({
  ...common,
  repo: z.string().regex(/^[\w.-]+\/[\w.-]+$/, "must be OWNER/NAME"),
  repo_language: z.string().nullish(),
  requirements: z.string().nullish(),
  interface: z.string().nullish(),
  before_repo_set_cmd: z.string(),
  selected_test_files_to_run: nameList,
  fail_to_pass: FAIL_TO_PASS,
  pass_to_pass: PASS_TO_PASS,
});

const options = z.strictObject({
  harness: z.string().optional().describe("A checkout of scaleapi/SWE-bench_Pro-os. Default: download it."),
});

const swebenchpro = defineAdapter({
  options,
  create: (chosen, context) =>
    benchmarkAdapter(
      {
        name: "swebenchpro",
        title: "SWE-bench Pro",
        description: "Make a larger change to a real repository.",
        family: "repository patch",
        org: "scaleai",
        authors: ["Xiang Deng, Jeff Da et al."],
        license: "each repository's own",
        homepage: "https://huggingface.co/datasets/ScaleAI/SWE-bench_Pro",
        splits: { test: { size: 731 } },
        record,
        async task({ instance_id: id, repo, ...record }, { raw, signal }) {
          const harness = chosen.harness ? resolve(chosen.harness) : await fetchOrigin(HARNESS, context, signal);
          const scripts = join(harness, "run_scripts", id);
          if (!existsSync(scripts))
            throw notCovered(raw, `${id} of ${repo}`, `There is no ${scripts}. Check --dk harness=PATH.`);
          const addTests = record.before_repo_set_cmd.trim().split("\n").at(-1) ?? "";
          const commit = /^git checkout ([0-9a-f]+) /.exec(addTests)?.[1];
          return repositoryPatch({
            id,
            instruction: [
              record.problem_statement,
              record.requirements && `Requirements:\n${record.requirements}`,
              record.interface && `New interfaces introduced:\n${record.interface}`,
            ]
              .filter(Boolean)
              .join("\n\n"),
            // The images' own entrypoint is bash, which would take the sandbox's command for a script.
            image: { name: imageOf(id, repo), setup: "ENTRYPOINT []" },
            workdir: "/app",
            baseCommit: record.base_commit,
            reference: record.patch,
            testPatch: record.test_patch,
            scriptAddsTests: { check: commit ? `git cat-file -e ${commit}` : ":" },
            script: `${addTests}
logs=$(mktemp -d)
bash /tests/run_script.sh ${quote(record.selected_test_files_to_run.join(","))} >"$logs/out" 2>"$logs/err"
cat "$logs/out" "$logs/err"
"$(command -v python || echo python3)" -I /tests/parser.py "$logs/out" "$logs/err" "$TEST_REPORT"
`,
            scriptFiles: Object.fromEntries(
              ["run_script.sh", "parser.py"].map((name) => [name, readSource(scripts, name)]),
            ),
            logFormat: "report",
            failToPass: record.fail_to_pass,
            passToPass: record.pass_to_pass,
            metadata: { category: "debugging", repository: repo, language: record.repo_language },
          });
        },
      },
      chosen,
      context,
    ),
});

export default definePlugin({ adapters: { swebenchpro } });
