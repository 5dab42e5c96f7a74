import { createHash, randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { capture } from "../capture.ts";
import type { SandboxAccess } from "../contract/sandbox.ts";
import { currentRunner } from "../runner.ts";
import { ALONE, checkOptionalCapabilities, decline } from "./environment-capabilities.ts";
import { type EnvironmentFixture, environmentHarness } from "./environment-harness.ts";
import { testContext } from "./fixtures.ts";

async function downloadAll(sandbox: SandboxAccess, path: string) {
  const entries: Record<string, { type: string; mode: number; target?: string; content: Buffer }> = {};
  await sandbox.download(path, async (entry) => {
    entries[entry.path] = { ...entry, content: await buffer(entry.content) };
  });
  return entries;
}

const sha256 = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const ODD_TEXT = `it's "quoted" $HOME \`id\` \\n\n\ttabs *? é 日本 -rf`;

/** The checks that every environment must pass. */
export function describeEnvironment(title: string, fixture: EnvironmentFixture): void {
  describe(`${title} keeps the environment contract`, { concurrent: fixture.concurrent ?? false }, () => {
    const harness = environmentHarness(fixture);
    const { start, signal } = harness;
    const { bulkBytes = 100 << 20 } = fixture;
    afterAll(() => harness[Symbol.asyncDispose]());

    test("a command's streams and exit status are its result", async () => {
      await using sandbox = await start();
      expect(await sandbox.sh("echo out; echo err >&2; exit 3")).toEqual({
        exitCode: 3,
        stdout: "out\n",
        stderr: "err\n",
      });
      expect((await sandbox.sh("kill -9 $$")).exitCode).toBe(137);
      expect((await capture(sandbox, { argv: ["no-such-program"] })).exitCode).toBe(127);
      expect(await sandbox.sh("echo a >/dev/stdout; echo b >/dev/stderr")).toEqual({
        exitCode: 0,
        stdout: "a\n",
        stderr: "b\n",
      });
    });

    test("joined streams keep their order", async () => {
      await using sandbox = await start();
      const chunks: Buffer[] = [];
      const argv = ["sh", "-c", "echo 1; echo 2 >&2; echo 3"];
      await sandbox.exec({ argv, stdout: (chunk) => void chunks.push(chunk), stderr: "stdout" });
      expect(Buffer.concat(chunks).toString()).toBe("1\n2\n3\n");
    });

    test("arguments and variables arrive as they are, and last for one command", async () => {
      await using sandbox = await start({ env: { BASE: "task", OVER: "task" } });
      expect((await capture(sandbox, { argv: ["printf", "%s|%s", ODD_TEXT, ""] })).stdout).toBe(`${ODD_TEXT}|`);
      const show = 'printf "%s|%s|%s" "$BASE" "$OVER" "$ONCE"';
      expect((await sandbox.sh(show, { env: { OVER: "call", ONCE: ODD_TEXT } })).stdout).toBe(`task|call|${ODD_TEXT}`);
      expect((await sandbox.sh(show)).stdout).toBe("task|task|");
    });

    test("the host's variables stay out, and HOME and PATH are set", async () => {
      await using own = environmentHarness({
        ...fixture,
        context: { ...fixture.context, env: { ...(fixture.context?.env ?? process.env), HOST_ONLY: "x" } },
      });
      await using sandbox = await own.start();
      const { stdout } = await capture(sandbox, { argv: ["env"] });
      expect(stdout).not.toContain("HOST_ONLY");
      expect(stdout).toMatch(/^HOME=\//m);
      expect(stdout).toMatch(/^PATH=.*\/bin/m);
    });

    test("the working directory and the log folders exist", async () => {
      await using sandbox = await start({ workdir: "/not/there yet" });
      expect(sandbox.info.workdir).toBe("/not/there yet");
      expect((await sandbox.sh("pwd")).stdout).toBe("/not/there yet\n");
      expect((await sandbox.sh("pwd", { cwd: "/logs/agent" })).stdout).toBe("/logs/agent\n");
      expect((await sandbox.sh("touch /logs/agent/a /logs/verifier/a /logs/artifacts/a /tmp/a")).exitCode).toBe(0);
    });

    test("stdin is closed unless given, and carries any bytes", async () => {
      await using sandbox = await start();
      expect(await sandbox.sh("cat")).toMatchObject({ exitCode: 0, stdout: "" });
      const stdin = Buffer.concat([EVERY_BYTE, randomBytes(1 << 20), Buffer.from([0xff])]);
      const chunks: Buffer[] = [];
      await sandbox.exec({ argv: ["cat"], stdin, stdout: (chunk) => void chunks.push(chunk) });
      expect(sha256(Buffer.concat(chunks))).toBe(sha256(stdin));
      expect((await sandbox.sh("echo unread", { stdin: "touch /tmp/ran\n".repeat(50_000) })).stdout).toBe("unread\n");
      expect((await sandbox.sh("test -e /tmp/ran")).exitCode).toBe(1);
    });

    test("a conversation over stdin and stdout runs beside other commands", async () => {
      await using sandbox = await start();
      const [stdin, replies] = [new PassThrough(), new PassThrough()];
      const running = sandbox.exec({ argv: ["cat"], stdin, stdout: (chunk) => void replies.write(chunk) });
      for (const message of [Buffer.from("ping"), Buffer.from([0xff])]) {
        stdin.write(message);
        expect(await new Promise((resolve) => replies.once("data", resolve))).toEqual(message);
        expect((await sandbox.sh("echo meanwhile")).stdout).toBe("meanwhile\n");
      }
      stdin.end();
      expect(await running).toBe(0);
    });

    test("a flood of output waits for a slow reader, and all arrives", async () => {
      await using sandbox = await start();
      let bytes = 0;
      let reading = false;
      const stdout = async (chunk: Buffer) => {
        expect(reading).toBe(false);
        reading = true;
        if (bytes === 0) await sleep(300);
        bytes += chunk.length;
        reading = false;
      };
      await sandbox.exec({ argv: ["head", "-c", String(bulkBytes), "/dev/zero"], stdout });
      expect(bytes).toBe(bulkBytes);
    });

    test.each([undefined, "input"])("a process left running lives on, unheard (stdin: %s)", async (stdin) => {
      await using sandbox = await start();
      const server = "(while echo noise && echo noise >&2; do echo >>/tmp/beats; sleep 0.1; done) &";
      expect((await sandbox.sh(server, stdin ? { stdin } : {})).exitCode).toBe(0);
      await sleep(2_500);
      const stillBeats = "rm /tmp/beats; sleep 1; test -e /tmp/beats";
      expect(await sandbox.sh(stillBeats)).toEqual({ exitCode: 0, stdout: "", stderr: "" });
    });

    test("aborting kills the command's process group, and spares one that detached", async () => {
      await using sandbox = await start();
      const controller = new AbortController();
      const loop = (file: string) => `while echo noise; do echo >>${file}; sleep 0.1; done`;
      const script = `trap '' TERM; (${loop("/tmp/child")}) & setsid sh -c '${loop("/tmp/detached")}' & sleep 0.3; echo ready >&2; sleep 600`;
      const reason = new Error("time is up");
      const running = sandbox.exec({
        argv: ["sh", "-c", script],
        stderr: () => controller.abort(reason),
        signal: controller.signal,
      });
      await expect(running).rejects.toBe(reason);
      expect((await sandbox.sh("rm /tmp/child /tmp/detached; sleep 1; ls /tmp/child /tmp/detached")).stdout).toBe(
        "/tmp/detached\n",
      );
    });

    test("commands get the usual signals, and orphans are reaped", async () => {
      await using sandbox = await start();
      expect((await sandbox.sh("kill -INT $$; sleep 5")).exitCode).toBe(130);
      expect((await sandbox.sh("trap 'kill 0' EXIT; echo bye")).stdout).toBe("bye\n");
      await sandbox.sh("sleep 0.1 & echo $! >/tmp/pid");
      expect((await sandbox.sh("sleep 1; test -e /proc/$(cat /tmp/pid)")).exitCode).toBe(1);
    });

    test("the sandbox outlives a command that kills every process", async () => {
      await using sandbox = await start();
      await sandbox.sh("kill -9 -1; sleep 0.5; echo done >/tmp/after");
      expect((await sandbox.sh("cat /tmp/after")).stdout).toBe("done\n");
      expect(await sandbox.diagnose(signal)).toMatchObject({ state: "running", outOfMemory: false });
    });

    test("files keep their bytes, modes, links and odd names, both ways", async () => {
      await using sandbox = await start();
      const names = ["with space", "-dash", "quo'te\"", "new\nline", "日本語", "l".repeat(200), "$(id)"];
      await sandbox.upload([
        ...names.map(
          (name) => ({ type: "file", path: `/data/deep/${name}`, mode: 0o644, content: EVERY_BYTE }) as const,
        ),
        { type: "file", path: "/data/run", mode: 0o755, content: "#!/bin/sh\necho ran\n" },
        { type: "symlink", path: "/data/link", target: "/etc/passwd" },
        { type: "directory", path: "/data/empty", mode: 0o777 },
      ]);
      expect((await sandbox.sh("/data/run; stat -c %a /data/empty")).stdout).toBe("ran\n777\n");
      const found = await downloadAll(sandbox, "/data");
      for (const name of names) expect(found[`deep/${name}`]?.content).toEqual(EVERY_BYTE);
      expect((found.run?.mode ?? 0) & 0o777).toBe(0o755);
      expect(found.link).toMatchObject({ type: "symlink", target: "/etc/passwd", content: Buffer.alloc(0) });
      expect(found.empty?.type).toBe("directory");
      expect(await downloadAll(sandbox, "/data/deep/-dash")).toMatchObject({
        "": { type: "file", content: EVERY_BYTE },
      });
      expect(Object.keys(await downloadAll(sandbox, "/data/empty"))).toEqual([""]);
      expect(await sandbox.download("/data/absent", async () => {})).toBe(false);
    });

    test("a large file streams in and out", async () => {
      await using sandbox = await start();
      const content = randomBytes(Math.min(bulkBytes, 40 << 20));
      // Not in the cache, which suites that run at once may share.
      using folder = testContext();
      const hostPath = join(folder.cacheDir, "large");
      writeFileSync(hostPath, content);
      await sandbox.upload([
        { type: "file", path: "/large", mode: 0o644, content: { hostPath, size: content.length } },
      ]);
      expect(sha256((await downloadAll(sandbox, "/large"))[""]?.content ?? Buffer.alloc(0))).toBe(sha256(content));
    });

    test("a receiver may skip content or fail, and the sandbox still works", async () => {
      await using sandbox = await start();
      await sandbox.sh("mkdir /data; head -c 9000000 /dev/zero >/data/a; cp /data/a /data/b");
      const paths: string[] = [];
      await sandbox.download("/data", async ({ path, content }) => {
        paths.push(path);
        for await (const _ of content) break;
      });
      expect(paths.sort()).toEqual(["", "a", "b"]);
      await expect(sandbox.download("/data", () => Promise.reject(new Error("no room")))).rejects.toThrow("no room");
      expect((await sandbox.sh("echo alive")).stdout).toBe("alive\n");
    });

    test.each([
      "",
      "rm -f $(command -v tar)",
      "echo '#!/bin/sh' >/tmp/rm; chmod +x /tmp/rm; mv /tmp/rm $(command -v rm)",
    ])("emptying a folder removes what was planted, and follows no link (after: %s)", async (sabotage) => {
      await using sandbox = await start();
      await sandbox.sh(`mkdir -p /a/sub /kept; touch /a/.hidden /a/sub/x /kept/x; ln -s /kept /b; ${sabotage}`);
      await sandbox.upload([
        { type: "directory", path: "/a", mode: 0o755, empty: true },
        { type: "directory", path: "/b", mode: 0o755, empty: true },
        { type: "file", path: "/a/new", mode: 0o644, content: "new" },
      ]);
      expect(Object.keys(await downloadAll(sandbox, "/a")).sort()).toEqual(["", "new"]);
      expect((await sandbox.sh("ls -A /b; ls /kept")).stdout).toBe("x\n");
    });

    test("commands run as the user that was asked for", async (context) => {
      if (!(await harness.environment()).capabilities.users)
        return decline(context, "it declares that it has only root");
      await using sandbox = await start({ users: ["worker", "4321:99"] });
      await sandbox.sh("echo 'worker:x:1234:1235::/home/worker:/bin/sh' >>/etc/passwd");
      expect((await sandbox.sh("id -u; id -g; echo $HOME", { user: "worker" })).stdout).toBe(
        "1234\n1235\n/home/worker\n",
      );
      expect((await sandbox.sh("id -u; id -g", { user: "4321:99" })).stdout).toBe("4321\n99\n");
      expect((await sandbox.sh("touch /etc/x", { user: "worker" })).exitCode).not.toBe(0);
      const secretive = "umask 077; echo mine >/logs/agent/private; echo ok >/dev/stderr";
      expect(await sandbox.sh(secretive, { user: "worker" })).toMatchObject({ exitCode: 0, stderr: "ok\n" });
      expect((await downloadAll(sandbox, "/logs/agent")).private?.content.toString()).toBe("mine\n");
      await expect(sandbox.sh("true", { user: "nobody-here" })).rejects.toThrow("nobody-here");
    });

    test("no-network leaves loopback alone up, and no route", async (context) => {
      if (!(await harness.environment()).capabilities.networkModes.includes("no-network"))
        return decline(context, "it declares that it cannot");
      await using sandbox = await start({ network: { mode: "no-network", allowedHosts: [], declared: true } });
      expect(sandbox.info.network).toBe("no-network");
      expect((await sandbox.sh("cat /proc/net/fib_trie")).stdout).toContain("127.0.0.1");
      if (fixture.hasOuterFirewall) return;
      expect((await sandbox.sh("cat /proc/net/route")).stdout.trim().split("\n")).toHaveLength(1);
    });

    test("a pack is there, and one sandbox cannot change it for another", async () => {
      using folder = testContext();
      writeFileSync(join(folder.cacheDir, "tool"), "#!/bin/sh\necho from pack\n", { mode: 0o755 });
      const packs = [
        {
          name: "tool",
          digest: `sha256:${sha256(Buffer.from("conformance"))}`,
          hostDir: folder.cacheDir,
          path: "/opt/harbor/tool",
        },
      ];
      await using first = await start({}, packs);
      await first.sh("mount -o remount,rw,bind /opt/harbor/tool; echo 'echo changed' >>/opt/harbor/tool/tool");
      await using second = await start({}, packs);
      expect((await second.sh("/opt/harbor/tool/tool")).stdout).toBe("from pack\n");
    });

    test("sandboxes share neither files nor processes", async () => {
      await using first = await start();
      await first.sh("touch /tmp/mine /etc/mine; sleep 31415 &");
      await using second = await start();
      expect((await second.sh("ls /tmp/mine /etc/mine; cat /proc/[0-9]*/cmdline | grep -ac '3141[5]'")).stdout).toBe(
        "0\n",
      );
    });

    test("the image can be asked for a file", async () => {
      const image = await harness.prepare(harness.specOf());
      expect(image.platform).toMatch(/^linux\//);
      expect([await image.hasFile("/bin/sh", signal), await image.hasFile("/no/such", signal)]).toEqual([true, false]);
    });

    checkOptionalCapabilities(harness);

    test("stopping ends running commands and leaves nothing", ALONE, async () => {
      const sandbox = await start();
      expect(await harness.leftovers()).toContainEqual(expect.objectContaining({ runner: currentRunner() }));
      const running = sandbox.sh("sleep 600").then(
        ({ exitCode }) => exitCode,
        () => "rejected",
      );
      await sleep(200);
      await sandbox.stop({ keep: false, signal });
      expect(await running).not.toBe(0);
      expect(await harness.leftovers()).toEqual([]);
    });

    test("a start that is cancelled leaves nothing", ALONE, async () => {
      const spec = harness.specOf();
      const [environment, image] = [await harness.environment(), await harness.prepare(spec)];
      for (const delayMs of [0, 3, 10, 30, 100]) {
        const controller = new AbortController();
        setTimeout(() => controller.abort(new Error("cancelled")), delayMs);
        const owner = { jobId: harness.jobId, runner: currentRunner() };
        const sandbox = await environment
          .start({ spec, image, packs: [], whileQueued: (wait) => wait(), owner, signal: controller.signal })
          .catch(() => undefined);
        await sandbox?.stop({ keep: false, signal });
        expect(await harness.leftovers()).toEqual([]);
      }
    });
  });
}
