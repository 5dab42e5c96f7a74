import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { connect, isIP } from "node:net";
import { join } from "node:path";
import { connect as connectTls } from "node:tls";
import { HarborError, messageOf, z } from "@harbor/plugin-sdk";
import { type Endpoint, openTransport, type Transport } from "@harbor/plugin-sdk/engine";
import { type ClientConfig, readClientFile, type Variables } from "@harbor/plugin-sdk/images";
import { dialThroughSsh } from "./ssh.ts";

export interface Address {
  host: string;
  tls?: { certDir: string | undefined; verify: boolean };
}

interface Choice {
  host?: string | undefined;
  context?: string | undefined;
}

const SYSTEM_SOCKET = "/var/run/docker.sock";

const unavailable = (message: string, hint: string) => new HarborError("ENVIRONMENT_UNAVAILABLE", message, { hint });

/** Connects to the first engine that answers, of those that the Docker CLI could mean. */
export async function findEngine(choice: Choice, config: ClientConfig, env: Variables): Promise<Transport> {
  const failures: string[] = [];
  for (const address of engineAddresses(choice, config, env)) {
    try {
      return await openTransport(endpointAt(address, env));
    } catch (error) {
      failures.push(`${address.host} (${messageOf(error)})`);
    }
  }
  throw unavailable(
    `No Docker engine answers at ${failures.join(" or ")}.`,
    failures.some((failure) => failure.includes("EACCES"))
      ? "Add your user to the docker group, or use a rootless engine."
      : "Start Docker, or name an engine with DOCKER_HOST.",
  );
}

/** An engine that the user named is the only candidate: work must never go to another one instead. */
export function engineAddresses(choice: Choice, config: ClientConfig, env: Variables): Address[] {
  const context = choice.host
    ? undefined
    : choice.context || (env.DOCKER_HOST ? undefined : env.DOCKER_CONTEXT || config.currentContext);
  if (context && context !== "default") return [contextAddress(context, config)];

  const host = choice.host || env.DOCKER_HOST;
  const verify = Boolean(env.DOCKER_TLS_VERIFY);
  if (host)
    return [
      { host, tls: verify || env.DOCKER_TLS ? { certDir: env.DOCKER_CERT_PATH || config.dir, verify } : undefined },
    ];

  const userSockets = [
    env.XDG_RUNTIME_DIR && join(env.XDG_RUNTIME_DIR, "docker.sock"),
    env.HOME && join(env.HOME, ".docker/run/docker.sock"),
    env.HOME && join(env.HOME, ".docker/desktop/docker.sock"),
  ].filter((path) => path && existsSync(path));
  return [SYSTEM_SOCKET, ...userSockets].map((path) => ({ host: `unix://${path}` }));
}

const contextSchema = z.object({
  Endpoints: z.object({ docker: z.object({ Host: z.string(), SkipTLSVerify: z.boolean().default(false) }) }),
});

function contextAddress(name: string, { dir }: ClientConfig): Address {
  const id = createHash("sha256").update(name).digest("hex");
  const context = dir && readClientFile(join(dir, "contexts/meta", id, "meta.json"), contextSchema);
  if (!dir || !context)
    throw unavailable(`There is no Docker context named "${name}".`, "`docker context ls` lists those that exist.");
  const { Host, SkipTLSVerify } = context.Endpoints.docker;
  const certDir = join(dir, "contexts/tls", id, "docker");
  return { host: Host, tls: existsSync(certDir) || SkipTLSVerify ? { certDir, verify: !SkipTLSVerify } : undefined };
}

function endpointAt({ host: name, tls }: Address, env: Variables): Endpoint {
  // An exec's input ends before its output does.
  const allowHalfOpen = true;
  const variables = {
    DOCKER_HOST: name,
    ...(tls && { DOCKER_CERT_PATH: tls.certDir, [tls.verify ? "DOCKER_TLS_VERIFY" : "DOCKER_TLS"]: "1" }),
  };
  if (name.startsWith("unix://")) {
    const path = name.slice("unix://".length) || SYSTEM_SOCKET;
    return { name, variables, local: true, dial: () => connect({ path, allowHalfOpen }) };
  }
  const url = new URL(name.includes("://") ? name : `tcp://${name}`);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (url.protocol === "ssh:") return { name, variables, local: false, dial: () => dialThroughSsh(host, url, env) };
  if (url.protocol !== "tcp:") throw new Error("an address must start with unix://, tcp:// or ssh://");

  const target = { host, port: Number(url.port || (tls ? 2376 : 2375)), allowHalfOpen };
  const pem = (file: string) =>
    tls?.certDir && existsSync(join(tls.certDir, file)) ? readFileSync(join(tls.certDir, file)) : undefined;
  const secure = tls && {
    ca: pem("ca.pem"),
    cert: pem("cert.pem"),
    key: pem("key.pem"),
    rejectUnauthorized: tls.verify,
    servername: isIP(host) ? undefined : host,
  };
  // Probes keep a quiet connection open through a NAT, and reveal one that has silently died.
  const dial = () =>
    (secure ? connectTls({ ...target, ...secure }) : connect(target)).setNoDelay().setKeepAlive(true, 15_000);
  return { name, variables, local: false, dial };
}
