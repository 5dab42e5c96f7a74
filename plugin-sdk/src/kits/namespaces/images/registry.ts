import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { RequestInit, Response } from "undici";
import { attempt, messageOf, type ProviderContext, proxyFor, z } from "../../../index.ts";
import { type parseReference, pullOrBuildFailure, type RegistryLogin } from "../../images/index.ts";
import { digestOf } from "./blobs.ts";
import { type FetchBlob, imageOfManifest, readDocument } from "./oci.ts";

export type Reference = NonNullable<ReturnType<typeof parseReference>>;

const MANIFEST_TYPES = [
  "application/vnd.oci.image.index.v1+json",
  "application/vnd.oci.image.manifest.v1+json",
  "application/vnd.docker.distribution.manifest.list.v2+json",
  "application/vnd.docker.distribution.manifest.v2+json",
].join(", ");

const tokenSchema = z.object({ token: z.string(), access_token: z.string() }).partial();
const refusalSchema = z.object({ errors: z.array(z.object({ message: z.string() })) });
const QUOTED_CHARACTERS = 300;
const isLoopback = ({ hostname }: URL) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Where a repository's API is. Docker Hub has another name there, and keeps its own images under `library/`. */
export function repositoryUrl({ registry, repository }: Reference): URL {
  if (registry !== "docker.io") return new URL(`https://${registry}/v2/${repository.slice(registry.length + 1)}/`);
  return new URL(`https://registry-1.docker.io/v2/${repository.includes("/") ? "" : "library/"}${repository}/`);
}

/** The parameters of the Bearer challenge, which may be one of several. Names have any case, and quotes are optional. */
function bearerChallenge(header: string): Record<string, string | undefined> | undefined {
  let bearer: Record<string, string | undefined> | undefined;
  for (const [, name = "", quoted, bare] of header.matchAll(/([\w-]+)(?:\s*=\s*(?:"([^"]*)"|([^\s,]*)))?/g)) {
    const value = quoted ?? bare;
    if (value === undefined && bearer) break;
    if (value === undefined && name.toLowerCase() === "bearer") bearer = {};
    else if (bearer) bearer[name.toLowerCase()] = value;
  }
  return bearer;
}

/** What the registry says of a refusal, such as that a login has expired or when a rate limit ends. */
async function explanationOf({ body }: Response): Promise<string> {
  const bytes = body && (await readDocument(body).catch(() => undefined));
  const said = attempt(() => refusalSchema.parse(JSON.parse(`${bytes}`)))?.errors[0]?.message;
  return said ? ` (${said.replace(/\p{C}/gu, " ").slice(0, QUOTED_CHARACTERS)})` : "";
}

/** The registry, its token service and its blob store may each be reached by a different way. */
async function fetchThroughProxy(env: ProviderContext["env"]) {
  const { Agent, fetch, Pool, ProxyAgent } = (await import("undici")).default;
  const dispatcher = new Agent({
    factory(origin) {
      const proxy = proxyFor(new URL(origin), env);
      return proxy ? new ProxyAgent(proxy) : new Pool(origin);
    },
  });
  return (url: URL, request: RequestInit) => fetch(url, { ...request, dispatcher });
}

/** The pulling half of the OCI distribution protocol, for one repository. */
export async function registryClient(
  reference: Reference,
  login: RegistryLogin | undefined,
  env: ProviderContext["env"],
  signal: AbortSignal,
) {
  const fetch = await fetchThroughProxy(env);
  const base = repositoryUrl(reference);
  const basic = login?.username ? `Basic ${Buffer.from(`${login.username}:${login.password}`).toString("base64")}` : "";
  let authorization = "";

  const failure = (reason: string, answered: boolean, cause?: unknown) =>
    pullOrBuildFailure(`The image ${reference.repository} could not be pulled`, { reason, answered, cause });

  function lostContact(error: unknown): never {
    signal.throwIfAborted();
    throw failure(messageOf((error as Error).cause ?? error), false, error);
  }

  async function* bodyOf(response: Response): AsyncGenerator<Uint8Array> {
    if (!response.ok) {
      const remedy = [401, 403].includes(response.status)
        ? ` Check the name, or run \`docker login ${reference.registry}\`.`
        : "";
      throw failure(
        `the registry answered with status ${response.status}${await explanationOf(response)}.${remedy}`,
        true,
      );
    }
    try {
      yield* response.body ?? [];
    } catch (error) {
      lostContact(error);
    }
  }

  async function answer(header: string): Promise<string> {
    const challenge = bearerChallenge(header);
    if (!challenge) return basic;
    // A mirror or a proxy may know the repository by another name, and then says so.
    const { realm = "", service, scope = `repository:${base.pathname.slice("/v2/".length, -1)}:pull` } = challenge;
    const url = URL.canParse(realm) ? new URL(realm) : undefined;
    if (!url || (url.protocol !== "https:" && !(isLoopback(url) && isLoopback(base)))) {
      throw failure(`the registry wants a login sent to ${realm}, which is not https.`, true);
    }
    const query = { ...(service && { service }), scope };
    const refresh = login?.identitytoken && {
      grant_type: "refresh_token",
      refresh_token: login.identitytoken,
      client_id: "harbor",
    };
    if (!refresh) for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const request: RequestInit = refresh
      ? { method: "POST", body: new URLSearchParams({ ...query, ...refresh }), redirect: "error" }
      : { headers: basic ? { authorization: basic } : {} };
    const reply = await readDocument(bodyOf(await fetch(url, { ...request, signal }).catch(lostContact)));
    const granted = attempt(() => tokenSchema.parse(JSON.parse(`${reply}`)));
    const token = granted?.token || granted?.access_token;
    if (!token) throw failure("the registry's token service gave no token.", true);
    return `Bearer ${token}`;
  }

  // On a redirect to another origin, such as a blob store, fetch drops the authorization.
  const send = (path: string): Promise<Response> =>
    fetch(new URL(path, base), {
      headers: { accept: MANIFEST_TYPES, ...(authorization && { authorization }) },
      signal,
    }).catch((error) => {
      // As with Docker, a registry on this machine may do without TLS.
      if (base.protocol === "http:" || !isLoopback(base)) lostContact(error);
      base.protocol = "http:";
      return send(path);
    });

  /** A token lasts minutes, so any request may have to ask for another. */
  async function get(path: string): Promise<Response> {
    const response = await send(path);
    // Another host, to which the registry redirected, may not name where the registry's login is sent.
    if (response.status !== 401 || new URL(response.url).origin !== base.origin) return response;
    await response.body?.cancel();
    authorization = await answer(response.headers.get("www-authenticate") ?? "");
    return send(path);
  }

  return {
    /** The manifest at the pinned digest while the registry still has it, and otherwise the one that is named. */
    async manifest(pinnedDigest: string | undefined) {
      const pinned = pinnedDigest ? await get(`manifests/${pinnedDigest}`) : undefined;
      const kept = pinned?.status === 404 ? undefined : pinned;
      if (!kept) await pinned?.body?.cancel();
      const expected = kept ? pinnedDigest : reference.digest;
      const bytes = await readDocument(bodyOf(kept ?? (await get(`manifests/${reference.digest ?? reference.tag}`))));
      const digest = digestOf(bytes);
      if (expected && digest !== expected) throw failure(`its manifest does not match the digest ${expected}.`, true);
      return { bytes, digest };
    },

    /** Blobs are kept in `spoolDir`, so that each is checked whole before any of it is unpacked. */
    image(manifest: Buffer, spoolDir: string, platform?: string) {
      const fetchBlob: FetchBlob = async (digest, kind) => {
        const file = join(spoolDir, digest);
        if (!existsSync(file)) await pipeline(bodyOf(await get(`${kind}/${digest}`)), createWriteStream(file));
        return createReadStream(file);
      };
      return imageOfManifest(manifest, fetchBlob, platform);
    },
  };
}
