import { readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { GNU_CPU } from "./platform.ts";
import { forRelease, type PerRelease, type ProgramSource } from "./source.ts";

const WHEEL_GLIBC = 28;

export interface PypiScript {
  package: string;
  /** One of the package's commands. Without it, the program is Python itself, for `-m MODULE` or a script. */
  bin?: string;
  /** Python code to run before `bin`, to mend what the program has no setting for. */
  patch?: string;
  /** Replaces `package==version`, for extras or a git source. */
  requirement?: PerRelease<string>;
  /** Further requirements. */
  with?: readonly string[];
  /** Pure-Python packages that have no wheel. Building one runs its code on the host, so each must be named. */
  fromSource?: readonly string[];
  /** Such as `3.12`, the default. */
  python?: string;
}

/** A list of strings in JSON is one in Python too. */
const launcher: ProgramSource["launcher"] = {
  extension: "py",
  text: (argv) =>
    `import runpy, sys\nsys.argv = ${JSON.stringify(argv)}\nrunpy.run_path(sys.argv[0], run_name="__main__")\n`,
};

/** A Python program from the user's package index, with a Python of its own. Both come through the user's uv. */
export function pypiScript(script: PypiScript): ProgramSource {
  const { package: name, bin, patch, with: extras = [], fromSource = [], python = "3.12" } = script;
  const { requirement = ({ version }) => `${name}==${version}` } = script;
  const packages = `lib/python${python}/site-packages`;
  const wheelsOnly = [`--python=${python}`, "--only-binary=:all:", ...fromSource.map((name) => `--no-binary=${name}`)];
  const interpreter = `bin/python${python}`;

  return {
    id: `Python package ${name}`,
    builds: { glibc: { since: WHEEL_GLIBC, libstdcxx: true } },
    async resolve(wanted, run) {
      const bounds = wanted === "latest" ? "" : /^\d/.test(wanted) ? `==${wanted}` : wanted;
      const bare = ["--no-deps", "--no-header", "--no-annotate", "--quiet"];
      const output = await run(["uv", "pip", "compile", "-", ...bare, ...wheelsOnly], { stdin: name + bounds });
      return output.split("==")[1]?.trim() ?? "";
    },
    recipe: (release) => JSON.stringify([forRelease(requirement, release), extras, python]) + (patch ?? ""),
    async fill(release, { dir, scratchDir, run }) {
      const cpu = GNU_CPU[release.cpu];
      const build = `cpython-${python}-linux-${cpu}-gnu`;
      await run(["uv", "python", "install", build, `--install-dir=${scratchDir}`, "--no-bin"]);
      const entries = await readdir(scratchDir, { withFileTypes: true });
      const installed = entries.find((entry) => entry.isDirectory() && entry.name.startsWith("cpython-"));
      await rename(join(scratchDir, installed?.name ?? build), dir);

      // Resolving and compiling take a Python that runs here. This fetches one, which `uv pip` did not before late 2025.
      await run(["uv", "venv", join(scratchDir, "host"), `--python=${python}`, "--no-project"]);
      const place = [`--target=${join(dir, packages)}`, `--python-platform=${cpu}-manylinux_2_${WHEEL_GLIBC}`];
      const wanted = [forRelease(requirement, release), ...extras];
      // A read-only pack cannot keep bytecode later, and its files' times do not survive an upload.
      await run(
        ["uv", "pip", "install", ...place, ...wheelsOnly, "--link-mode=copy", "--compile-bytecode", ...wanted],
        {
          env: { PYC_INVALIDATION_MODE: "UNCHECKED_HASH" },
        },
      );
      if (!bin) return;
      // The first line names the host's Python.
      const command = join(dir, packages, "bin", bin);
      await writeFile(command, (patch ? `${patch}\n` : "") + (await readFile(command, "utf8")).replace(/^#!.*\n/, ""));
    },
    entry: () => (bin ? `${packages}/bin/${bin}` : interpreter),
    // Isolated from the task's PYTHONPATH and from modules in its working directory.
    ...(bin && { interpreter: { path: interpreter, args: ["-I"] }, launcher }),
  };
}
