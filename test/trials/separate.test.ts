import { describe, expect, test } from "vitest";
import { dockerHost, IMAGES } from "../support/needs.ts";
import { DOCKER, project, reward, rewardIf, SANDBOXES } from "../support/project.ts";

const SEPARATE = '[verifier]\nenvironment_mode = "separate"';

for (const { name, flags, available } of SANDBOXES) {
  describe.skipIf(!available)(`a separate verifier on ${name}`, () => {
    test("only the declared artifacts cross, each to its own path", async () => {
      using p = project();
      p.task("t", {
        toml: `artifacts = [{ source = "/app/out", destination = "renamed" }, "/app/tree", "/app/absent"]\n${SEPARATE}\n[[verifier.collect]]\ncommand = "echo hooked >/logs/artifacts/h"\n[[verifier.collect]]\ncommand = "false"`,
        solve: `echo work >out; touch private; mkdir -p tree/sub; cd tree; echo x >sub/x; chmod 4755 sub/x; ln -s sub/x near; ln -s /app/tree/sub/x sub/absolute
          ln -s /tests/test.sh far; ln -s ../../tests/test.sh up; ln -s . here; ln -s here/.. trick; (while :; do ${reward(1)}; sleep 0.05; done) &`,
        test: `find /app /logs/artifacts ! -type d | sort; cat out tree/near tree/sub/absolute; stat -c %a tree/sub/x; sleep 0.2; ${rewardIf("[ -e /logs/verifier/reward.txt ]")}`,
      });
      const { trial } = await p.run(flags);
      expect(trial.read("verifier/test-stdout.txt").trim().split("\n")).toEqual([
        ...[
          "/app/out",
          "/app/tree/here",
          "/app/tree/near",
          "/app/tree/sub/absolute",
          "/app/tree/sub/x",
          "/logs/artifacts/h",
        ],
        ...["work", "x", "x", "755"],
      ]);
      expect(trial).toMatchObject({
        verifier_result: { rewards: { reward: 0 } },
        verifier_environment_mode: "separate",
        isolation: {
          verifier_mode: "separate",
          artifact_whitelist: true,
          agent_network: "no-network",
          verifier_network: "no-network",
        },
      });
      expect(trial.warnings.join()).toContain("A collect hook in main failed");
    });

    test("a replaced program and a test hook sway only a shared verifier, and each result has its mode", async () => {
      using p = project();
      const solve = "rm /usr/bin/cmp; ln -s true /usr/bin/cmp; echo pass >conftest.py";
      const test = `cmp -s /dev/null /tests/test.sh && echo program; [ -e conftest.py ] && echo hook; ${reward(0)}`;
      p.task("separate", { toml: SEPARATE, solve, test });
      p.task("shared", { solve, test });
      const found = (await p.run(flags)).trials.map(({ verifier_environment_mode, isolation, read }) => [
        verifier_environment_mode,
        isolation.verifier_mode,
        read("verifier/test-stdout.txt"),
      ]);
      expect(found).toEqual([
        ["separate", "separate", ""],
        ["shared", "shared", "program\nhook\n"],
      ]);
    });

    test("an artifact that is a link to a folder crosses as that folder, and one to the tests does not", async () => {
      using p = project();
      p.task("t", {
        toml: `artifacts = ["/app/latest", "/app/answers"]\n${SEPARATE}`,
        solve: "mkdir v2; echo work >v2/out; ln -s /app/v2/out v2/alias; ln -s v2 latest; ln -s /tests answers",
        test: rewardIf('[ "$(cat latest/alias)" = work -a ! -e answers/test.sh ]'),
      });
      expect((await p.run(flags)).trial.verifier_result.rewards).toEqual({ reward: 1 });
    });

    test("permissions cross too, but never keep a verifier that is not root from reading", async () => {
      using p = project();
      const toml = `artifacts = ["/app/key", "/app/tree"]\n${SEPARATE}`;
      const solve = `mkdir -p tree/own; echo k | tee key tree/own/x >tree/fixed
        chmod 600 key; chmod 1700 tree/own; chmod 2750 tree/own/x; chmod 444 tree/fixed`;
      const test = `stat -c %a key tree/own tree/own/x tree/fixed | xargs; ${rewardIf("grep -q k key tree/own/x")}`;
      p.task("as-root", { toml, solve, test });
      if (name === "docker") p.task("as-user", { toml: `${toml}\nuser = "nobody"`, solve, test });
      const { trials } = await p.run(flags);
      expect(trials.map((trial) => trial.read("verifier/test-stdout.txt"))).toEqual([
        "600 700 750 444\n",
        ...(name === "docker" ? ["604 705 755 444\n"] : []),
      ]);
      for (const trial of trials) expect(trial.verifier_result.rewards).toEqual({ reward: 1 });
    });

    test("an artifact nested thousands deep does not void a failed trial", async () => {
      using p = project();
      const solve = `perl -e 'for (1..2100) { mkdir "d"; chdir "d" }'`;
      p.task("t", { toml: `artifacts = ["/app/d"]\n${SEPARATE}`, solve, test: reward(0) });
      const { trial } = await p.run(flags);
      expect(trial.outcome).toBe("graded");
      expect(trial.read("artifacts/manifest.json")).toContain("nested more than 256 deep");
    });

    test("work that happens to spell a secret is graded as it was, and masked only on disk", async () => {
      using p = project();
      p.task("t", {
        toml: `artifacts = ["/app/out", "/app/url"]\n${SEPARATE}`,
        solve: "mkdir -p out/postgres; echo postgres://db | tee url >out/postgres/url; ln out/postgres/url out/again",
        test: rewardIf('[ "$(cat url out/postgres/url out/again | grep -c ^postgres://db)" = 3 ]'),
      });
      const { trial } = await p.run([...flags, "--ae", "DB_PASSWORD=postgres"]);
      expect(trial.verifier_result.rewards).toEqual({ reward: 1 });
      expect(trial.read("artifacts/app/out/********/url")).toBe("********://db\n");
    });
  });
}

test.skipIf(!dockerHost)("a link does not make root hand in a folder that is closed to the agent", async () => {
  using p = project();
  p.task("t", {
    toml: `artifacts = ["/tmp/theirs", "/tmp/mine"]\n${SEPARATE}\n[agent]\nuser = "nobody"`,
    solve: "cd /tmp; mkdir own; touch own/out; ln -s own mine; ln -s /etc theirs",
    test: rewardIf("[ -e /tmp/mine/out -a ! -e /tmp/theirs/shadow ]"),
  });
  expect((await p.run(DOCKER)).trial.verifier_result.rewards).toEqual({ reward: 1 });
});

describe.skipIf(!dockerHost)("a separate verifier's image", () => {
  test("is built from tests/, with its own variables and nothing uploaded", async () => {
    using p = project();
    p.task("t", {
      toml: '[verifier.environment]\nnetwork_mode = "no-network"\nenv = { OWN = "yes" }',
      environment: 'env = { AGENTS = "only" }',
      test: rewardIf('[ "$OWN$AGENTS" = yes -a ! -e /tests/Dockerfile -a ! -e /usr/bin/python3 ]'),
      files: { "tests/Dockerfile": `FROM ${IMAGES.busybox}\nCOPY test.sh /tests/\nRUN chmod +x /tests/test.sh\n` },
    });
    expect((await p.run(DOCKER)).trial.verifier_result?.rewards).toEqual({ reward: 1 });
    expect(p.json("jobs/job/lock.json").trials[0].verifier_images).toEqual([expect.stringMatching(/sha256:/)]);
  });

  test.for([
    ["all", `\uFEFF#!/bin/sh\r\n. /tests/lib/check.sh\r\n${rewardIf("check")}\r\n`],
    ["with only a mark", `\uFEFF#!/bin/sh\n. /tests/lib/check.sh\n${rewardIf("check")}\n`],
    ["only a helper", `#!/bin/sh\n. /tests/lib/check.sh\n${rewardIf("check")}\n`],
  ])("may hold scripts that were saved on Windows, whose data is left as it is (%s)", async ([, entry]) => {
    using p = project();
    p.task("t", {
      toml: SEPARATE,
      files: {
        "tests/Dockerfile": `FROM ${IMAGES.busybox}\nCOPY . /tests/\n`,
        "tests/test.sh": entry,
        "tests/lib/check.sh": "check() {\r\n  [ $(wc -c </tests/data.csv) = 3 ]\r\n}\r\n",
        "tests/data.csv": "a\r\n",
      },
    });
    expect((await p.run(DOCKER)).trial).toMatchObject({
      exception_info: null,
      verifier_result: { rewards: { reward: 1 } },
    });
  });

  test("that cannot be built voids the trial before the agent spends anything", async () => {
    using p = project();
    p.task("t", { toml: SEPARATE, files: { "tests/Dockerfile": `FROM ${IMAGES.busybox}\nRUN echo broken; false\n` } });
    expect((await p.run(DOCKER)).trial).toMatchObject({
      outcome: "void",
      agent_execution: null,
      exception_info: { exception_type: "SandboxBuildFailedError" },
    });
  });
});
