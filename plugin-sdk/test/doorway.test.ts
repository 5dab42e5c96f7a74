// The real doorway and gate, in a network namespace of their own, with a stand-in for an engine's resolver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { packCacheDir } from "../../test/support/agent-harness.ts";
import { hasNamespaces, hasProgram } from "../../test/support/needs.ts";
import { doorwayArguments, hostAddon, openGate } from "../src/kits/network/index.ts";

const program = fileURLToPath(new URL("doorway-sandbox.mjs", import.meta.url));

/** Plays a scene of `doorway-sandbox.mjs`. */
async function play(scene) {
  const { signal } = new AbortController();
  const addon = await hostAddon({ cacheDir: packCacheDir, cwd: "/", env: process.env, log: console }, signal);
  const namespace = ["--user", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const child = spawn("unshare", [...namespace, process.execPath, ...doorwayArguments(addon), "127.0.0.11"]);
  onTestFinished(() => void child.kill());
  const { stdin, stdout, stderr } = child;
  const lookedUp = [];
  using gate = await openGate({
    doorway: { stdin, stdout, stderr, exited: once(child, "close").then(([status]) => status) },
    policy: { mode: "allowlist", allowedHosts: ["site.test", "slow.test"] },
    outside: {
      async lookup(name) {
        lookedUp.push(name);
        return name === "slow.test" ? new Promise(() => {}) : ["192.0.2.7"];
      },
    },
    signal,
  });
  const enter = [`--target=${child.pid}`, "--user", "--net", "--preserve-credentials"];
  const played = execa("nsenter", [...enter, process.execPath, program, scene]);
  const answers = await Promise.race([played.then(({ stdout }) => JSON.parse(stdout)), gate.lost]);
  return { answers, lookedUp };
}

describe.skipIf(!hasNamespaces || !hasProgram("ip"))("a doorway beside an engine that forwards no lookup", () => {
  const usual = { answers: ["10.0.0.2", "192.0.2.7", "ENOTFOUND"], lookedUp: ["site.test"] };

  test("resolves sidecars and allowed names, and looks up no other", async () => {
    expect(await play("usual")).toEqual(usual);
  });

  test("outlasts datagrams of any size from either side, and having no port to ask from", async () => {
    expect(await play("junk")).toEqual(usual);
  });

  test("takes an answer from the resolver alone", async () => {
    expect((await play("stranger")).answers).toEqual(["10.0.0.2"]);
  });

  test("answers a sidecar's name for many clients at once", async () => {
    expect((await play("crowd")).answers).toEqual(Array(200).fill("10.0.0.2"));
  });

  test("answers a sidecar's name while the gate has all the lookups that it takes", async () => {
    expect((await play("backlog")).answers).toEqual(["10.0.0.2"]);
  });
});
