// What the benchmarks share: a throw-away folder, the built CLI, a clock, and measuring at two sizes.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { execa } from "execa";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const BIN = join(root, "bin/harbor.js");
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function seconds(work) {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

// Not `resourceUsage().maxRSS`, which starts from the memory of the process that forked.
export const peakMbIn = (status) => /VmHWM:\s*(\d+)/.exec(status)[1] / 1024;
const REPORT_PEAK = `--import=data:text/javascript,${encodeURIComponent(`import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(/VmHWM.*/.exec(readFileSync("/proc/self/status", "utf8"))[0]));`)}`;

/** Calls `measure` with a folder of its own, and removes the folder afterwards. */
export async function inScratch(measure) {
  const dir = mkdtempSync(join(tmpdir(), "harbor-bench-"));
  const env = {
    HARBOR_HOME: join(dir, "home"),
    DOCKER_HOST: process.env.HARBOR_TEST_DOCKER_HOST ?? `unix://${dir}/none`,
  };
  const write = (files) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), content, { mode: 0o755 });
    }
  };
  /** Times a whole process, start-up included, and gives its peak memory. */
  async function node(args, options) {
    const startedAt = performance.now();
    const { stderr, stdout } = await execa(process.execPath, [REPORT_PEAK, ...args], { cwd: dir, env, ...options });
    return {
      stdout,
      stderr,
      seconds: (performance.now() - startedAt) / 1000,
      peakMb: peakMbIn(stderr),
    };
  }
  const harbor = (args, options) => node([BIN, ...args], options);
  try {
    return await measure({
      dir,
      env,
      write,
      node,
      harbor,
      json: (path) => JSON.parse(readFileSync(join(dir, path), "utf8")),
    });
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The larger size of a job. */
export const TRIALS = Number(process.env.HARBOR_BENCH_TRIALS ?? 10_000);

const LINEAR = 11;
const FLAT = 1.3;

/** Node's flags for a run. With HARBOR_BENCH_PROFILES, its CPU profile is written to that folder. */
function profiling(name) {
  const dir = process.env.HARBOR_BENCH_PROFILES;
  return dir ? ["--cpu-prof", `--cpu-prof-dir=${dir}`, `--cpu-prof-name=${name.replace(/\W+/g, "-")}.cpuprofile`] : [];
}

/**
 * Rows that say how some work grows from a tenth of `size` to all of it. For each, `scenario(scratch, count)` makes an
 * input and measures it with what the scratch has besides:
 * - `command(name, args, covered, { flat, mostSeconds })` runs the CLI with --json, and gives what it printed. `covered` finds in that
 *   how many of the units were dealt with. With `flat`, the command's memory must not grow either.
 * - `library(name, work)` runs a function of a `Harbor` in a new process. It returns that number itself.
 * - `timed(name, work)` is the same in this process, for a server's answers.
 */
export async function growth(size, units, scenario) {
  const measure = (count) =>
    inScratch(async (scratch) => {
      const runs = new Map();
      const record = (name, covered, run) => {
        if (covered !== count) throw new Error(`"${name}" covered ${covered} of ${count} ${units}.`);
        runs.set(name, run);
      };
      // It would flatter the ratio, so it is taken off both sides.
      const { seconds: startUp } = await scratch.harbor(["--version"]);
      async function inProcess(name, args, covered, targets) {
        const { stdout, seconds, peakMb } = await scratch.node([...profiling(`${name} ${units}`), ...args]);
        const printed = JSON.parse(stdout);
        record(name, await covered(printed), { seconds, working: seconds - startUp, peakMb, ...targets });
        return printed;
      }
      await scenario(
        {
          ...scratch,
          command: (name, args, covered, targets) => inProcess(name, [BIN, ...args, "--json"], covered, targets),
          library(name, work) {
            const library = JSON.stringify(pathToFileURL(join(root, "dist/library.js")));
            const script = `console.log(JSON.stringify(await (${work})((await import(${library})).createHarbor())))`;
            return inProcess(name, ["--input-type=module", "-e", script], Number);
          },
          async timed(name, work) {
            let covered;
            const working = await seconds(async () => (covered = await work()));
            record(name, covered, { seconds: working, working });
          },
        },
        count,
      );
      return runs;
    });
  const [small, large] = [await measure(size / 10), await measure(size)];
  const [few, many] = [size / 10, size].map((count) => count.toLocaleString("en-US"));
  return [...large].flatMap(([name, { seconds, working, peakMb, flat, mostSeconds }]) =>
    [
      { name: `${name}: ${many} ${units}`, value: seconds, unit: "s", target: mostSeconds },
      { name: `  its time, against ${few}`, value: working / small.get(name).working, unit: "×", target: LINEAR },
      peakMb && { name: "  its peak memory", value: peakMb, unit: "MB" },
      flat && { name: `  the same, against ${few}`, value: peakMb / small.get(name).peakMb, unit: "×", target: FLAT },
    ].filter(Boolean),
  );
}

/** The files of a small task that passes the lint. `edits` adds others, or replaces them. */
export const taskFiles = (dir, name, { version = "1.0.0", ...edits } = {}) =>
  Object.fromEntries(
    Object.entries({
      "task.toml": `artifacts = ["/app/out"]\n[task]\nname = "bench/${name}"\nversion = "${version}"\n[verifier]\nenvironment_mode = "separate"\n[environment]\nnetwork_mode = "no-network"\n`,
      "instruction.md": `Write ${name} to /app/out.\n`,
      "environment/Dockerfile": "FROM debian:12\n",
      "tests/test.sh": `#!/bin/sh\ngrep -cx ${name} /app/out >/logs/verifier/reward.txt\n`,
      "solution/solve.sh": `#!/bin/sh\necho ${name} >/app/out\n`,
      ...edits,
    }).map(([path, content]) => [`${dir}/${name}/${path}`, content]),
  );

/** The flags that run tasks in the native sandbox on this machine's own programs. */
export const ON_HOST = ["-e", "native", "--ek", "rootfs=host"];
