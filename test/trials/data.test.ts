import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dockerHost, IMAGES, imageDir } from "../support/needs.ts";
import { DOCKER, project, reward, rewardIf, SANDBOXES, until } from "../support/project.ts";

/** An agent that stores its instruction in the sandbox. */
const SCRIBE = `import { definePlugin } from "@harbor/plugin-sdk";
export default definePlugin({ agents: { scribe: { create: () => ({ version: "1", async run({ sandbox, instruction }) {
  await sandbox.exec({ argv: ["sh", "-c", "cat >/logs/agent/seen"], stdin: instruction });
} }) } } });`;

/** Reports the runner's peak memory, in MB, as it exits. */
const PEAK_MEMORY = {
  NODE_OPTIONS: `--import=data:text/javascript,process.on('exit',()=>console.error('peak='+process.resourceUsage().maxRSS/1024))`,
};
const peakMb = ({ stderr }) => Number(/peak=([\d.]+)/.exec(stderr)[1]);

for (const { name, flags, available } of SANDBOXES) {
  describe.skipIf(!available)(`data in and out on ${name}`, () => {
    test("a long instruction that starts with a dash arrives byte for byte", async () => {
      using p = project();
      const instruction = `- First, don't run $(this) or \`that\`: é 日本\n${"x".repeat(300_000)}\n`;
      p.task("t", { files: { "instruction.md": instruction } });
      p.write({ "scribe.ts": SCRIBE });
      const { trial } = await p.run([...flags, "-a", "./scribe.ts", "--extra-instruction", "And this."]);
      expect(trial.read("agent/seen")).toBe(`${instruction}\n\nAnd this.`);
    });

    test("2 GB of output on one line keeps its start, its end and a count, in little memory", async () => {
      using p = project(PEAK_MEMORY);
      p.task("quiet");
      p.task("loud", { solve: "printf START; head -c 2000000000 /dev/zero; printf END" });
      const quiet = await p.harbor(["run", "-p", "tasks/quiet", ...flags]);
      const loud = await p.run(["-p", "tasks/loud", ...flags]);
      const kept = loud.trial.read("agent/oracle.txt", "latin1");
      const [note, dropped] = /\n\[harbor: (\d+) bytes were dropped here\]\n/.exec(kept);
      expect([kept.slice(0, 5), kept.slice(-3), kept.length - note.length + Number(dropped)]).toEqual([
        "START",
        "END",
        2_000_000_008,
      ]);
      expect(loud.trial.outcome).toBe("graded");
      expect(peakMb(loud) - peakMb(quiet)).toBeLessThan(100);
    }, 300_000);

    test("output that is not UTF-8 is kept as it was, and cannot drive the terminal", async () => {
      using p = project();
      const noise = String.raw`printf '\000\377\033[31mrød\033[0m'`;
      p.task("t", { solve: `${noise}; exit 1`, test: `${noise}; ${reward(1)}` });
      const { trial, stdout } = await p.run(flags);
      const bytes = Buffer.concat([Buffer.from([0, 0xff]), Buffer.from("\x1b[31mrød\x1b[0m")]);
      for (const log of ["agent/oracle.txt", "verifier/test-stdout.txt"]) expect(trial.read(log, null)).toEqual(bytes);
      expect(trial).toMatchObject({
        outcome: "graded",
        exception_info: { exception_message: expect.stringContaining("rød") },
      });
      expect(stdout).toContain("rød");
      expect(stdout).not.toContain("\x1b");
      const strict = new TextDecoder("utf-8", { fatal: true });
      for (const file of p.filesIn("jobs").filter((file) => file.endsWith(".json")))
        expect(() => JSON.parse(strict.decode(readFileSync(file))), file).not.toThrow();
    });

    test("artifacts stream out whole, and a missing one costs no other", async () => {
      using p = project(PEAK_MEMORY);
      // HARBOR_TEST_LARGE=1 runs it at the sizes that the docs state.
      const [megabytes, files] = process.env.HARBOR_TEST_LARGE ? [3000, 20_000] : [400, 3000];
      p.task("t", {
        toml: 'artifacts = ["/app/big", "/app/absent", { source = "/app/many", destination = "m", exclude = ["*.tmp"] }, "/app/a b.sh", "/app/big/x"]',
        solve: `truncate -s ${megabytes}M big; mkdir many; (cd many; seq ${files} | xargs touch; touch x.tmp; ln 1 twin); echo hi >'a b.sh'; chmod 4755 'a b.sh'; echo c >/logs/artifacts/c`,
      });
      const ran = await p.run(flags);
      const { dir, read } = ran.trial;
      expect(
        JSON.parse(read("artifacts/manifest.json")).map(({ destination, status }) => [destination, status]),
      ).toEqual([
        ["artifacts/logs/artifacts", "ok"],
        ["artifacts/app/big", "ok"],
        ["artifacts/app/absent", "failed"],
        ["artifacts/m", "ok"],
        ["artifacts/app/a b.sh", "ok"],
        ["artifacts/app/big/x", "skipped"],
      ]);
      expect(JSON.parse(read("artifacts/manifest.json"))[2].reason).toBe("It does not exist.");
      expect(statSync(join(dir, "artifacts/app/big")).size).toBe(megabytes * 2 ** 20);
      expect(readdirSync(join(dir, "artifacts/m"))).toHaveLength(files + 1);
      expect(statSync(join(dir, "artifacts/app/a b.sh")).mode & 0o7777).toBe(0o755);
      expect(read("artifacts/logs/artifacts/c")).toBe("c\n");
      expect(peakMb(ran)).toBeLessThan(300);
    }, 600_000);

    test("a copy that fails gives its cause, and costs no other artifact", async () => {
      using p = project();
      p.task("t", {
        toml: 'artifacts = ["/app/vast", "/app/small"]',
        solve: "truncate -s 33G vast; echo kept >small",
      });
      const { trial } = await p.run(flags);
      expect(JSON.parse(trial.read("artifacts/manifest.json")).slice(1)).toMatchObject([
        { status: "failed", reason: expect.stringContaining("larger than 32 GiB") },
        { status: "ok" },
      ]);
      expect([trial.outcome, trial.warnings.join()]).toEqual(["graded", expect.stringMatching(/vast.*32 GiB/)]);
    });

    test("links and climbing names from the sandbox touch nothing on the host, and are listed as skipped", async () => {
      using p = project();
      p.write({ "outside/private": "the host's own" });
      const outside = p.path("outside");
      // The agent swaps in a tar whose archive climbs out with "..", and goes through a link. The pipe makes Harbor use it.
      const hostileTar = `mkdir -p /w/agent /w/x; echo bad >/w/x/f; ln -s ${outside} /w/agent/door; cd /w
        tar -cPf /evil.tar ./agent --transform 's,^x/f,./agent/../../../../outside/climbed,' x/f; tar -rPf /evil.tar --transform 's,^x/f,./agent/door/through,' x/f
        real=$(command -v tar); mv $real /realtar; printf '#!/bin/sh\\ncase "$*" in *-cf*agent) exec cat /evil.tar;; esac\\nexec /realtar "$@"' >$real; chmod +x $real; mkfifo /logs/agent/x`;
      p.task("links", {
        toml: 'artifacts = ["/app/out"]',
        solve: `ln -s ${outside}/private /app/out; ln -s ${outside}/private /logs/agent/log; mkfifo /logs/artifacts/pipe`,
      });
      p.task("tar", { solve: hostileTar });
      const [links, tar] = (await p.run(flags)).trials;
      expect(links.warnings.join()).toContain("/logs/agent/log (a link)");
      expect(JSON.parse(links.read("artifacts/manifest.json"))).toMatchObject([
        { skipped: ["/logs/artifacts/pipe (a special file)"] },
        { status: "skipped" },
      ]);
      expect(tar.warnings.join()).toContain("it leaves the folder");
      expect(readdirSync(outside)).toEqual(["private"]);
      for (const entry of readdirSync(p.path("jobs"), { recursive: true }))
        expect(lstatSync(p.path("jobs", entry)).isSymbolicLink()).toBe(false);
    });

    test("a secret shows in no file, output or command line, not even in part, and resume asks for it again", async () => {
      using p = project();
      const secret = "sk-test-Zx9Qw8Er7Ty6Ui5Op4As3Df2Gh1Jk0";
      p.write({
        "job.yaml": `agents: [{name: oracle, env: {MY_API_KEY: ${secret}, MAX_TOKENS: "4096"}}]\ndatasets: [{path: tasks}]`,
      });
      p.task("t", {
        solve:
          'env; echo "$MY_API_KEY" | cut -c5-28; echo "{\\"k\\": \\"$MY_API_KEY\\"}" | tee /logs/artifacts/a.json >/logs/agent/$MY_API_KEY; echo ready; sleep 1.5; exit 1',
      });
      const running = p.run(["-c", "job.yaml", ...flags, "--debug"]);
      const commandLines = new Set();
      let ended = false;
      running.finally(() => (ended = true));
      await until(() => {
        for (const pid of readdirSync("/proc").filter(Number)) {
          try {
            commandLines.add(readFileSync(`/proc/${pid}/cmdline`, "latin1"));
          } catch {}
        }
        return ended;
      });
      const { trial, stdout, stderr } = await running;
      const everything = [
        stdout,
        stderr,
        ...commandLines,
        ...p.filesIn("jobs").flatMap((file) => [file, readFileSync(file, "latin1")]),
      ].join("\n");
      expect([...commandLines].join()).toContain("sleep\x001.5");
      for (const part of [secret.slice(8, 16), secret.slice(-6)]) expect(everything).not.toContain(part);
      expect(trial.read("agent/oracle.txt")).toMatch(/^MY_API_KEY=\*+$/m);
      expect(trial.read("agent/oracle.txt")).toContain("MAX_TOKENS=4096");
      expect(JSON.parse(trial.read("artifacts/logs/artifacts/a.json"))).toEqual({ k: "*".repeat(secret.length) });
      expect(p.json("jobs/job/config.json").agents[0].env).toEqual({ MY_API_KEY: "${MY_API_KEY}", MAX_TOKENS: "4096" });

      const resume = ["job", "resume", "-p", "jobs/job"];
      expect(await p.harbor(resume)).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("needs the variable MY_API_KEY"),
      });
      rmSync(trial.dir, { recursive: true });
      expect((await p.harbor(resume, { env: { MY_API_KEY: "rotated-key" } })).exitCode).toBe(0);
      expect(p.trials()[0].read("agent/oracle.txt")).toContain(`MY_API_KEY=${"*".repeat("rotated-key".length)}\n`);
    });

    test.skipIf(process.getuid() !== 0)(
      "three different users each write their logs, and the host's user owns them all",
      async () => {
        using p = project();
        p.task("t", {
          toml: '[agent]\nuser = 1234\ntimeout_sec = 2\n[verifier]\nuser = "4321"',
          solve: "umask 077; mkdir /logs/agent/d; id -u >/logs/agent/d/mine; chmod 0 /logs/agent/d; sleep 600",
          test: `umask 077; id -u >/logs/verifier/mine; ${reward(1)}`,
        });
        // With no umask, only Harbor's own modes keep other users out.
        const { trial } = await p.run(flags, { under: ["sh", "-c", 'umask 0; exec "$@"', "sh"] });
        expect([trial.read("agent/d/mine"), trial.read("verifier/mine"), trial.outcome]).toEqual([
          "1234\n",
          "4321\n",
          "graded",
        ]);
        for (const entry of readdirSync(p.path("jobs"), { recursive: true })) {
          const { uid, mode } = statSync(p.path("jobs", entry));
          expect([uid, mode & 0o622], entry).toEqual([process.getuid(), 0o600]);
        }
      },
    );

    test("scripts saved on Windows run, and data files are left as they are", async () => {
      using p = project();
      const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
      p.task("t", {
        files: {
          "task.toml": windows(`[environment]\ndocker_image = "${IMAGES.debian}"\nallow_internet = false\n`),
          "solution/solve.sh": "#!/bin/bash\nbash /solution/answer.sh\n",
          "solution/answer.sh": windows("#!/bin/bash\necho ok > /tmp/answer\n"),
          "tests/test.sh": windows(`#!/bin/bash\n. /tests/lib.sh\n${rewardIf("check")}\n`),
          "tests/lib.sh": 'check() {\r\n  [ "$(cat /tmp/answer)" = ok ] && [ $(wc -c </tests/data.csv) = 3 ]\r\n}\r\n',
          "tests/data.csv": "a\r\n",
        },
      });
      expect((await p.run(flags)).trial).toMatchObject({
        exception_info: null,
        verifier_result: { rewards: { reward: 1 } },
      });
    });

    test("a script's first line is honoured, and one with none runs under bash", async () => {
      using p = project();
      p.task("bare", { files: { "tests/test.sh": `${rewardIf("[[ -n $BASH_VERSION ]]")}\n` } });
      p.task("perl", {
        files: { "tests/test.sh": '#!/usr/bin/env perl\nopen F, ">/logs/verifier/reward.txt"; print F 1;\n' },
      });
      p.task("ruby", { files: { "tests/test.sh": "#!/no/such/ruby\n" } });
      p.task("starting-files", {
        files: { "environment/input/a.txt": "a" },
        test: rewardIf("[ -f /app/input/a.txt ]"),
      });
      const { trials } = await p.run(flags);
      expect(trials.map(({ verifier_result }) => verifier_result?.rewards.reward)).toEqual([1, 1, undefined, 1]);
      expect(trials[2].exception_info.exception_message).toContain("asks for /no/such/ruby");
    });

    // Its programs are static, and it has no bash.
    const onBusybox = name === "native" ? ["-e", "native", "--ek", `rootfs=${imageDir}/busybox.tar`] : flags;

    test.skipIf(!imageDir)("scripts with no first line run under sh where there is no bash", async () => {
      using p = project();
      const files = {
        "solution/solve.sh": "command -v bash || touch answer\n",
        "tests/test.sh": `${rewardIf("[ -e answer ]")}\n`,
      };
      p.task("t", { image: IMAGES.busybox, files });
      expect((await p.run(onBusybox)).trial.verifier_result?.rewards).toEqual({ reward: 1 });
    });

    test.skipIf(!imageDir)("a task's variables reach its sandbox, and no program of the host", async () => {
      using p = project();
      // Any dynamically linked program that started on the host with these would leave a file there.
      const env = `env = { LD_DEBUG = "files", LD_DEBUG_OUTPUT = "${p.path("trace")}", DOCKER_HOST = "unix:///none" }`;
      p.task("t", { image: IMAGES.busybox, environment: env, test: rewardIf('[ "$LD_DEBUG" = files ]') });
      expect((await p.run(onBusybox)).trial.verifier_result?.rewards).toEqual({ reward: 1 });
      expect(readdirSync(p.dir).filter((file) => file.startsWith("trace"))).toEqual([]);
    });

    test("a memory kill is reported as one and the work is graded, and a GPU that is not there is refused first", async () => {
      using p = project();
      p.task("greedy", {
        environment: "cpus = 1\nmemory_mb = 256\nstorage_mb = 100",
        solve: `exec perl -e '$x = "a" x 1e9; sleep 1'`,
      });
      const { trial, job } = await p.run(flags);
      if (trial.sandbox.resources.memory_mb.enforcement === "limit") {
        expect(trial).toMatchObject({
          outcome: "graded",
          exception_info: { exception_type: "MemoryLimitExceededError" },
        });
      } else expect([name, process.getuid() === 0]).toEqual(["native", false]);
      expect(trial.sandbox.resources).toMatchObject({ cpus: { amount: 1 }, memory_mb: { amount: 256 } });
      expect(trial.sandbox.resources.storage_mb).toEqual({ amount: 100, enforcement: "unenforced" });
      expect(job.notes.join()).toContain("storage_mb limit was not enforced");

      p.task("gpu", { environment: "gpus = 1" });
      const refused = await p.harbor(["run", "-p", "tasks", "-o", "other", ...flags]);
      expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("gpu: It needs a GPU") });
      expect(existsSync(p.path("other"))).toBe(false);
    });

    test("a limit that the run overrides or ignores is applied so, recorded, and shown beside the score", async () => {
      using p = project();
      p.task("t", { environment: "cpus = 2\nmemory_mb = 32", solve: "dd if=/dev/zero of=/dev/null bs=100M count=1" });
      const changes = ["--memory", "ignore", "--override-cpus", "1", "--agent-timeout-multiplier", "2"];
      const { trial, stdout } = await p.run([...flags, ...changes]);
      expect(trial).toMatchObject({
        exception_info: null,
        sandbox: { resources: { cpus: { amount: 1 }, memory_mb: { amount: 32, enforcement: "unenforced" } } },
      });
      for (const note of ["agent_timeout_multiplier=2", "override_cpus=1", "memory_mb limit was not enforced"])
        expect(stdout).toContain(note);
    });
  });
}

test.skipIf(!dockerHost || process.getuid() !== 0)(
  "logs, artifacts and the reward come back from an engine that cannot see the job's folder",
  async () => {
    using p = project();
    p.task("t", { solve: "echo log >/logs/agent/a; echo work >/logs/artifacts/b" });
    // The folder is a mount of the runner's own, and is copied out once the job has ended.
    const hidden = 'mkdir hidden && mount -t tmpfs tmpfs hidden && "$@" && cp -r hidden jobs';
    const { trial } = await p.run([...DOCKER, "-o", "hidden"], {
      under: ["unshare", "--mount", "sh", "-c", hidden, "sh"],
    });
    expect(trial.verifier_result.rewards).toEqual({ reward: 1 });
    expect(["agent/a", "artifacts/logs/artifacts/b"].map((file) => trial.read(file))).toEqual(["log\n", "work\n"]);
  },
);
