// The limits of docs/limits.md on users' files. Each refusal must come within a cap on memory and on CPU time.
import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { hasProgram } from "../support/needs.ts";
import { project } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

const CAPPED = {
  under: ["prlimit", `--data=${768 << 20}`, "--cpu=20"],
  env: { NODE_OPTIONS: "--max-old-space-size=256" },
};

/** A sparse file, too large to have been read. */
const HUGE = "";
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const levels = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1, n)).join("\n");
const ALIAS_BOMB = `a0: &a0 [x]\n${levels(12, (n, last) => `a${n}: &a${n} [${Array(9).fill(`*a${last}`)}]`)}`;
const ENV_BOMB = `A0=x\n${levels(40, (n, last) => `A${n}=\${A${last}}\${A${last}}`)}`;
const DEEP_TRAJECTORY = `{"agent": {"name": "a", "version": "1"}, "steps": [{"step_id": 1, "source": "user", "message": ""}], "extra": {"a": ${nested(1e5)}}}`;

test.concurrent.skipIf(!hasProgram("prlimit")).each([
  ["run -c f.json", "is larger than 16 MiB", "f.json", HUGE],
  ["run -c /dev/zero", "is larger than 16 MiB"],
  ["run -c f.json", "is nested more than 64 deep", "f.json", `{"a": ${nested(1e5)}}`],
  ["run -c f.json", "has more than 2000000 values", "f.json", `{"a": [${"0,".repeat(3e6)}0]}`],
  ["run -c f.yaml", "is too large for YAML", "f.yaml", `a: [${"0,".repeat(3e6)}0]`],
  ["run -c f.yaml", "is nested more than 64 deep", "f.yaml", `a: ${nested(1e5)}`],
  ["run -c f.yaml", "Excessive alias count", "f.yaml", ALIAS_BOMB],
  ["run -k 1000000000", "2000000"],
  ["run --env-file f", "is larger than 1 MiB", "f", HUGE],
  ["run --env-file f", "fills in more than 1 MiB", "f", ENV_BOMB],
  ["run", "task.toml is larger than 16 MiB", "tasks/t/task.toml", HUGE],
  ["run", "nested", "tasks/t/task.toml", `a = ${nested(1e5)}`],
  ["run", "is nested more than 64 deep", "tasks/t/task.toml", `${"a.".repeat(1e5)}a = 1`],
  ["run", "instruction.md is larger than 16 MiB", "tasks/t/instruction.md", HUGE],
  ["run -p dataset.toml", "is larger than 16 MiB", "dataset.toml", HUGE],
  ["dataset list --registry-path f.json", "is larger than 128 MiB", "f.json", HUGE],
  ["run --load-trajectory f.json", "is larger than 256 MiB", "f.json", HUGE],
  ["trajectory validate f.json", "at most 500 MiB", "f.json", HUGE],
  ["trajectory validate f.json", "is nested more than 500 deep", "f.json", DEEP_TRAJECTORY],
  ["leaderboard show f.json", "is larger than 256 MiB", "f.json", HUGE],
  ["adapter run table --source f.jsonl -y", "200", "f.jsonl", `{"a": ${nested(1e5)}}`],
])("harbor %s: %s", async (line, message, file, content) => {
  using p = project();
  simulate(p, { t: {} });
  if (file) p.write({ [file]: content });
  if (content === HUGE) truncateSync(p.path(file), 2 ** 30);
  const { exitCode, all } = await p.harbor(line.split(" "), { ...CAPPED, all: true });
  expect([exitCode, all.slice(0, 2000)]).toEqual([1, expect.stringContaining(message)]);
  expect(all).not.toContain("This is a bug");
});

test("a config may come through a pipe", async () => {
  using p = project();
  const under = ["sh", "-c", 'echo "n_attempts: 3" | "$@"', "sh"];
  const { stdout } = await p.harbor(["run", "-c", "/dev/stdin", "--print-config"], { under });
  expect(JSON.parse(stdout).n_attempts).toBe(3);
});
