import { definePlugin } from "@harbor/plugin-sdk";
import {
  condaTests,
  defineBenchmark,
  issueRecord,
  notCovered,
  type PythonRecipe,
  repositoryPatch,
  testTargets,
  textField,
} from "@harbor/plugin-sdk/adapters";

const pytest = (flags: string, install = ""): PythonRecipe => ({
  install,
  test: `pytest ${flags}`,
  logFormat: "pytest",
});

/** The images hold each repository as an editable install with its dependencies, so only what compiles is built again. */
const recipesAt = (version: string) =>
  new Map<string, PythonRecipe>([
    ["bokeh/bokeh", pytest("-rA -n0")],
    ["conan-io/conan", pytest("-n0 -rA", 'export PYTHONPATH="$PYTHONPATH:$PWD"')],
    ["dask/dask", pytest("-n0 -rA --color=no")],
    ["facebookresearch/hydra", pytest("-rA --tb=long", "python -m pip install -e .")],
    ["getmoto/moto", pytest("-n0 -rA")],
    ["iterative/dvc", pytest("-rA")],
    ["modin-project/modin", pytest("-n0 -rA")],
    [
      "pandas-dev/pandas",
      pytest(
        "-rA --tb=long",
        `${/^(2\.2|3\.0)$/.test(version) ? "" : "python -m pip install 'numpy<2'; "}python -m pip install -ve . --no-build-isolation -Ceditable-verbose=true; pip uninstall pytest-qt -y`,
      ),
    ],
    ["project-monai/monai", pytest("-rA", "python setup.py develop")],
    [
      "pydantic/pydantic",
      {
        ...pytest(
          "-rA --tb=short -vv -o console_output_style=classic --no-header",
          'export PATH="$HOME/.local/bin:$PATH"; pdm add pre-commit; make install',
        ),
        logFormat: "pytest-any",
      },
    ],
    ["python/mypy", pytest(/^1\.([7-9]|1\d)$/.test(version) ? "-rA -k" : "-n0 -rA -k")],
  ]);

/** The tests of mypy are cases in data files, which are chosen by name. */
const mypyCases = (testPatch: string) =>
  [...testPatch.matchAll(/\[case ([^\]]+)\]/g)].map(([, name]) => name).join(" or ");

const swegym = defineBenchmark({
  name: "swegym",
  title: "SWE-Gym",
  description: "Resolve an issue in a real repository.",
  family: "repository patch",
  org: "swe-gym",
  authors: ["Jiayi Pan, Xingyao Wang et al."],
  license: "MIT",
  homepage: "https://huggingface.co/SWE-Gym",
  splits: { train: { size: 2438 }, lite: { size: 230 } },
  record: issueRecord.extend({ version: textField }),
  task({ instance_id, repo, version, test_patch, ...record }, { raw }) {
    const recipes = recipesAt(version);
    const recipe = recipes.get(repo.toLowerCase());
    if (!recipe) throw notCovered(raw, repo, `It covers ${[...recipes.keys()].join(", ")}.`);
    return repositoryPatch({
      ...condaTests(recipe, repo === "python/mypy" ? [mypyCases(test_patch)] : testTargets(test_patch)),
      id: instance_id,
      instruction: record.problem_statement,
      image: { name: `xingyaoww/sweb.eval.x86_64.${instance_id.toLowerCase().replaceAll("__", "_s_")}:latest` },
      workdir: "/testbed",
      baseCommit: record.base_commit,
      setupCommit: "SWE-bench",
      reference: record.patch,
      testPatch: test_patch,
      failToPass: record.FAIL_TO_PASS,
      passToPass: record.PASS_TO_PASS,
      metadata: { category: "debugging", repository: repo },
    });
  },
});

export default definePlugin({ adapters: { swegym } });
