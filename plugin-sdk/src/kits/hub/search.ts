import { HarborError, parseInput, z } from "../../index.ts";
import { parseJson } from "../files/index.ts";
import { eachAtOnce } from "./http.ts";
import type { Hub } from "./hub.ts";
import { type PackageKind, packageNameSchema } from "./package.ts";

// npm and Verdaccio both cap a page at this size, and Verdaccio takes no offset beyond the second figure.
const PAGE = 250;
const MAX_HITS = 10_000;

const pageSchema = z.object({
  objects: z.array(z.object({ package: z.object({ name: z.string(), description: z.string().nullish() }) })),
  /** Verdaccio counts only the page. */
  total: z.number().catch(0),
});

const keywordOf = (kind: PackageKind) => `harbor-${kind}`;

/** What lets a search find one kind among any number of other packages. Verdaccio looks in descriptions, and not in keywords. */
export const searchable = (kind: PackageKind, description = "") => ({
  description: `${keywordOf(kind)}: ${description}`.trim(),
  keywords: [keywordOf(kind)],
});

async function descriptionsFound(hub: Hub, text: string): Promise<Map<string, string>> {
  const where = `The search of ${hub.account().url}`;
  const found = new Map<string, string>();
  for (let from = 0; from <= MAX_HITS; ) {
    const { bytes } = await hub.call(`-/v1/search?text=${text}&size=${PAGE}&from=${from}`);
    const page = parseJson(where, bytes.toString());
    const { objects, total } = parseInput(pageSchema, page, { code: "HUB_REFUSED", where });
    for (const { package: hit } of objects) found.set(hit.name.replace(/^@/, ""), hit.description ?? "");
    from += objects.length;
    if (objects.length === 0 || (objects.length < PAGE && from >= total)) return found;
  }
  throw new HarborError("HUB_REFUSED", `${where} has more than ${MAX_HITS} hits, which is more than can be listed.`);
}

/** Every version of every package of a kind. A registry matches in its own way, so each hit is looked up to learn what it is. */
export async function searchHub(hub: Hub, kind: PackageKind) {
  const found = await descriptionsFound(hub, keywordOf(kind));
  const names = [...found.keys()].filter((name) => packageNameSchema.safeParse(name).success).sort();
  const versions = await eachAtOnce(names, async (name) => {
    const description =
      found
        .get(name)
        ?.replace(`${keywordOf(kind)}:`, "")
        .trim() ?? "";
    return (await hub.versions(name, { lenient: true })).map((one) => ({ ...one, description }));
  });
  return versions.flat().filter((one) => one.kind === kind);
}
