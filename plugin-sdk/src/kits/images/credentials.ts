import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { z } from "zod";
import type { ProviderContext } from "../../contract/provider.ts";
import { attempt, messageOf } from "../../errors.ts";
import { type ClientConfig, loginsSchema, type StoredLogin, type Variables } from "./client-config.ts";

export interface RegistryLogin {
  serveraddress: string;
  username?: string | undefined;
  password?: string;
  identitytoken?: string;
}

export interface Credentials {
  /** Those for which a login is known to exist. */
  registries: readonly string[];
  loginFor(registry: string): Promise<RegistryLogin | undefined>;
}

const HELPER_TIMEOUT_MS = 60_000;
const HUB = "https://index.docker.io/v1/";

/** The name under which `docker login` files a registry, however it was written. */
function serverOf(registry: string): string {
  const host = registry.replace(/^https?:\/\//, "").replace(/\/.*/, "");
  return /^(index\.|registry-1\.)?docker\.io$/.test(host) ? HUB : host;
}

const entryFor = <T>(table: Record<string, T> | null | undefined, server: string) =>
  Object.entries(table ?? {}).find(([name]) => serverOf(name) === server)?.[1];

function decoded(server: string, entry: StoredLogin | undefined): RegistryLogin | undefined {
  const { auth, username, password = "", identitytoken } = entry ?? {};
  if (identitytoken) return { serveraddress: server, identitytoken };
  if (!auth) return username ? { serveraddress: server, username, password } : undefined;
  const [user, ...secret] = Buffer.from(auth, "base64").toString().split(":");
  return { serveraddress: server, username: user, password: secret.join(":") };
}

/**
 * Finds logins where the Docker CLI does: `DOCKER_AUTH_CONFIG`, else a registry's own helper, else the general one, else
 * `auths`.
 */
export function registryCredentials(config: ClientConfig, { env, log }: ProviderContext): Credentials {
  const stored = (server: string) => decoded(server, entryFor(config.auths, server));
  const given = attempt(() => loginsSchema.parse(JSON.parse(env.DOCKER_AUTH_CONFIG || "{}")));
  if (!given) log.warn('DOCKER_AUTH_CONFIG is ignored: it is not of the form {"auths": {"REGISTRY": {"auth": "…"}}}.');

  return {
    registries: Object.keys({ ...given?.auths, ...config.auths, ...config.credHelpers }),
    async loginFor(registry) {
      const server = serverOf(registry);
      const fromVariable = decoded(server, entryFor(given?.auths, server));
      if (fromVariable) return fromVariable;
      const helper = entryFor(config.credHelpers, server) ?? config.credsStore;
      if (!helper) return stored(server);
      const program = `docker-credential-${helper}`;
      // A public image needs no login, so a broken helper is not yet a failure.
      const login = await askHelper(program, server, env).catch((error) => {
        log.warn(`${program} gave no login for ${server}: ${messageOf(error)}`);
        return undefined;
      });
      return login ?? stored(server);
    },
  };
}

async function askHelper(program: string, server: string, env: Variables): Promise<RegistryLogin | undefined> {
  const child = spawn(program, ["get"], { env, stdio: ["pipe", "pipe", "ignore"] });
  const timer = setTimeout(() => child.kill(), HELPER_TIMEOUT_MS);
  child.stdin.on("error", () => {}).end(server);
  const [reply, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]).finally(() =>
    clearTimeout(timer),
  );
  if (status !== 0 && reply.includes("credentials not found")) return undefined;
  if (status !== 0) throw new Error(`it ended with status ${status}.`);
  try {
    const { Username, Secret } = z.object({ Username: z.string(), Secret: z.string() }).parse(JSON.parse(reply));
    if (Username === "<token>") return { serveraddress: server, identitytoken: Secret };
    return { serveraddress: server, username: Username, password: Secret };
  } catch {
    // The parser's own message could quote the secret.
    throw new Error("its answer is not a login.");
  }
}
