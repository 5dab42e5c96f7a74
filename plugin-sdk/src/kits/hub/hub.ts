import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { acquireLock, HarborError, parseInput, printable, type SourceContext, z } from "../../index.ts";
import { parseJson, readContents, readJsonFile, sha256, writeJson } from "../files/index.ts";
import { contentsOf, MAX_PACKED_BYTES, unpackTree } from "./archive.ts";
import { type Body, type HttpRequest, httpUrl, isUnreachable, request } from "./http.ts";
import { chooseHub } from "./logins.ts";
import { integrityOf } from "./npm-document.ts";
import {
  byVersion,
  digestSchema,
  fullVersion,
  labelOf,
  npmName,
  type PackageKind,
  type PackageReference,
  type Published,
  publishedSchema,
  routeOf,
} from "./package.ts";
import { digestOfFolder } from "./tree.ts";

const listingSchema = z.object({
  "dist-tags": z.record(z.string(), z.string()).default({}),
  versions: z
    .record(
      z.string(),
      z.object({
        harborPackage: z.unknown().optional(),
        dist: z.object({ tarball: z.string(), integrity: z.string().optional() }),
      }),
    )
    .default({}),
});
type Listing = z.output<typeof listingSchema>;

const elsewhere = (name: string) =>
  `If it lives on upstream's hosted Hub, which Harbor cannot read, run it from its git repository (\`harbor run --repo ${name}\`, if that is its name on GitHub), or download it there and \`harbor run -p ${basename(name)}\`.`;

function remedyFor(status: number, sent: Body | undefined, hub: string): string {
  if (status === 403 && sent)
    return "If the name is another user's, choose another, or ask whoever runs the hub to add you to its owners.";
  if (status === 401 || status === 403) return `Log in with \`harbor auth login --registry ${hub}\`.`;
  if (status === 413 && sent)
    return `The hub, and any proxy before it, must take a request of ${Math.ceil(sent.length / 2 ** 20)} MiB. In Verdaccio that is max_body_size, and in nginx client_max_body_size.`;
  return "Check the hub's address and limits.";
}

/**
 * A registry builds a tarball's address from what it takes to be its own, which behind a proxy often has the wrong scheme,
 * host or prefix. One in npm's usual layout is therefore asked of the hub as we know it, where the login applies too.
 */
function tarballRoute(address: string, name: string): string {
  const usual = address.indexOf(`/${npmName(name)}/-/`);
  return usual < 0 ? address : address.slice(usual + 1);
}

/** A registry of packages, and this machine's cache of them. A `Harbor` will do as the context. */
export class Hub {
  readonly #context: SourceContext;
  readonly #registry: string | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #listings = new Map<string, Promise<Listing>>();

  constructor(context: SourceContext, options: { registry?: string | undefined; signal?: AbortSignal } = {}) {
    this.#context = context;
    this.#registry = options.registry;
    this.#signal = options.signal;
  }

  /** Its address, and the login for it. Throws if no hub is set. */
  account(wanted?: string) {
    const account = chooseHub(this.#context, this.#registry);
    if (account) return account;
    throw new HarborError("NO_HUB", `No hub is set${wanted ? `, so ${wanted} cannot be looked up` : ""}.`, {
      hint: `Set HARBOR_REGISTRY, or run \`harbor auth login --registry URL\`. ${wanted ? elsewhere(wanted) : ""}`.trim(),
    });
  }

  /** Asks the hub. Only statuses in `expected` come back as answers when they are not a success. */
  async call(route: string, options: HttpRequest & { expected?: readonly number[] } = {}) {
    const { url: base, token } = this.account();
    const url = httpUrl(new URL(route, base).href, `An address given by ${base}`);
    const authorization = token && url.href.startsWith(base) ? `Bearer ${token}` : undefined;
    const answer = await request(url, this.#context.env, { authorization, signal: this.#signal, ...options });
    if (answer.ok || options.expected?.includes(answer.status)) return answer;
    const said = /"error"\s*:\s*"([^"]{1,300})"/.exec(answer.bytes.toString("utf8", 0, 2000))?.[1];
    throw new HarborError(
      [401, 403].includes(answer.status) ? "HUB_DENIED" : "HUB_REFUSED",
      printable(`${url.href} answered with status ${answer.status}${said ? `: ${said}` : ""}.`),
      { hint: remedyFor(answer.status, options.body, base) },
    );
  }

  #cached(...parts: string[]): string {
    return join(this.#context.cacheDir, "packages", ...parts);
  }

  #savedListing(name: string): string {
    return this.#cached(npmName(name).slice(1), `listing-${sha256(this.account(name).url).slice(0, 16)}.json`);
  }

  #listing(name: string): Promise<Listing> {
    const ask = async () => {
      const where = `What ${this.account(name).url} says of ${name}`;
      const { ok, bytes } = await this.call(routeOf(name), { expected: [404] });
      const json = ok ? parseJson(where, bytes.toString()) : {};
      return parseInput(listingSchema, json, { code: "HUB_REFUSED", where, hint: "Check that it is an npm registry." });
    };
    const listing = this.#listings.get(name) ?? ask();
    this.#listings.set(name, listing);
    return listing;
  }

  #versionsIn({ versions }: Listing, name: string): Published[] {
    const all = Object.entries(versions).map(([version, { harborPackage }]) => {
      if (harborPackage === undefined)
        throw new HarborError("PACKAGE_INVALID", `${name} is an ordinary npm package on this hub.`, {
          hint: "Tasks, datasets, jobs and leaderboards need names of their own.",
        });
      const about = { code: "PACKAGE_INVALID", where: `${name}@${version}`, hint: "A newer Harbor may read it." };
      const published = parseInput(publishedSchema, harborPackage, about);
      if (published.version === version && npmName(published.name) === npmName(name)) return published;
      throw new HarborError(about.code, `${about.where} claims to be ${labelOf(published)}.`);
    });
    return all.sort((a, b) => byVersion(a.version, b.version));
  }

  /** Every version of a name, from the lowest. It always asks the hub. With `lenient`, an ordinary npm package has none. */
  async versions(name: string, { lenient = false } = {}): Promise<Published[]> {
    const listing = await this.#listing(name);
    const foreign = Object.values(listing.versions).some(({ harborPackage }) => harborPackage === undefined);
    return lenient && foreign ? [] : this.#versionsIn(listing, name);
  }

  /** The hub's listing, or the last one seen if it cannot be reached. */
  async #knownListing(name: string): Promise<Listing> {
    const file = this.#savedListing(name);
    try {
      const listing = await this.#listing(name);
      if (Object.keys(listing.versions).length === 0) return listing;
      using _ = await acquireLock(`${file}.lock`, this.#signal);
      writeJson(file, listing, 0);
      return listing;
    } catch (error) {
      if (!isUnreachable(error) || !existsSync(file)) throw error;
      this.#context.log.warn(`${error.message} Using what it last said of ${name}.`);
      return readJsonFile(file, listingSchema, { code: "CACHE_INVALID", hint: "Run `harbor cache clean`." });
    }
  }

  #folderOf(name: string, digest: string): string {
    return this.#cached(npmName(name).slice(1), digest.replace("sha256:", ""));
  }

  /** The version that a reference means. A digest that is in the cache needs no hub. */
  async resolve({ name, ref }: PackageReference): Promise<Published> {
    const wanted = ref || "latest";
    const record = digestSchema.safeParse(wanted).success && `${this.#folderOf(name, wanted)}.json`;
    if (record && existsSync(record))
      return readJsonFile(record, publishedSchema, { code: "CACHE_INVALID", hint: "Run `harbor cache clean`." });
    const listing = await this.#knownListing(name);
    const all = this.#versionsIn(listing, name);
    const version = fullVersion(wanted) ?? listing["dist-tags"][wanted];
    // As upstream has it, a whole number is a revision.
    const found = all.find((one) =>
      /^\d+$/.test(wanted) ? one.revision === Number(wanted) : one.digest === wanted || one.version === version,
    );
    if (found) return found;
    const known = [...all.slice(-10).map((one) => one.version), ...Object.keys(listing["dist-tags"])];
    throw new HarborError("PACKAGE_NOT_FOUND", `${this.account().url} has no ${name}${ref ? `@${ref}` : ""}.`, {
      hint: all.length > 0 ? printable(`It has ${known.join(", ")}.`) : `Check the name. ${elsewhere(name)}`,
    });
  }

  /** Unpacks into a new folder beside the cached one, and refuses what does not have the digests that it claims. */
  async unpack(published: Published, contents: Buffer, use: (dir: string) => void = () => {}): Promise<void> {
    const { name, kind, digest, tree } = published;
    const parent = dirname(this.#folderOf(name, digest));
    mkdirSync(parent, { recursive: true });
    const staging = mkdtempSync(join(parent, "unpacking-"));
    try {
      const dir = join(staging, basename(name));
      mkdirSync(dir);
      await unpackTree(contents, dir, labelOf(published));
      if (digestOfFolder(dir) !== tree || (kind === "task" ? readContents(dir).digest : tree) !== digest)
        throw new HarborError("DIGEST_MISMATCH", `Once unpacked, ${labelOf(published)} does not have its digest.`, {
          hint: "Either it was altered, or it has a link to a file that is not part of it.",
        });
      use(staging);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }

  /** Brings a package into the cache, and checks it at every use. Leave the folder as it is. */
  async fetch(reference: PackageReference, kinds: readonly PackageKind[]): Promise<Published & { dir: string }> {
    const published = await this.resolve(reference);
    const { name, kind, version, digest, tree } = published;
    if (!kinds.includes(kind))
      throw new HarborError("PACKAGE_INVALID", `${name} is a ${kind}, not a ${kinds.join(" or a ")}.`, {
        hint: "Check the name. -d runs a dataset and -t a task.",
      });
    const folder = this.#folderOf(name, digest);
    const dir = join(folder, basename(name));
    using _ = await acquireLock(`${folder}.lock`, this.#signal);
    if (existsSync(`${folder}.json`)) {
      // The record was checked against the files when it was written, which what a hub says has not been.
      const cached = await this.resolve({ name, ref: digest });
      if (cached.kind === kind && cached.tree === tree && digestOfFolder(dir) === tree) return { ...published, dir };
      this.#context.log.warn(`The cached ${labelOf(published)} differs from what was published. Fetching it again.`);
    }
    const dist = (await this.#listing(name)).versions[version]?.dist;
    if (!dist) throw new HarborError("PACKAGE_NOT_FOUND", `${this.account().url} has no ${labelOf(published)}.`);
    const { bytes } = await this.call(tarballRoute(dist.tarball, name), { maxBytes: MAX_PACKED_BYTES });
    if (dist.integrity?.startsWith("sha512-") && dist.integrity !== integrityOf(bytes))
      throw new HarborError("DIGEST_MISMATCH", `The download of ${labelOf(published)} is damaged.`, {
        hint: "Try again, and then tell whoever runs the hub.",
      });
    await this.unpack(published, await contentsOf(bytes, labelOf(published)), (staging) => {
      rmSync(folder, { recursive: true, force: true });
      renameSync(staging, folder);
      writeJson(`${folder}.json`, published);
    });
    return { ...published, dir };
  }

  /** After a change to a name, the hub must be asked about it again. */
  forget(name: string): void {
    this.#listings.delete(name);
  }
}
