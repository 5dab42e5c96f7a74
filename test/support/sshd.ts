// Real OpenSSH servers in a private network. The only way in is a loopback port for each, whose connections can be cut.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { privateNetwork } from "./daemons.ts";
import { dockerHost, hasNamespaces, pathWithTools } from "./needs.ts";

const SSHD = "/usr/sbin/sshd";
export const hasSshd = process.getuid() === 0 && hasNamespaces && existsSync(SSHD);

export async function sshCluster() {
  const network = await privateNetwork();
  const dir = mkdtempSync(join(tmpdir(), "harbor-sshd-"));
  const home = join(dir, "user");
  const inSsh = (name) => join(home, ".ssh", name);
  for (const folder of [inSsh(""), "/run/sshd"]) mkdirSync(folder, { recursive: true });
  const doors = [];
  let lastPort = 2200;

  async function keygen(path, ...flags) {
    await execa("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path, ...flags]);
    return readFileSync(`${path}.pub`, "utf8");
  }
  const authorize = (publicKey) => appendFileSync(join(dir, "authorized_keys"), publicKey);
  authorize(await keygen(inSsh("id_ed25519")));

  async function door(port) {
    const links = new Set();
    const state = { open: true, connections: 0 };
    const server = createServer({ noDelay: true }, (socket) => {
      if (!state.open) return socket.destroy();
      state.connections++;
      const [program, ...args] = [...network.enter, "socat", "-b262144", "-", `TCP:127.0.0.1:${port},nodelay`];
      const relay = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
      const link = {
        cut: () => [socket.destroy(), relay.kill("SIGKILL"), links.delete(link)],
        stall: () => [socket.unpipe(), relay.stdout.unpipe(), socket.off("close", link.cut)],
      };
      links.add(link);
      socket.on("error", () => {}).on("close", link.cut);
      socket.pipe(relay.stdin.on("error", () => {}));
      relay.stdout.pipe(socket);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const each = (action) => () => {
      for (const link of links) link[action]();
    };
    doors.push(() => [server.close(), each("cut")()]);
    /** After `stall` nothing passes either way, and neither end is told. */
    return Object.assign(state, { port: server.address().port, cut: each("cut"), stall: each("stall") });
  }

  /** Adds a host to the user's config and known hosts. `settings` are lines for the server, and `config` for the client. */
  async function host(name, { settings = [], config = [], keyType = "ed25519", known = true, via } = {}) {
    const hostHome = join(dir, name);
    mkdirSync(hostHome);
    const key = join(dir, `${name}.key`);
    const publicKey = await keygen(key, "-t", keyType);
    const innerPort = ++lastPort;
    const engine = dockerHost ?? `unix://${dir}/none`;
    const lines = [
      ...settings,
      ...[`ListenAddress 127.0.0.1:${innerPort}`, `HostKey ${key}`, `AuthorizedKeysFile ${dir}/authorized_keys`],
      ...[
        "PidFile none",
        "StrictModes no",
        "UsePAM no",
        "PasswordAuthentication no",
        "PermitUserRC no",
        "MaxSessions 1",
      ],
      `SetEnv HOME=${hostHome} DOCKER_HOST=${engine} PATH=${pathWithTools}:/usr/sbin`,
    ];
    writeFileSync(`${key}.config`, lines.join("\n"));
    const server = await network.daemon([SSHD, "-D", "-e", "-f", `${key}.config`], /Server listening/);
    const entrance = via ? { port: innerPort } : await door(innerPort);
    const knownAs = `[127.0.0.1]:${entrance.port}`;
    const client = [...config, "HostName 127.0.0.1", `Port ${entrance.port}`, "User root", via && `ProxyJump ${via}`];
    appendFileSync(inSsh("config"), `Host ${name}\n${client.filter(Boolean).join("\n")}\n`);
    if (known) appendFileSync(inSsh("known_hosts"), `${knownAs} ${publicKey}`);
    return Object.assign(entrance, { name, home: hostHome, server, knownAs, publicKey, innerPort });
  }

  return {
    dir,
    home,
    inSsh,
    network,
    keygen,
    authorize,
    host,
    async [Symbol.asyncDispose]() {
      for (const close of doors) close();
      await network[Symbol.asyncDispose]();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
