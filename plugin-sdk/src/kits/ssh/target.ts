// What a name means is asked of the user's own OpenSSH, so that `Include`, `Match` and the rest mean what they do there.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type { ProviderContext } from "../../contract/provider.ts";
import { codeOf, HarborError } from "../../errors.ts";

const MAX_JUMPS = 8;

/** All that it takes to log in somewhere. */
export interface SshTarget {
  /** As the user wrote it. */
  name: string;
  hostname: string;
  port: number;
  user: string;
  identityFiles: readonly string[];
  /** Whether to use only those of the agent's keys that `identityFiles` name. */
  identitiesOnly?: boolean;
  agentSocket?: string;
  knownHostsFiles: readonly string[];
  /** What the files of known hosts call it, if not by its name and port. */
  hostKeyAlias?: string;
  connectTimeoutMs: number;
  /** The host to go through. */
  jump?: SshTarget;
  /** A shell command whose input and output are the connection. */
  proxyCommand?: string;
}

export type SshContext = Pick<ProviderContext, "env" | "cwd">;

/** Runs one of OpenSSH's programs. */
export const openSsh = (program: string, args: string[], { env }: SshContext) =>
  promisify(execFile)(program, args, { env }).catch((cause) => {
    if (codeOf(cause) !== "ENOENT") throw cause;
    const hint = "Install the OpenSSH client (openssh-client). It reads your SSH settings and known hosts.";
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", `There is no ${program} on this machine's PATH.`, { hint, cause });
  });

/** Takes `[user@]host[:port]`, where the host may be a name from the SSH config. */
export async function resolveTarget(name: string, context: SshContext, configFile?: string): Promise<SshTarget> {
  const { env } = context;
  // OpenSSH goes by the user database, but a run that is given another HOME must not reach into the real one.
  const realHome = userInfo().homedir;
  const home = env.HOME ?? realHome;
  const inHome = (path: string) =>
    resolve(
      context.cwd,
      path.replace(/^(~|%d)(?=\/)/, () => home),
    );
  const homeConfig = join(home, ".ssh/config");
  const config = configFile ? inHome(configFile) : home !== realHome && (existsSync(homeConfig) ? homeConfig : "none");

  async function lookUp(name: string, depth: number, through?: SshTarget): Promise<SshTarget> {
    const invalid = (problem: string, cause?: unknown) =>
      new HarborError("OPTIONS_INVALID", `The SSH settings of "${name}" cannot be used. ${problem}`, {
        hint: "Write a host as [user@]host[:port], and try it with `ssh -G`.",
        cause,
      });
    if (depth > MAX_JUMPS) throw invalid(`Its ProxyJump goes in a circle, or through more than ${MAX_JUMPS} hosts.`);
    const [, user, bracketed, plain, port] =
      /^(?:ssh:\/\/)?(?:(\S+)@)?(?:\[([\w:.%]+)\]|([\w.][\w.-]*))(?::(\d+))?$/.exec(name) ?? [];
    const alias = bracketed ?? plain;
    if (!alias) throw invalid("That is not a host's name.");
    const flags = [config && ["-F", config], user && ["-l", user], port && ["-p", port]].flatMap((pair) => pair || []);
    const { stdout } = await openSsh("ssh", ["-G", ...flags, "--", alias], context).catch((cause) => {
      throw HarborError.is(cause) ? cause : invalid(cause.stderr.trim(), cause);
    });

    const all = (key: string) => [...stdout.matchAll(new RegExp(`^${key} (.*)`, "gm"))].map(([, value = ""]) => value);
    const one = (key: string) => all(key).find((value) => value !== "none");
    const target = { name, hostname: one("hostname") ?? alias, port: Number(one("port")), user: one("user") ?? "" };
    const tokens: Record<string, string> = {
      ...{ h: target.hostname, p: `${target.port}`, r: target.user, n: alias },
      ...{ d: home, u: userInfo().username, "%": "%" },
    };
    const expand = (text: string) => text.replace(/%(.)/g, (token, letter) => tokens[letter] ?? token);
    const knownHostsFiles = ["userknownhostsfile", "globalknownhostsfile"]
      // Paths are printed with spaces between, and may have spaces in them.
      .flatMap((key) => one(key)?.split(/ (?=[/~])/) ?? [])
      .map((path) => (path.startsWith(`${realHome}/.ssh/`) ? home + path.slice(realHome.length) : path))
      .map(inHome);
    const agent = (all("identityagent")[0] ?? "SSH_AUTH_SOCK").replace(/^\$?(\w+)$/, (_, name) => env[name] ?? "");

    let jump = through;
    for (const hop of through ? [] : (one("proxyjump")?.split(",") ?? [])) jump = await lookUp(hop, depth + 1, jump);
    const proxyCommand = one("proxycommand");
    return {
      ...target,
      identityFiles: all("identityfile").map((path) => inHome(expand(path))),
      identitiesOnly: one("identitiesonly") === "yes",
      agentSocket: agent ? inHome(agent) : undefined,
      knownHostsFiles,
      hostKeyAlias: one("hostkeyalias"),
      connectTimeoutMs: 1000 * (Number(one("connecttimeout")) || 20),
      jump,
      proxyCommand: proxyCommand && expand(proxyCommand),
    };
  }
  return lookUp(name, 0);
}
