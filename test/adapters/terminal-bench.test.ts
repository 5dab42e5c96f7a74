import { existsSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { dockerHost, hasCompose, IMAGES, pathWithTools } from "../support/needs.ts";
import { DOCKER, project } from "../support/project.ts";

const variable = (name) => `\${T_BENCH_${name}}`;
const client = (context, more = "") => `services:
  client:
    build: { context: ${context}, dockerfile: Dockerfile }
    image: ${variable("TASK_DOCKER_CLIENT_IMAGE_NAME")}
    container_name: ${variable("TASK_DOCKER_CLIENT_CONTAINER_NAME")}
    command: ["sh", "-c", "sleep infinity"]
    working_dir: /work
    environment:
      - TEST_DIR=${variable("TEST_DIR")}
      - GREETING=say "hi"=1
    volumes:
      - ${variable("TASK_LOGS_PATH")}:${variable("CONTAINER_LOGS_PATH")}
${more}`;

function oldTasks() {
  const u = project({ PATH: pathWithTools });
  const task = (name, files) => {
    const all = {
      "task.yaml":
        "# canary GUID 0\ninstruction: |-\n  Write the greeting.\nmax_agent_timeout_sec: 90.0\ntags: [e5, .]\ndifficulty:\nparser_name: pytest\n",
      "docker-compose.yaml": client("."),
      Dockerfile: `FROM ${IMAGES.debian}\nCOPY . /seen\nCOPY ["./tests/given.txt", "/given.txt"]\n`,
      // It exits with 0 whether or not the tests pass.
      "run-tests.sh": "#!/bin/bash\npytest $TEST_DIR/test_outputs.py -rA\nexit 0\n",
      "tests/given.txt": "given",
      "tests/test_outputs.py": `import glob\n\ndef test_it():\n    assert open("/work/out").read() == 'say "hi"=1'\n\ndef test_nothing_leaked():\n    assert not [p for n in ("solution.sh", "test_outputs.py", "secret") for p in glob.glob("/seen/**/" + n, recursive=True)]\n`,
      "solution.sh": 'printf %s "$GREETING" >out\n',
      ...files,
    };
    u.write(Object.fromEntries(Object.entries(all).map(([path, text]) => [`old/${name}/${path}`, text])));
  };
  task("plain", {});
  task("keys", { "solution.sh": undefined, "solution.yaml": "- command: ls\n" });
  task("bad-time", { "task.yaml": "instruction: Do.\nmax_test_timeout_sec: soon\n" });
  task("sidecar", {
    "docker-compose.yaml": client(
      "client",
      `  server:\n    build: server\n    image: ${variable("TASK_DOCKER_NAME_PREFIX")}__server\n    init: true\n    depends_on: [client]\n`,
    ),
    Dockerfile: undefined,
    "client/Dockerfile": `FROM ${IMAGES.debian}\nCOPY . /seen\n`,
    "server/Dockerfile": `FROM ${IMAGES.busybox}\nCOPY secret /www/index.html\nCMD ["busybox", "httpd", "-f", "-h", "/www"]\n`,
    "server/secret": 'say "hi"=1',
    "solution.sh": "getent hosts client && curl -s --retry 20 --retry-connrefused server >out\n",
  });
  return u;
}

test("migrate converts what it can, and reports the rest", async () => {
  using u = oldTasks();
  const migrate = () => u.harbor(["task", "migrate", "-i", "old", "-o", "tasks", "--memory-mb", "512", "--json"]);
  const { exitCode, stdout, stderr } = await migrate();
  expect(exitCode, stderr).toBe(1);
  expect(JSON.parse(stdout || "{}"), stderr).toMatchObject({
    migrated: ["plain", "sidecar"],
    failed: [
      { task: "bad-time", problem: expect.stringMatching(/task\.yaml.*max_test_timeout_sec/s) },
      { task: "keys", problem: expect.stringContaining("solution.yaml") },
    ],
  });
  const toml = readFileSync(u.path("tasks/plain/task.toml"), "utf8");
  expect(toml).toMatch(/^# canary GUID 0\n/);
  expect(parse(toml)).toMatchObject({
    metadata: { author_name: "unknown", category: "software_engineering", tags: ["e5", "."] },
    agent: { timeout_sec: 90 },
    verifier: { timeout_sec: 60 },
    environment: { memory_mb: 512 },
  });
  expect(existsSync(u.path("tasks/plain/environment/docker-compose.yaml"))).toBe(false);
  expect(JSON.parse((await migrate()).stdout).migrated).toEqual([]);
});

test.skipIf(!dockerHost || !hasCompose)(
  "converted tasks run on Docker, and are graded by their output",
  { timeout: 400_000 },
  async () => {
    using u = oldTasks();
    await u.harbor(["task", "migrate", "-i", "old/sidecar", "-o", "tasks"]);
    const [sidecar, plain] = await Promise.all([
      u.run(["-a", "oracle", "-y", ...DOCKER]),
      u.harbor([
        "adapter",
        "verify",
        "terminal-bench-1",
        "--source",
        "old",
        "--task-ids",
        "plain",
        "--json",
        ...DOCKER,
      ]),
    ]);
    expect(sidecar.trial, sidecar.stderr).toMatchObject({
      exception_info: null,
      verifier_result: { rewards: { reward: 1 } },
    });
    expect(plain.stderr).toContain("keys is left out");
    expect(JSON.parse(plain.stdout)).toMatchObject({
      failures: [],
      checks: { oracle: { passed: 1 }, nop: { passed: 1 } },
    });
  },
);
