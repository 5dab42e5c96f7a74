import { readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scrubbedCopy } from "../../plugins/command-hub/src/scrub.ts";
import { dockerHost, hasNamespaces, IMAGES } from "../support/needs.ts";
import { DOCKER, reward, rewardIf, SANDBOXES } from "../support/project.ts";
import { benchmark, expects, verdicts } from "./support.ts";

const regrade = async (p, name, args = []) => ({
  ...(await p.harbor(["job", "regrade", "jobs/old", "-p", "tasks", "--job-name", name, ...args])),
  trials: p.trials(`jobs/${name}`),
});

describe.skipIf(!hasNamespaces)("regrading", () => {
  test("grades saved artifacts without the agent or its key, records the source and leaves it alone", async () => {
    using p = benchmark();
    p.task("t", { ask: "echo 1 >out; echo thinking >/logs/agent/notes; exit 3" });
    p.env.ACME_KEY = "set";
    const old = await p.job("old", ["-k", "2", "--ak", "needs=ACME_KEY"]);
    delete p.env.ACME_KEY;
    p.agentRuns();
    const before = p.stateOf("jobs/old");
    p.task("t", { test: `cat out; ${expects(2)}` });
    p.task("unrelated");

    const { trials, exitCode } = await regrade(p, "new");
    expect([exitCode, trials.length, verdicts(trials)]).toEqual([0, 2, { t: "regrade 0" }]);
    expect(trials.map(({ config }) => config.source_trial.trial_id).sort()).toEqual(
      old.trials.map(({ id }) => id).sort(),
    );
    expect(trials[0]).toMatchObject({
      agent_info: old.trials[0].agent_info,
      agent_result: { cost_usd: 0.25 },
      exception_info: { exception_type: "NonZeroAgentExitCodeError" },
    });
    expect(["agent/notes", "verifier/test-stdout.txt"].map((file) => trials[0].read(file))).toEqual([
      "thinking\n",
      "1\n",
    ]);
    expect(JSON.parse(trials[0].read("lock.json")).source_trial.task.digest).toBe(old.trials[0].task_digest);

    rmSync(trials[0].dir, { recursive: true });
    await p.harbor(["job", "resume", "jobs/new"]);
    expect(new Set(p.trials("jobs/new").map(({ lineage }) => lineage.source.trial_id)).size).toBe(2);

    const one = await p.harbor(["trial", "regrade", old.trials[0].dir, "-p", "tasks/t", "--json"]);
    expect([one.exitCode, verdicts([JSON.parse(one.stdout)])]).toEqual([0, { t: "regrade 0" }]);
    const renamed = await p.harbor(["trial", "regrade", old.trials[0].dir, "-p", "tasks/unrelated"]);
    expect([renamed.exitCode, renamed.stderr]).toEqual([1, expect.stringContaining("must keep its name")]);
    expect([p.agentRuns(), p.stateOf("jobs/old")]).toEqual([[], before]);
  });

  test("what cannot be regraded is refused, and work on another instruction is never reused", async () => {
    using p = benchmark();
    for (const name of ["asked", "linked"]) p.task(name);
    p.task("shared", { shared: true });
    const linked = (await p.job("old")).trials[1];
    p.write({ "private.txt": "1" });
    rmSync(`${linked.dir}/artifacts/app/out`);
    symlinkSync(p.path("private.txt"), `${linked.dir}/artifacts/app/out`);
    p.task("asked", { ask: "echo 2 >out" });

    const refused = await regrade(p, "new");
    expect(refused.stderr).toContain("linked: the artifact /app/out is missing");
    expect(refused.stderr).toContain("shared: its verifier is shared, and it ran without --snapshot");
    expect([refused.exitCode, refused.trials]).toEqual([1, []]);
    expect((await regrade(p, "new", ["-i", "asked"])).stderr).toContain("asked (what the agent sees changed)");
    expect(verdicts((await p.job("later", ["--diff", "jobs/new", "-i", "asked"])).trials)).toEqual({
      asked: "rerun 0",
    });
  });

  test("work in which a secret was masked is refused by a regrade, and run again by a diff", async () => {
    using p = benchmark();
    const secret = ["--ae", "API_KEY=sk-0123456789abcdef"];
    const write = (comment) => {
      const leaky = { ask: 'echo "$API_KEY" >out', test: `${rewardIf("grep -q ^sk- /app/out")} # ${comment}` };
      p.task("apart", leaky);
      p.task("shared", { ...leaky, shared: true });
      p.task("clean", { test: `${expects(1)} # ${comment}` });
    };
    write("old");
    await p.job("old", ["--snapshot", ...secret]);
    write("mended");
    const { stderr, exitCode } = await regrade(p, "new");
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("apart: the artifact /app/out held a secret")]);
    expect(stderr).toContain("shared: its snapshot held a secret");
    const { trials } = await p.job("diff", ["--diff", "jobs/old", "--snapshot", ...secret]);
    expect(verdicts(trials)).toEqual({ apart: "rerun 1", shared: "rerun 1", clean: "regrade 1" });
    expect(p.filesIn("jobs").filter((file) => readFileSync(file).includes("0123456789abcdef"))).toEqual([]);
  });

  test("what is carried into a new job is closed to other users, whatever the umask", async () => {
    using p = benchmark();
    const steps = { toml: '[[steps]]\nname = "one"', files: { "steps/one/instruction.md": "echo 1 >out" } };
    p.task("kept", steps);
    p.task("mended", { ...steps, test: expects(2) });
    await p.job("old");
    p.task("mended", steps);
    const under = ["sh", "-c", 'umask 0; exec "$@"', "sh"];
    await p.harbor(["run", "--diff", "jobs/old", "-y", "--job-name", "new"], { under });
    expect(verdicts(p.trials("jobs/new"))).toEqual({ kept: "reuse 1", mended: "regrade 1" });
    const entries = readdirSync(p.path("jobs/new"), { recursive: true });
    expect(entries.filter((entry) => statSync(p.path("jobs/new", entry)).mode & 0o022)).toEqual([]);
  });

  test("work that an upload masked is refused too", async () => {
    using p = benchmark();
    p.task("apart", { ask: "echo sk-0123456789abcdef >out" });
    p.task("shared", { ask: "echo sk-0123456789abcdef >out", shared: true });
    await p.job("first", ["--snapshot"]);
    await scrubbedCopy(
      { home: p.path("home"), env: { API_KEY: "sk-0123456789abcdef" } },
      p.path("jobs/first"),
      p.path("jobs/old"),
      new AbortController().signal,
    );
    expect((await regrade(p, "new")).stderr.match(/held a secret/g)).toHaveLength(2);
  });

  test("each step is regraded, and one that the agent never reached needs a rerun", async () => {
    using p = benchmark();
    const task = (name, first) =>
      p.task(name, {
        toml: '[[steps]]\nname = "a"\nmin_reward = 1\n[[steps]]\nname = "b"',
        test: expects(2),
        files: {
          "steps/a/instruction.md": "echo 1 >out",
          "steps/b/instruction.md": "echo 2 >out",
          "steps/a/tests/test.sh": first,
        },
      });
    task("stricter", expects(1));
    task("kinder", expects(3));
    await p.job("old");
    task("stricter", reward(0.5));
    task("kinder", expects(1));
    const { trials } = await p.job("new", ["--diff", "jobs/old"]);
    expect(verdicts(trials)).toEqual({ stricter: "regrade 0.5", kinder: "rerun 1" });
  });
});

const LOOK = `cat /logs/agent/notes; find /app /etc/skel /tmp/made | sort | while IFS= read -r f; do stat -c '%N %F %a %u' "$f" 2>&1; done
  stat -c '%Y %h' dated; stat -c 'links %h' twin; ls -d /etc/passwd /etc/group /opt /mnt/x 2>&1; cat /mnt key; ${rewardIf("[ -x run ]")}`;
const CHANGE = `echo thinking >/logs/agent/notes; rm start /etc/group; rm -r tree /etc/skel /opt /mnt; mkdir /etc/skel; echo file >/mnt
  echo x >run; chmod 4750 run; chown 7 run; ln run twin; ln -s /nowhere link; touch -d '2001-02-03 04:05' dated
  touch -- '-a b*' 'back\\slash' /tmp/made; mkdir empty; mkfifo pipe; echo "$API_KEY" | cut -c1-3 >key`;

for (const { name, flags, available, image = IMAGES.debian } of [
  ...SANDBOXES,
  { name: "docker with busybox", flags: DOCKER, available: Boolean(dockerHost), image: IMAGES.busybox },
]) {
  test.skipIf(!available)(`--snapshot lets a shared verifier see the same files again on ${name}`, async () => {
    using p = benchmark(flags);
    const files = { "environment/start": "1", "environment/tree/leaf": "1", "environment/kept": "1" };
    p.task("t", { shared: true, ask: CHANGE, test: LOOK, files, image });
    const [old] = (await p.job("old", ["--snapshot", "--ae", "API_KEY=sk-0123456789abcdef"])).trials;
    p.task("t", { shared: true, ask: CHANGE, test: `${LOOK} # mended`, files, image });
    const { trials, stderr } = await regrade(p, "new");
    expect(verdicts(trials), stderr).toEqual({ t: "regrade 1" });
    expect(old.read("verifier/test-stdout.txt")).toContain("links 2");
    expect(trials[0].read("verifier/test-stdout.txt")).toBe(old.read("verifier/test-stdout.txt"));
    expect(p.filesIn("jobs").filter((file) => readFileSync(file).includes("0123456789abcdef"))).toEqual([]);
  });
}

test.skipIf(!dockerHost)(
  "work in an image's volume is graded, but not regraded from a snapshot that lacks it",
  async () => {
    using p = benchmark(DOCKER);
    const files = { "environment/Dockerfile": `FROM ${IMAGES.busybox}\nVOLUME /app\n` };
    p.task("t", { shared: true, image: null, files });
    expect(verdicts((await p.job("old", ["--snapshot"])).trials)).toEqual({ t: "run 1" });
    expect((await regrade(p, "new")).stderr).toContain("the volume /app cannot be kept");
  },
);

test.skipIf(!hasNamespaces)(
  "a job without Harbor's own fields is regraded, and reused where digests are equal",
  async () => {
    using p = benchmark();
    for (const name of ["same", "fixed"]) p.task(name);
    for (const { trial_name, read } of (await p.job("old")).trials) {
      const { format_version, outcome, group, task_digest, isolation, sandbox, ...result } = JSON.parse(
        read("result.json"),
      );
      const { group: _, agent_name, agent_version, plugins, image, packs, ...lock } = JSON.parse(read("lock.json"));
      delete lock.task.fingerprint;
      p.write({ [`jobs/old/${trial_name}/result.json`]: result, [`jobs/old/${trial_name}/lock.json`]: lock });
    }
    p.task("fixed", { test: expects(2) });
    expect(verdicts((await regrade(p, "new")).trials)).toEqual({ same: "regrade 1", fixed: "regrade 0" });
    expect(verdicts((await p.job("diff", ["--diff", "jobs/old"])).trials)).toEqual({
      same: "reuse 1",
      fixed: "rerun 0",
    });
  },
);
