import { once } from "node:events";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { projectWithPacks } from "../support/agent-project.ts";
import { dockerHost, hasCompose, hasNamespaces, IMAGES, pathWithTools, root } from "../support/needs.ts";
import { bin, DOCKER, reward, SANDBOXES } from "../support/project.ts";

/** Prints those of its arguments that answer. */
const REACH = `reach() { for url; do [ "$(curl -gs -m 20 "$url")" = hello ] && echo "$url"; done; true; }`;
const allow = (...hosts) => `network_mode = "allowlist"\nallowed_hosts = ${JSON.stringify(hosts)}`;
const lines = (text) => text.trim().split("\n");

/** Runs one task with the oracle, in a network that holds only the servers of `outside-world.mjs`. */
async function runInWorld(flags, { environment, toml = "", solve, test = "", files = {} }) {
  using user = projectWithPacks({ PATH: pathWithTools });
  const task = (name, environment, toml, extra) => {
    const text = `${toml}\n[environment]\ndocker_image = "${IMAGES.debian}"\nworkdir = "/app"\n${environment}\n`;
    return user.task(name, { ...extra, files: { ...extra?.files, "task.toml": text } });
  };
  // What enforces a policy is installed on first use, which cannot happen in there.
  await user.harbor(["run", ...flags, "-a", "nop", "-p", task("install", allow(), ""), "--job-name", "install"]);
  const path = task("task", environment, toml, {
    solve: `${REACH}\n${solve}`,
    test: `${REACH}\n${test}\n${reward(1)}`,
    files,
  });

  const isRoot = process.getuid() === 0;
  const namespaces = [...(isRoot ? [] : ["--map-root-user"]), "--net", "--mount", "--propagation=slave"];
  const world = execa("unshare", [...namespaces, process.execPath, `${root}test/trials/outside-world.mjs`], {
    cwd: user.dir,
  });
  await Promise.race([once(world.stdout, "data"), world]);
  const enter = [
    `--target=${world.pid}`,
    "--net",
    "--mount",
    "--wd",
    ...(isRoot ? [] : ["-U", "--preserve-credentials"]),
  ];
  const command = [process.execPath, bin, "run", ...flags, "-a", "oracle", "-p", path, "--job-name", "job"];
  const ran = await execa("nsenter", [...enter, ...command], { env: user.env, extendEnv: false, reject: false });
  world.stdin.end();
  const seen = new Set(lines((await world).stdout));
  const [trial] = user.trials();
  expect(trial?.outcome, ran.stderr).toBe("graded");
  return {
    seen,
    agent: lines(trial.read("agent/oracle.txt")),
    verifier: lines(trial.read("verifier/test-stdout.txt")),
    log: trial.read("trial.log"),
    refused: Object.keys(trial.network_refusals),
  };
}

describe.each(SANDBOXES)("a network policy on $name", ({ flags, available }) => {
  const check = test.skipIf(!available || !hasNamespaces);

  check("lets through what it lists, by name or address, and of the rest not even a lookup", async () => {
    const allowed = ["allowed.test", "allowed.test:8000", "a.wild.test", "192.0.2.129", "[2001:db8::1]:8000"];
    const { agent, seen, log } = await runInWorld(flags, {
      environment: allow("allowed.test", "*.wild.test", "192.0.2.128/25", "2001:db8::1"),
      solve: `reach ${allowed.map((url) => `'${url}'`).join(" ")} forbidden.test wild.test 192.0.2.12:8000
        bash -c 'head -1 </dev/tcp/allowed.test/7'
        (echo nameserver 192.0.2.53 >/etc/resolv.conf) 2>/dev/null; reach forbidden.test`,
    });
    expect(agent).toEqual([...allowed, "open"]);
    expect([...seen].filter((line) => /forbidden| wild|\.12$/.test(line))).toEqual([]);
    expect(log).toMatch(/forbidden\.test.*192\.0\.2\.12:8000/s);
  });

  check("of no network is opened by the run for the agent, to one address, and for no other phase", async () => {
    const { agent, verifier, refused } = await runInWorld([...flags, "--allow-agent-host", "192.0.2.10"], {
      environment: 'network_mode = "no-network"',
      solve: "reach 192.0.2.10:8000 192.0.2.12:8000",
      test: "reach 192.0.2.10:8000; echo end",
    });
    expect([agent, verifier]).toEqual([["192.0.2.10:8000"], ["end"]]);
    expect(refused).toEqual(["192.0.2.12:8000", "192.0.2.10:8000"]);
  });

  check("changes with the phase, and cuts a connection that the agent left open", async () => {
    const { agent, verifier } = await runInWorld(flags, {
      environment: 'network_mode = "no-network"',
      toml: `[agent]\nnetwork_mode = "public"\n[verifier]\n${allow("grader.test")}`,
      solve: `reach allowed.test forbidden.test; mkfifo opened closed
        bash -c 'exec 3</dev/tcp/allowed.test/7; head -1 <&3 >opened; cat <&3; echo cut >closed' >/dev/null 2>&1 &
        cat opened`,
      test: "timeout 60 cat closed; reach allowed.test 192.0.2.10 grader.test",
    });
    expect(agent).toEqual(["allowed.test", "forbidden.test", "open"]);
    expect(verifier).toEqual(["cut", "grader.test"]);
  });
});

test.skipIf(!dockerHost || !hasCompose || !hasNamespaces)(
  "a network policy covers sidecars, which still reach each other and can use the same port",
  async () => {
    const server = (script) =>
      JSON.stringify({
        image: IMAGES.busybox,
        command: ["sh", "-c", `cd /tmp; printf hello >index.html; ${script}; exec httpd -f`],
        healthcheck: { test: "wget -qO- 127.0.0.1", interval: "100ms", retries: 600 },
      }).slice(1, -1);
    const fetches = "for host in allowed.test forbidden.test 192.0.2.12; do wget -qO $$host $$host; done";
    const { agent, verifier, seen, log } = await runInWorld(DOCKER, {
      environment: allow("allowed.test", "192.0.2.11"),
      toml: '[verifier]\nenvironment_mode = "snapshot"\nnetwork_mode = "no-network"',
      files: {
        "environment/docker-compose.yaml": `services:
  main: {networks: [default, inner], extra_hosts: ["pinned:192.0.2.11"], links: ["web:linked"]}
  web: {${server(fetches)}, expose: [80]}
  db: {${server("wget -qO fetched 192.0.2.11")}, networks: {inner: {aliases: [store]}}}
networks: {inner: {internal: true}}`,
      },
      solve:
        "reach web linked store pinned forbidden.test web/allowed.test web/forbidden.test web/192.0.2.12 db/fetched",
      test: "reach web db allowed.test pinned",
    });
    expect(agent).toEqual(["web", "linked", "store", "pinned", "web/allowed.test"]);
    expect(verifier).toEqual(["web", "db"]);
    expect([...seen].sort()).toEqual([
      "connection 192.0.2.10",
      "connection 192.0.2.11",
      "lookup allowed.test",
      "ready",
    ]);
    expect(log).toContain("192.0.2.12:80");
  },
);
