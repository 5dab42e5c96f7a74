// How each repository is installed and tested, and how its log reads: facts of SWE-bench's harness, 4.1 and 5.0.
import type { LogFormat, PythonRecipe } from "@harbor/plugin-sdk/adapters";

const pip = (what = "-e .") => `python -m pip install ${what}`;
const pytest = (logFormat: LogFormat, install = pip(), test = "pytest -rA") => ({ install, test, logFormat });

const ENGLISH = "export LANG=en_US.UTF-8 LC_ALL=en_US.UTF-8 LANGUAGE=en_US:en";

function django(version: string): PythonRecipe {
  const install = /^[12]\./.test(version)
    ? `${/^1\.[4-6]$/.test(version) ? "" : `${ENGLISH} PYTHONIOENCODING=utf8\n`}python setup.py install`
    : `${version.startsWith("3.") ? `sed -i '/en_US.UTF-8/s/^# //g' /etc/locale.gen && locale-gen\n${ENGLISH}\n` : ""}${pip()}`;
  const settings = version === "1.9" ? "" : " --settings=test_sqlite --parallel 1";
  return { install, test: `./tests/runtests.py --verbosity 2${settings}`, logFormat: "unittest" };
}

function matplotlibInstall(version: string): string {
  if (/^[12]\./.test(version)) return "python setup.py build; python setup.py install";
  return /^3\.[89]$/.test(version) ? pip("--no-build-isolation -e '.[dev]'") : pip();
}

export const recipesAt = (version: string) =>
  new Map<string, PythonRecipe>(
    Object.entries({
      "astropy/astropy": pytest(
        "pytest-whole-names",
        pip("-e '.[test]' --verbose"),
        /^[01]\./.test(version) ? "pytest -rA -vv -o console_output_style=classic --tb=no" : "pytest -rA",
      ),
      "django/django": django(version),
      "marshmallow-code/marshmallow": pytest("pytest", pip("-e '.[dev]'")),
      "matplotlib/matplotlib": pytest("pytest-matplotlib", matplotlibInstall(version)),
      "mwaskom/seaborn": pytest(
        "pytest-any",
        version === "0.11" ? pip() : pip("-e '.[dev]'"),
        "pytest --no-header -rA",
      ),
      "pallets/flask": pytest("pytest"),
      "psf/requests": pytest("pytest-options", pip(".")),
      "pvlib/pvlib-python": pytest("pytest", pip("-e '.[all]'")),
      "pydata/xarray": pytest("pytest"),
      "pydicom/pydicom": pytest("pytest-options"),
      "pylint-dev/astroid": pytest("pytest"),
      "pylint-dev/pylint": pytest("pytest-options"),
      "pytest-dev/pytest": pytest("pytest"),
      "pyvista/pyvista": pytest("pytest"),
      "scikit-learn/scikit-learn": pytest("pytest-whole-names", pip("-v --no-use-pep517 --no-build-isolation -e .")),
      "sphinx-doc/sphinx": pytest("pytest-whole-names", pip("-e '.[test]'"), "tox --current-env -epy39 -v --"),
      "sqlfluff/sqlfluff": pytest("pytest"),
      "sympy/sympy": {
        install: pip(),
        test: "PYTHONWARNINGS=ignore::UserWarning,ignore::SyntaxWarning bin/test -C --verbose",
        logFormat: "sympy",
      },
    }),
  );

/** By the name in a record's `log_parser`, less its `parse_log_`. Two repositories changed their runner over time. */
const PARSERS: Record<string, LogFormat> = {
  ant: "ant",
  cargo: "cargo",
  cucumber: "cucumber",
  doctest: "doctest",
  googletest: "googletest",
  gotest: "gotest",
  gradle_custom: "gradle",
  jest: "jest",
  jest_json: "jest-json",
  jq: "automake",
  karma: "karma",
  maven: "maven",
  micropython_test: "micropython",
  minitest: "minitest",
  phpunit: "phpunit",
  redis: "redis",
  rspec_transformed_json: "rspec",
  ruby_unit: "test-unit",
  tap: "tap",
  vitest: "vitest",
  "immutable_js 2005": "jest-json",
  "immutable_js 2006": "jest",
  "jekyll 8047": "minitest",
  "jekyll 8167": "minitest",
  "jekyll 9141": "minitest",
  "jekyll 8761": "cucumber",
  "jekyll 8771": "cucumber",
};

export function logFormatOf(parser: string, instanceId: string): LogFormat | undefined {
  const name = parser.replace(/^parse_log_/, "");
  const known = new Map(Object.entries(PARSERS));
  return known.get(name) ?? known.get(`${name} ${instanceId.split("-").at(-1)}`);
}
