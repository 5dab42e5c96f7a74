import { type Fingerprint, HarborError } from "../../index.ts";
import { npmTarball, packTree } from "./archive.ts";
import type { Body } from "./http.ts";
import type { Hub } from "./hub.ts";
import { npmDocument } from "./npm-document.ts";
import {
  fullVersion,
  labelOf,
  npmName,
  PACKAGE_FORMAT,
  type PackageKind,
  type Published,
  publicTag,
  routeOf,
} from "./package.ts";
import { searchable } from "./search.ts";
import { type TreeEntry, treeDigest } from "./tree.ts";

export interface Publication {
  kind: PackageKind;
  name: string;
  /** `listTree(dir)` gives a whole folder's. */
  entries: readonly TreeEntry[];
  /** Default: the next major one. */
  version?: string | undefined;
  description?: string | undefined;
  /** A task's. Its digest becomes the package's. */
  fingerprint?: Fingerprint;
  /** Besides `latest`. */
  tags?: readonly string[] | undefined;
  public?: boolean | undefined;
}

function checkTag(tag: string): void {
  if (/^[a-z][\w.-]*$/i.test(tag) && !fullVersion(tag)) return;
  throw new HarborError("USAGE", `"${tag}" cannot be a tag.`, { hint: "Use a word that is not like a version." });
}

/** Checks all that can be checked without sending anything. `fresh` is false for contents that are there already. */
export async function checkPublication(
  hub: Hub,
  { kind, name, entries, version: label, fingerprint, tags = [] }: Publication,
) {
  tags.forEach(checkTag);
  const earlier = await hub.versions(name);
  const other = earlier.find((one) => one.kind !== kind || one.name !== name);
  if (other)
    throw new HarborError(
      "NAME_TAKEN",
      `The ${kind} ${name} cannot share its name with the ${other.kind} ${other.name}.`,
      {
        hint: "Choose another name.",
      },
    );
  const version = fullVersion(label ?? String(Number.parseInt(earlier.at(-1)?.version ?? "0", 10) + 1));
  if (!version)
    throw new HarborError("PACKAGE_INVALID", `The version of ${name}, "${label}", is not a semantic version.`, {
      hint: "Write it as 1.2.3.",
    });
  const tree = treeDigest(entries);
  const digest = fingerprint?.digest ?? tree;
  const same = earlier.find((one) => one.digest === digest);
  if (same?.tree === tree) return { ...same, fresh: false };
  const taken = same ?? earlier.find((one) => one.version === version);
  if (taken)
    throw new HarborError(
      "VERSION_TAKEN",
      `${labelOf(taken)} is already published, with other ${same ? "modes, links or empty folders" : "contents"}.`,
      { hint: "A published version never changes. Give this one a new version." },
    );
  const revision = Math.max(0, ...earlier.map((one) => one.revision)) + 1;
  const published: Published = { format_version: PACKAGE_FORMAT, kind, name, version, revision, digest, tree };
  return { ...published, fingerprint, fresh: true };
}

/** Packs it, and checks that what is packed has its digests. */
async function documentOf(hub: Hub, published: Published, publication: Publication): Promise<Body> {
  const { name, version, kind } = published;
  const contents = await packTree(publication.entries, name);
  // Only a task's digest depends on what its links lead to once it is unpacked.
  if (kind === "task") await hub.unpack(published, contents);
  else if (treeDigest(publication.entries) !== published.tree)
    throw new HarborError("DIGEST_MISMATCH", `${name} changed while it was being packed.`, { hint: "Try again." });
  const json = { name: npmName(name), version, ...searchable(kind, publication.description), harborPackage: published };
  const access = publication.public ? "public" : "restricted";
  return npmDocument(hub.account().url, json, await npmTarball(json, contents), access);
}

/** Publishes a version that can never change. Contents that are there already only get the tags. */
export async function publishPackage(hub: Hub, publication: Publication): Promise<Published & { fresh: boolean }> {
  const { fresh, ...published } = await checkPublication(hub, publication);
  const { name, version } = published;
  const put = (route: string, body: Body) => hub.call(route, { body }).finally(() => hub.forget(name));
  if (fresh)
    await put(routeOf(name), await documentOf(hub, published, publication)).catch(async (error) => {
      // The version may be there all the same: from a try whose answer was lost, or from someone else meanwhile.
      const isRefusal = HarborError.is(error) && error.code.startsWith("HUB_");
      if (!isRefusal || (await checkPublication(hub, { ...publication, version })).fresh) throw error;
    });
  for (const tag of [...(publication.tags ?? []), ...(publication.public ? [publicTag(version)] : [])])
    await put(`-/package/${routeOf(name)}/dist-tags/${tag}`, JSON.stringify(version));
  return { ...published, fresh };
}
