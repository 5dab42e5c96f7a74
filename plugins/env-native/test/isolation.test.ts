import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { capture } from "@harbor/plugin-sdk";
import { sampleTask } from "@harbor/plugin-sdk/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { findCgroupParents } from "../../../plugin-sdk/src/kits/namespaces/sandbox/cgroups.ts";
import { hasNamespaces, hasProgram } from "../../../test/support/needs.ts";
import { folderOf, harnessOf, isRoot, processesWith } from "./support.ts";

describe.skipIf(!hasNamespaces)("on the host's programs", () => {
  const harness = harnessOf({ rootfs: "host" });
  afterAll(() => harness[Symbol.asyncDispose]());

  test("only programs show, by any path, and writes stay in the sandbox", async () => {
    using secret = folderOf({ key: "secret" });
    fs.chmodSync(secret.dir, 0o755);
    const name = basename(secret.dir);
    await using sandbox = await harness.start();
    expect(sandbox.image.origin).toBe("host");
    const roots = ["", "/..", "/usr/../..", "/proc/1/root", "/proc/1/cwd/.."].map((root) => `${root}${secret.dir}/key`);
    expect((await sandbox.sh(`cat ${roots.join(" ")} /etc/shadow; find /home /root /tmp /var -type f`)).stdout).toBe(
      "",
    );
    expect((await sandbox.sh(`echo x >/usr/bin/${name} && cat /usr/bin/${name}`)).stdout).toBe("x\n");
    expect(fs.existsSync(`/usr/bin/${name}`)).toBe(false);
  });

  test("its root is not the host's, and cannot change its mounts", async () => {
    using pack = folderOf({ tool: "original" });
    await using sandbox = await harness.start({}, [
      { name: "p", digest: "sha256:0", hostDir: pack.dir, path: "/opt/a pack" },
    ]);
    const attempts = [
      "test -w /proc/sys/kernel/core_pattern",
      "test -w /proc/sysrq-trigger",
      "test -w /sys/power/state",
      "mknod /tmp/zero c 1 5",
      "umount /dev/shm",
      "mount -o remount,rw,bind '/opt/a pack'",
      "unshare -m mount -o remount,rw,bind '/opt/a pack'",
      "unshare -m umount -l '/opt/a pack'",
      "touch '/opt/a pack/tool'",
    ];
    for (const attempt of attempts) expect((await sandbox.sh(attempt)).exitCode, attempt).not.toBe(0);
    expect((await sandbox.sh("cat '/opt/a pack/tool'")).stdout).toBe("original");
    expect((await sandbox.sh("readlink /proc/1/fd/*")).stdout).toMatch(/^((pipe:.*|\/dev\/null)\n)+$/);
    await sandbox.sh("sleep 271828 &");
    const [pid] = await vi.waitUntil(
      () => processesWith("sleep\u0000271828").length > 0 && processesWith("sleep\u0000271828"),
    );
    if (isRoot) expect(fs.statSync(`/proc/${pid}`).uid).not.toBe(0);
  });

  test("a folder that was removed and made again is seen to have lost its files", async () => {
    await using sandbox = await harness.start();
    await sandbox.sh("rm -r /var; mkdir -p /var/log; touch /usr/bin/planted");
    const changes = await sandbox.inspection.changes(harness.signal);
    expect(changes).toContainEqual({ path: "/var/lib", change: "deleted" });
    expect(changes).toContainEqual({ path: "/var/log", change: "modified" });
    expect(changes.filter(({ path }) => path.startsWith("/usr/"))).toEqual([
      { path: "/usr/bin", change: "modified" },
      { path: "/usr/bin/planted", change: "added" },
    ]);
  });

  test("files that come and go disturb neither an inspection nor a snapshot", async () => {
    await using sandbox = await harness.start();
    await sandbox.sh("touch still; while :; do mkdir -p $(seq -f busy/%g/a 100); rm -r busy; done &");
    for (let round = 0; round < 5; round++) {
      expect(await sandbox.inspection.changes(harness.signal)).toContainEqual({ path: "/app/still", change: "added" });
      const copy = await sandbox.snapshot(harness.signal);
      expect(await copy.exec({ argv: ["test", "-e", "still"] })).toBe(0);
    }
  });

  test("a snapshot keeps deletions, owners and holes, and refuses nothing that is merely odd", async () => {
    await using sandbox = await harness.start();
    const { users } = (await harness.environment()).capabilities;
    await sandbox.sh(`rm -r /var /etc/group; mkdir /var; ln -s /etc/hostname link; mkfifo pipe; truncate -s 50G holes
      echo a >owned; chown 7:8 owned; chmod 4700 owned; ln owned twin; mkdir shut; chmod 0 shut`);
    const copy = await sandbox.snapshot(harness.signal);
    const script = "ls -A /var /etc/group; readlink link; stat -c %s:%b holes; stat -c %u:%a:%h owned; ls";
    expect((await capture(copy, { argv: ["sh", "-c", script] })).stdout.split("\n")).toEqual([
      ...["/var:", "/etc/hostname", `${50 * 2 ** 30}:0`, `${users ? 7 : 0}:4700:2`],
      ...["holes", "link", "owned", "pipe", "shut", "twin", ""],
    ]);
  });

  test("a snapshot is refused if a mount point has become a link", async () => {
    await using sandbox = await harness.start();
    using elsewhere = folderOf();
    const [{ description }] = await harness.leftovers();
    fs.symlinkSync(elsewhere.dir, `${description.replace("sandbox ", "")}/upper/root/sys`);
    await expect(sandbox.snapshot(harness.signal)).rejects.toThrow("/sys has become a link");
    expect(await harness.leftovers()).toHaveLength(1);
  });

  test("a mount whose source is missing is refused before any trial", async () => {
    const mounts = [{ type: "bind", source: "/no/such/folder", target: "/in" }];
    expect(await (await harness.environment()).refusals(harness.specOf({ mounts }))).toEqual([
      expect.stringContaining("/no/such/folder"),
    ]);
  });

  test("a user has the groups that list it, unless a group is named", async (context) => {
    if (!(await harness.environment()).capabilities.users) return context.skip("there is only root here");
    await using sandbox = await harness.start();
    await sandbox.sh("echo w:x:12:13::/:/bin/sh >>/etc/passwd; printf 'a:x:40:x,w\\nb:x:41:ww\\n' >>/etc/group");
    expect((await sandbox.sh("id -u; id -G; touch /etc/x || echo no", { user: "w" })).stdout).toBe("12\n13 40\nno\n");
    expect((await sandbox.sh("id -G", { user: "w:b" })).stdout).toBe("41\n");
  });

  test("the number of processes is limited where a cgroup can do it", async (context) => {
    if (!findCgroupParents().pids) return context.skip("no cgroup may be made here");
    await using sandbox = await harness.start();
    const [{ description }] = await harness.leftovers();
    const { cgroups } = JSON.parse(fs.readFileSync(`${description.replace("sandbox ", "")}.json`, "utf8"));
    const limit = cgroups.map((dir) => `${dir}/pids.max`).find(fs.existsSync);
    expect(fs.readFileSync(limit, "utf8")).toBe("4096\n");
    // Lowered, so that the test need not load the machine to meet it.
    fs.writeFileSync(limit, "20");
    for (const stdin of [undefined, "a shell of its own"]) {
      const script = "(for i in $(seq 30); do sleep 600 & done)";
      expect((await sandbox.sh(`${script}; kill 0`, { stdin })).stderr).toMatch(/fork/i);
    }
  });

  test("the input of a command can be opened again after its end", async () => {
    await using sandbox = await harness.start();
    expect((await sandbox.sh("cat; cat /dev/stdin", { stdin: "text" })).stdout).toBe("text");
  });

  test("a task may ask for them, and is refused if one is missing", async () => {
    await using unasked = harnessOf();
    const task = (host_programs) => sampleTask({ metadata: { host_programs } });
    const refusals = async (own, changes) => (await own.environment()).refusals(own.specOf(changes));
    expect((await unasked.prepare(unasked.specOf({ task: task(["sh"]) }))).origin).toBe("host");
    expect(await refusals(unasked, { task: task(["sh", "no-such-tool"]) })).toEqual([
      expect.stringContaining("no-such-tool"),
    ]);
    expect(await refusals(unasked, { task: task("sh") })).toEqual([expect.stringContaining("must be a list")]);
    expect(await refusals(unasked, {})).toEqual([expect.stringContaining("names no image")]);
    await using insisting = harnessOf({ rootfs: "image" });
    expect(await refusals(insisting, { task: task(["sh"]) })).toEqual([expect.stringContaining("names no image")]);
  });

  test("folders under /usr are hidden when they are the run's, and their names are free", async () => {
    const [cwd, jobs] = fs
      .readdirSync("/usr/share/doc", { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `/usr/share/doc/${name}`);
    await using own = harnessOf({ rootfs: "host" }, { cwd, privateDirs: [jobs] });
    await using shown = await harness.start();
    await using hidden = await own.start();
    expect((await shown.sh(`ls -d ${cwd} ${jobs}`)).stdout).toBe(`${[cwd, jobs].sort().join("\n")}\n`);
    expect((await hidden.sh(`ls -d ${cwd} ${jobs}; mkdir ${cwd} && ls ${cwd} && echo empty`)).stdout).toBe("empty\n");
  });

  test("what was left unreadable, deep or foreign is removed; what is kept is listed", async () => {
    const sandbox = await harness.start();
    await sandbox.sh(
      "mkdir -p /a/b; touch /a/b/c; chown -R 7:7 /a; chmod 0 /a/b /a; cd /tmp; for i in $(seq 300); do mkdir $(printf %020d 0) && cd -P 0*; done",
    );
    await sandbox.stop({ keep: true, signal: harness.signal });
    const [kept, ...others] = await harness.leftovers();
    expect([kept.kept, others]).toEqual([true, []]);
    await kept.remove();
    expect(fs.existsSync(kept.description.replace("sandbox ", ""))).toBe(false);
  });

  test("an end from within is not a loss, and a kill from outside is", async () => {
    await using within = await harness.start();
    await within.sh("prlimit --pid 1 --nofile=0 --nproc=0 --as=0 --stack=0; kill -9 -1").catch(() => {});
    await vi.waitUntil(async () => (await within.diagnose(harness.signal)).state !== "running", { timeout: 30_000 });
    expect((await within.diagnose(harness.signal)).state).toBe("exited");
    await within.stop({ keep: false, signal: harness.signal });

    await using outside = await harness.start();
    await outside.sh("sleep 161803 &");
    const [{ description }] = await harness.leftovers();
    for (const pid of processesWith(`${basename(description)}/fstab`)) process.kill(pid, "SIGKILL");
    await vi.waitUntil(async () => (await outside.diagnose(harness.signal)).state === "lost", { timeout: 30_000 });
    await vi.waitUntil(() => processesWith("sleep\u0000161803").length === 0, { timeout: 30_000 });
  });

  test("no sysfs can be written to from inside", async () => {
    await using sandbox = await harness.start();
    const tryAll = 'for root in "" /.. /proc/1/cwd/..; do echo 0 >$root/sys/class/net/lo/flags; done';
    expect((await sandbox.sh(`${tryAll}; cat /sys/class/net/lo/flags`)).stdout).toBe("0x9\n");
    expect((await sandbox.sh("grep -c '^sysfs .* rw' /proc/mounts")).stdout).toBe("0\n");
  });

  test.each(["/new/deep", "/tmp/new", "/usr/bin", "/bin", "/logs/work"])(
    "the working directory may be %s",
    async (workdir) => {
      await using sandbox = await harness.start({ workdir });
      const { stdout } = await sandbox.sh("pwd; stat -Lc %a . /logs /logs/verifier");
      expect(stdout).toBe(`${workdir}\n755\n755\n777\n`);
    },
  );

  test("the shell that starts sandboxes is replaced if it is killed, and takes none with it", async () => {
    await using first = await harness.start();
    const [{ description }] = await harness.leftovers();
    const [supervisor] = processesWith(`${basename(description)}/fstab`);
    const shell = Number(/^PPid:\s(\d+)/m.exec(fs.readFileSync(`/proc/${supervisor}/status`, "utf8"))[1]);
    expect(shell).not.toBe(process.pid);
    process.kill(shell, "SIGKILL");
    await vi.waitUntil(() => !fs.existsSync(`/proc/${shell}`), { timeout: 30_000 });
    await using second = await harness.start();
    for (const sandbox of [first, second]) expect((await sandbox.sh("echo alive")).stdout).toBe("alive\n");
  });

  test("limits hold for every command, a memory kill is seen, and the cgroups go", async (context) => {
    const { resources } = (await harness.environment()).capabilities;
    if (resources.memoryMb.length === 0 || resources.cpus.length === 0)
      return context.skip("no cgroup may be made here");
    const limit = (amount) => ({ amount, enforcement: "limit" });
    const sandbox = await harness.start({ resources: { cpus: limit(0.5), memoryMb: limit(64) } });
    const [{ description }] = await harness.leftovers();
    const { cgroups } = JSON.parse(fs.readFileSync(`${description.replace("sandbox ", "")}.json`, "utf8"));
    const quota = cgroups.flatMap((dir) => [`${dir}/cpu.max`, `${dir}/cpu.cfs_quota_us`]).find(fs.existsSync);
    expect(fs.readFileSync(quota, "utf8")).toMatch(/^50000\b/);
    expect(sandbox.info.enforcement).toEqual({ cpus: "limit", memoryMb: "limit" });
    expect((await sandbox.diagnose(harness.signal)).outOfMemory).toBe(false);
    for (const stdin of [undefined, "a shell of its own"]) {
      expect((await sandbox.sh("exec dd if=/dev/zero of=/dev/null bs=200M count=1", { stdin })).exitCode).toBe(137);
    }
    expect(await sandbox.diagnose(harness.signal)).toEqual({ state: "running", outOfMemory: true });
    await sandbox.stop({ keep: false, signal: harness.signal });
    expect(cgroups.filter(fs.existsSync)).toEqual([]);
  });
});

describe.skipIf(!hasNamespaces || !hasProgram("dash"))("on an image with nothing but sh", () => {
  function shellOnly() {
    const image = folderOf();
    fs.mkdirSync(join(image.dir, "bin"));
    fs.copyFileSync("/bin/dash", join(image.dir, "bin/sh"));
    for (const library of `${execFileSync("ldd", ["/bin/dash"])}`.match(/\/\S+/g))
      fs.cpSync(fs.realpathSync(library), join(image.dir, library));
    return image;
  }

  test.each([undefined, "input"])("a timeout kills a command's children (stdin: %s)", async (stdin) => {
    using image = shellOnly();
    await using harness = harnessOf({ rootfs: image.dir });
    await using sandbox = await harness.start();
    const controller = new AbortController();
    const script = "trap '' TERM; (echo ready; while :; do :; done) & wait";
    const running = sandbox.exec({
      argv: ["sh", "-c", script],
      stdin,
      stdout: () => controller.abort(),
      signal: controller.signal,
    });
    await expect(running).rejects.toThrow("aborted");
    expect(await sandbox.inspection.processes(harness.signal)).toEqual([]);
    expect((await sandbox.sh("echo alive")).stdout).toBe("alive\n");
  });

  test("files go in and out, and no link leads to the host", async () => {
    using image = shellOnly();
    using outside = folderOf({ secret: "host" });
    fs.chmodSync(outside.dir, 0o777);
    fs.symlinkSync(outside.dir, join(image.dir, "absolute"));
    fs.symlinkSync(`${"../".repeat(20)}${outside.dir}`, join(image.dir, "relative"));

    await using harness = harnessOf({ rootfs: image.dir });
    await using sandbox = await harness.start();
    expect((await sandbox.sh("command -v tar mkdir")).stdout).toBe("");
    const content = Buffer.alloc(700_000, "abc");
    for (const link of ["/absolute", "/relative"]) {
      expect(await sandbox.download(`${link}/secret`, async () => {})).toBe(false);
      await sandbox.upload([{ type: "file", path: `${link}/new`, mode: 0o600, content }]);
    }
    expect(fs.readdirSync(outside.dir)).toEqual(["secret"]);
    const found = {};
    await sandbox.download(outside.dir, async (entry) => {
      found[entry.path] = [entry.type, (await buffer(entry.content)).equals(content)];
    });
    expect(found).toEqual({ "": ["directory", false], new: ["file", true] });
    await sandbox.upload([{ type: "directory", path: outside.dir, mode: 0o755, empty: true }]);
    expect((await sandbox.sh(`cd ${outside.dir}; echo *`)).stdout).toBe("*\n");
  });
});
