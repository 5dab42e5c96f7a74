import { execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { text } from "node:stream/consumers";
import { quote } from "@harbor/plugin-sdk";
import { describe, expect, test, vi } from "vitest";
import { findProgram } from "../../../plugin-sdk/src/kits/namespaces/host/programs.ts";
import { hasNamespaces, hasProgram, imageDir } from "../../../test/support/needs.ts";
import { NOBODY, resultOf, startRunner } from "./runners.ts";
import { busybox, folderOf, harnessOf, isRoot, processesWith } from "./support.ts";

describe.skipIf(!hasNamespaces)("a runner", () => {
  test("that is killed takes its sandbox along, and leaves what can be found and removed", async () => {
    const { child, cacheDir } = startRunner("exec $RUNNER", {
      script: "setsid sleep 141421 >/proc/1/fd/0 &",
      stay: true,
    });
    await once(child.stdout, "data");
    await using harness = harnessOf({}, { cacheDir });
    const environment = await harness.environment();
    const [cache] = await environment.cached();
    expect(await cache.remove()).toBe(false);
    await vi.waitUntil(() => processesWith("sleep\u0000141421").length === 1, { timeout: 30_000 });
    child.kill("SIGKILL");
    await vi.waitUntil(() => processesWith("sleep\u0000141421").length === 0, { timeout: 30_000 });
    const leftovers = await environment.leftovers();
    expect(leftovers).toMatchObject([{ jobId: "job" }]);
    await leftovers[0].remove();
    expect([await environment.leftovers(), await cache.remove(), fs.readdirSync(cacheDir)]).toEqual([[], true, []]);
  });

  test("passes on no descriptor that it was started with", async () => {
    const { stdout } = await resultOf(`exec bash --norc -c 'exec 200<"$DIR"; eval "exec $LINE"'`, {
      script: "readlink /proc/1/fd/200",
    });
    expect(stdout).toBe("/dev/null\n");
  });

  test("keeps its umask to itself", async () => {
    expect((await resultOf("umask 077; exec $RUNNER", { script: "umask; stat -c %a / /etc" })).stdout).toBe(
      "0022\n755\n755\n",
    );
  });

  test.skipIf(!hasProgram("script"))("attaches a terminal", async () => {
    const { child } = startRunner('exec script -qec "$LINE" /dev/null', { attach: true });
    child.stdout.once("data", () => child.stdin.write('[ -t 0 ] && echo "$GREETING from $PWD"; exit 5\n'));
    expect(await text(child.stdout)).toMatch(/hello from \/app.*"exitCode":5/s);
  });

  test("says why it cannot work where user namespaces are blocked", async () => {
    const result = await resultOf(
      "echo 0 >/proc/sys/user/max_user_namespaces; exec $RUNNER",
      {},
      "--user",
      "--map-root-user",
    );
    expect(result).toEqual({
      code: "ENVIRONMENT_UNAVAILABLE",
      error: expect.stringMatching(/blocked.*start an engine/s),
    });
  });

  test("blames no link where it is network namespaces that are blocked", async () => {
    const block = quote('echo 0 >/proc/sys/user/max_net_namespaces && eval "exec $LINE"');
    expect(await resultOf(`exec ${isRoot ? NOBODY : ""} unshare --user --map-root-user sh -c ${block}`, {})).toEqual({
      code: "ENVIRONMENT_UNAVAILABLE",
      error: expect.stringMatching(/unshare failed.*max_net_namespaces/s),
    });
  });
});

describe.skipIf(!hasNamespaces || !isRoot)("on a host that root has arranged", () => {
  const script =
    "id -u; touch /usr/bin/a; chown 5:6 /usr/bin/a; stat -c %u:%g /usr/bin/a; mkdir -p /a/b; chown -R 5 /a; chmod 0 /a/b /a";

  test("an ordinary user is the sandbox's only user", async () => {
    const result = await resultOf(`exec ${NOBODY} $RUNNER`, { script });
    expect(result).toMatchObject({ stdout: "0\n0:0\n", capabilities: { users: false } });
  });

  test.skipIf(!hasProgram("newuidmap"))("subordinate ids give an ordinary user several", async () => {
    const grant =
      "echo 65534:3000000:65536 >$DIR/ids; mount --bind $DIR/ids /etc/subuid; mount --bind $DIR/ids /etc/subgid";
    const result = await resultOf(`${grant}; exec ${NOBODY} $RUNNER`, { script }, "--mount");
    expect(result).toMatchObject({ stdout: "0\n5:6\n", capabilities: { users: true } });
  });

  test.each(["", NOBODY])(
    "loopback is up where a read-only sysfs has a writable mount, as in a pod (%s)",
    async (asUser) => {
      const asInPod = "umount -l /sys; mount -t sysfs -o ro sysfs /sys; mount -o remount,bind,rw /sys";
      const request = { script: "cat /sys/class/net/lo/flags" };
      const result = await resultOf(`${asInPod}; exec ${asUser} $RUNNER`, request, "--mount", "--net");
      expect(result).toMatchObject({ stdout: "0x9\n" });
    },
  );

  test.skipIf(!imageDir || !hasProgram("ip"))(
    "a host's program that is linked by way of / is not taken from the image",
    async () => {
      const ip = fs.realpathSync(findProgram("ip"));
      using root = folderOf({ [ip]: "#!/bin/sh\necho The image ran on the host. >&2; exit 1" });
      execFileSync("sh", ["-c", `chmod 755 .${ip}; tar -xf ${busybox}`], { cwd: root.dir });
      const link = `mount -t tmpfs links /usr/local/sbin; ln -s ../../..${ip} /usr/local/sbin/ip`;
      const request = { options: { rootfs: root.dir }, script: "cat /sys/class/net/lo/flags" };
      const result = await resultOf(`${link}; mount -o remount,bind,ro /sys; exec $RUNNER`, request, "--mount");
      expect(result).toMatchObject({ stdout: "0x9\n" });
    },
  );

  test.skipIf(!imageDir)("nor is its rm, as the sandbox ends, and with such an unshare nothing starts", async () => {
    using outside = folderOf();
    const [rm, unshare] = ["rm", "unshare"].map((name) => fs.realpathSync(findProgram(name)));
    const script = `#!/bin/sh\n: >${outside.dir}/escaped`;
    using root = folderOf({ [rm]: script, [unshare]: script });
    execFileSync("sh", ["-c", `chmod 755 .${rm} .${unshare}; chmod 777 ${outside.dir}; tar -xf ${busybox}`], {
      cwd: root.dir,
    });
    const request = { options: { rootfs: root.dir }, script: "echo ran" };
    const linking = (path) =>
      resultOf(
        `mount -t tmpfs links /usr/local/sbin; ln -s ../../..${path} /usr/local/sbin; exec $RUNNER`,
        request,
        "--mount",
      );
    expect(await linking(rm)).toMatchObject({ stdout: "ran\n" });
    expect(fs.readdirSync(outside.dir)).toEqual([]);
    expect(await linking(unshare)).toMatchObject({ code: "ENVIRONMENT_UNAVAILABLE" });
    expect(fs.readdirSync(outside.dir)).toEqual([]);
  });

  test.skipIf(!imageDir || !hasProgram("ldconfig"))(
    "nor with such a library, even if the loader can find it another way",
    async () => {
      const [libc] = /\/\S+\/libc\.so\.6/.exec(fs.readFileSync("/proc/self/maps", "utf8"));
      using root = folderOf({ [libc]: "The image's own." });
      execFileSync("tar", ["-xf", busybox], { cwd: root.dir });
      const link = `mount -t tmpfs links /usr/local/lib; ln -s ../../..${libc} /usr/local/lib
        mount -t tmpfs caches /var/cache; ldconfig -X -C /var/cache/ld /usr/local/lib; mount --bind /var/cache/ld /etc/ld.so.cache`;
      const request = { options: { rootfs: root.dir }, script: "echo ran" };
      expect(await resultOf(`${link}; exec $RUNNER`, request, "--mount")).toEqual({
        code: "ENVIRONMENT_UNAVAILABLE",
        error: expect.stringContaining("a link that climbs"),
      });
    },
  );

  test.skipIf(!imageDir).each(["", NOBODY])(
    "an image's links where the first folders go lead nowhere on the host (%s)",
    async (asUser) => {
      using outside = folderOf();
      using root = folderOf();
      const arrange = `tar -xf ${busybox}; mkdir -p .$0; ln -s $0 logs; ln -s $0 app; chmod 755 .; chmod 777 $0`;
      execFileSync("sh", ["-c", arrange, outside.dir], { cwd: root.dir });
      const request = { options: { rootfs: root.dir }, changes: { workdir: "/app/work" }, script: "ls /logs/" };
      expect(await resultOf(`exec ${asUser} $RUNNER`, request)).toMatchObject({
        stdout: "agent\nartifacts\nverifier\nwork\n",
      });
      expect(fs.readdirSync(outside.dir)).toEqual([]);
    },
  );

  test("a cache on overlayfs gives way to /var/tmp, or is named as the trouble", async () => {
    const overlay = "cd $DIR; mkdir cache l u w t; mount -t overlay -o lowerdir=l,upperdir=u,workdir=w overlay cache";
    const elsewhere = await resultOf(
      `${overlay}; mount --bind t /var/tmp; exec $RUNNER`,
      { script: "echo ran" },
      "--mount",
    );
    expect(elsewhere.stdout).toBe("ran\n");
    const nowhere = await resultOf(`${overlay}; mount --bind cache /var/tmp; exec $RUNNER`, {}, "--mount");
    expect(nowhere).toEqual({ code: "ENVIRONMENT_UNAVAILABLE", error: expect.stringContaining("is on overlayfs") });
  });

  test.each(["", NOBODY])("mounts are shared with the host, and a snapshot is not (%s)", async (asUser) => {
    using given = folderOf({ "in/secret": "given\n", "out/old": "", single: "single\n" });
    execFileSync("sh", ["-c", `chmod -R go= .; ${asUser && "chown -R 65534:65534 ."}`], { cwd: given.dir });
    const mounts = [
      { type: "bind", source: `${given.dir}/in`, target: "/tmp/in", read_only: true },
      { type: "bind", source: `${given.dir}/out`, target: "/var/run/out" },
      { type: "bind", source: `${given.dir}/single`, target: "/usr/share/single", read_only: true },
    ];
    const attempts = [
      "touch /tmp/in/x",
      "mount -o remount,rw,bind /tmp/in",
      "unshare -m mount -o remount,rw,bind /tmp/in",
    ];
    const steps = [
      {
        script: `for try in ${attempts.map(quote).join(" ")}; do $try || echo no; done; stat -c %a /tmp; echo mine >/app/a`,
      },
      { snapshot: true, script: "cat /tmp/in/secret /usr/share/single /app/a >/run/out/new" },
    ];
    const { outputs } = await resultOf(`exec ${asUser} $RUNNER`, { steps, changes: { mounts } });
    expect(outputs).toEqual(["no\nno\nno\n1777\n", ""]);
    expect(fs.readFileSync(`${given.dir}/out/new`, "utf8")).toBe("given\nsingle\nmine\n");
    expect(fs.statSync(`${given.dir}/out/new`).uid).toBe(asUser ? 65534 : 0);
  });
});
