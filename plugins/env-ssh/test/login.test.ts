import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveTarget, sshShell } from "@harbor/plugin-sdk/ssh";
import { environmentHarness } from "@harbor/plugin-sdk/testing";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cluster, fixture, NATIVE } from "./support.ts";

/** Resolves with the port on which the server that answered listens. */
async function logIn(name, env = {}) {
  const context = { cwd: cluster.dir, env: { PATH: process.env.PATH, HOME: cluster.home, ...env } };
  const shell = await sshShell(await resolveTarget(name, context), context, new AbortController().signal);
  shell.output.write("echo $SSH_CONNECTION\n");
  const [said] = await once(shell.input, "data");
  await shell.close({ unresponsive: false });
  return Number(`${said}`.trim().split(" ").at(-1));
}

async function opening(options) {
  await using harness = environmentHarness(fixture({ ...NATIVE, ...options }));
  return await harness.environment().catch((error) => error);
}

describe.skipIf(!cluster)("with OpenSSH servers", () => {
  test("an unknown host key stops the job before any login, whatever the config says", async () => {
    const host = await cluster.host("stranger", { known: false, config: ["StrictHostKeyChecking no"] });
    const fingerprint = (await execa("ssh-keygen", ["-lf", "-"], { input: host.publicKey })).stdout.split(" ")[1];
    expect(await opening({ hosts: "stranger" })).toMatchObject({
      code: "HOST_KEY_REFUSED",
      message: `The host key of stranger (${fingerprint}) is not known.`,
      hint: expect.stringContaining("`ssh stranger`"),
    });
    expect(host.server.log).not.toContain("Accepted");
  });

  test("a changed key is refused with a remedy that works, hashed entries count, and a revoked key does not", async () => {
    const file = cluster.inSsh("other hosts");
    const host = await cluster.host("rebuilt", { known: false, config: [`UserKnownHostsFile "${file}"`] });
    writeFileSync(file, `${host.knownAs} ${await cluster.keygen(join(cluster.dir, "old"))}`);
    const { message, hint } = await logIn("rebuilt").catch((error) => error);
    expect(message).toContain(`is not the one in ${file}`);
    await execa("sh", ["-c", /`(ssh-keygen.*?)`/.exec(hint)[1]]);
    await expect(logIn("rebuilt")).rejects.toThrow("is not known");

    appendFileSync(file, `${host.knownAs} ${host.publicKey}`);
    await execa("ssh-keygen", ["-H", "-f", file]);
    expect(readFileSync(file, "utf8")).toMatch(/^\|1\|/);
    expect(await logIn("rebuilt")).toBe(host.innerPort);
    appendFileSync(file, `@revoked * ${host.publicKey}`);
    await expect(logIn("rebuilt")).rejects.toThrow("is revoked");
  });

  test.each(["rsa", "ecdsa"])("a host with several keys is asked for the %s one that is known", async (keyType) => {
    const other = join(cluster.dir, `beside-${keyType}`);
    await cluster.keygen(other);
    const host = await cluster.host(keyType, { keyType, settings: [`HostKey ${other}`] });
    expect(await logIn(keyType)).toBe(host.innerPort);
    expect(await logIn(`root@127.0.0.1:${host.port}`)).toBe(host.innerPort);
  });

  test("a key with a passphrase works through an agent that holds more keys than the server lets one try", async () => {
    const [key, socket] = [cluster.inSsh("locked"), join(cluster.dir, "agent.sock")];
    const config = [`IdentityFile ${key}`];
    const host = await cluster.host("guarded", { config, settings: ["MaxAuthTries 2"] });
    await cluster.network.daemon(["ssh-agent", "-D", "-a", socket], /SSH_AUTH_SOCK/);
    const env = { SSH_AUTH_SOCK: socket };
    const others = ["a", "b", "c"].map((name) => join(cluster.dir, name));
    for (const other of others) await cluster.keygen(other);
    await execa("ssh-add", others, { env });
    await expect(logIn("guarded", env)).rejects.toMatchObject({ code: "LOGIN_REFUSED" });
    cluster.authorize(await cluster.keygen(key));
    await execa("ssh-add", [key], { env });
    await execa("ssh-keygen", ["-p", "-a", "1", "-N", "a passphrase", "-f", key]);

    expect(await logIn("guarded", env)).toBe(host.innerPort);
    for (const lacking of [{}, { SSH_AUTH_SOCK: join(cluster.dir, "no-agent") }])
      await expect(logIn("guarded", lacking)).rejects.toMatchObject({
        hint: expect.stringContaining(`ssh-add ${key}`),
      });
  });

  test("jump hosts and proxy commands lead to a host that has no other way in, and its key is still checked", async () => {
    await cluster.host("bastion");
    await cluster.host("middle", { via: "bastion" });
    const deep = await cluster.host("deep", { via: "bastion,middle" });
    expect(await logIn("deep")).toBe(deep.innerPort);
    await cluster.host("deep-stranger", { via: "middle", known: false });
    await expect(logIn("deep-stranger")).rejects.toThrow("host key of deep-stranger");

    const included = cluster.inSsh("included");
    const command = `${cluster.network.enter.join(" ")} socat - TCP:%h:%p`;
    writeFileSync(
      included,
      `Match originalhost piped\nHostName 127.0.0.1\nPort ${deep.innerPort}\nProxyCommand ${command}\n`,
    );
    appendFileSync(
      cluster.inSsh("config"),
      `Host *\nInclude ${included}\nHost loop\nProxyJump pool\nHost pool\nProxyJump loop\n`,
    );
    expect(await logIn("piped")).toBe(deep.innerPort);
    await expect(logIn("loop")).rejects.toThrow("goes in a circle");
  });

  test("a login that MaxStartups drops is tried again", async () => {
    const host = await cluster.host("busy", { settings: ["MaxStartups 1"] });
    const [program, ...args] = [...cluster.network.enter, "socat", "-", `TCP:127.0.0.1:${host.innerPort}`];
    const someoneElse = execa(program, args);
    onTestFinished(() => void someoneElse.stdin.end());
    await once(someoneElse.stdout, "data");
    const port = logIn("busy");
    await vi.waitFor(() => expect(host.server.log).toContain("past MaxStartups"), 30_000);
    someoneElse.stdin.end();
    expect(await port).toBe(host.innerPort);
  });

  test("mistakes in the options are named", async () => {
    const parse = (hosts) => fixture().provider.options.parse({ hosts }).hosts;
    expect(parse("a, 8/me@b:22")).toEqual([{ host: "a" }, { host: "me@b:22", slots: 8 }]);
    expect(parse(["2/a", { host: "b", slots: 3 }])).toEqual([
      { host: "a", slots: 2 },
      { host: "b", slots: 3 },
    ]);
    for (const hosts of [undefined, "", "a,,b", "0/a", "a,a", []]) expect(() => parse(hosts), `${hosts}`).toThrow();
    expect((await opening({ hosts: "-v" })).message).toContain("not a host's name");
    await cluster.host("plain");
    expect((await opening({ hosts: "plain", sandbox_options: { rotfs: "host" } })).message).toMatch(
      /On plain: .*rotfs/s,
    );
    expect((await opening({ hosts: "plain", remote_dir: "/dev/null/x" })).message).toContain("cannot be written to");
  });
});
