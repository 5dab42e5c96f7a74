// Decides what a user's words mean, before anything is fetched.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { closestName, type Harbor, HarborError, messageOf, type PluginInfo } from "@harbor/plugin-sdk";
import npa from "npm-package-arg";
import satisfies from "semver/functions/satisfies.js";
import { isNamed, SCOPE, shortName } from "../names.ts";
import { checkedUrl } from "../registry-url.ts";

export type Origin = { where: string } & (
  | { type: "catalogue" | "folder" | "tarball" | "url" | "npm" }
  | { type: "git"; url: string; ref: string }
  /** `otherwise` is the catalogue's copy, and `suggestion` is for when there is no such package. */
  | { type: "registry"; spec: string; otherwise?: string; suggestion?: string }
);

export interface Request {
  text: string;
  origin: Origin;
  /** The name, and the range of versions, that the package must turn out to have. */
  name?: string;
  range?: string;
}

/** As a config's `source`. It is shown and shared, so a URL loses its password. */
export function sourceOf(origin: Origin): string | undefined {
  const source = {
    catalogue: undefined,
    folder: origin.where,
    tarball: origin.where,
    url: origin.where,
    git: origin.where,
    npm: "npm",
    registry: `registry:${origin.where}`,
  }[origin.type];
  return source?.replace(/(?<=https?:\/\/)[^/]*@/, "");
}

const OUR_SHORT_NAME = /^(agent|env|environment|verifier|metric|adapter|source|model|command|hooks?)-/i;

const refuse = (message: string, hint: string) => new HarborError("PLUGIN_UNKNOWN", message, { hint });

function parse(text: string, cwd: string) {
  try {
    return npa(text, cwd);
  } catch (cause) {
    throw refuse(`"${text}" does not name a plugin: ${messageOf(cause)}`, "Give a name, a path or a git URL.");
  }
}

/** The package that a slip of the hand, or the name of what it provides, most likely meant. */
function likelyMeant(name: string, ours: PluginInfo[]): string | undefined {
  const packages = new Map<string, string>();
  for (const plugin of ours) {
    for (const { kind, name } of plugin.provides) if (kind !== "command") packages.set(name, shortName(plugin.name));
    packages.set(shortName(plugin.name), shortName(plugin.name));
  }
  return packages.get(closestName(name, packages.keys()) ?? "");
}

function byName(harbor: Harbor, text: string, name: string, range: string, registry: string | undefined): Request {
  const ours = harbor.plugins({ added: false });
  const shipped = ours.find((plugin) => isNamed(plugin, name));
  const meant = shipped || name.startsWith("harbor-") ? undefined : likelyMeant(shortName(name), ours);
  const suggestion = meant ? ` Did you mean "${meant}"?` : "";
  const fromNpm = `For a package of that name on npm, write npm:${text}.`;

  if (!shipped && !OUR_SHORT_NAME.test(name) && !name.startsWith(`${SCOPE}/`)) {
    if (meant && !registry && !name.startsWith("@"))
      throw refuse(`There is no plugin named "${name}".${suggestion}`, fromNpm);
    const spec = `${name}@${range}`;
    return {
      text,
      name,
      origin: registry ? { type: "registry", where: registry, spec, suggestion } : { type: "npm", where: spec },
    };
  }
  const scoped = `${SCOPE}/${shortName(name)}`;
  const copy = shipped && (range === "latest" || satisfies(shipped.version, range)) ? shipped.dir : undefined;
  const spec = `${scoped}@${range}`;
  if (registry)
    return { text, name: scoped, origin: { type: "registry", where: registry, spec, otherwise: copy, suggestion } };
  if (copy) return { text, name: scoped, origin: { type: "catalogue", where: copy } };
  throw refuse(
    shipped
      ? `The catalogue has ${shortName(name)} ${shipped.version}, which is not ${range}.`
      : `The catalogue has no plugin named "${name}".${suggestion}`,
    `\`harbor plugins\` lists the catalogue. To look in a registry, give --registry or set HARBOR_REGISTRY.`,
  );
}

/** `from` is a config's `source`, and then `text` is only a name with an optional range. */
export function parseRequest(harbor: Harbor, text: string, registry: string | undefined, from?: string): Request {
  const parsed = parse(text, harbor.cwd);
  const name = parsed.name ?? undefined;
  const target = parsed.fetchSpec ?? "";
  if (from !== undefined) {
    if (!name || !parsed.registry) throw refuse(`"${text}" is not a name.`, "With --from, give NAME or NAME@RANGE.");
    if (from === "npm") return parseRequest(harbor, `npm:${text}`, registry);
    if (from.startsWith("registry:"))
      return parseRequest(harbor, text, checkedUrl(from.slice("registry:".length), "--from"));
    const { origin } = parseRequest(harbor, /^[\w-]+$/.test(from) ? `./${from}` : from, registry);
    return { text, name, range: ["version", "range"].includes(parsed.type) ? target : undefined, origin };
  }
  switch (parsed.type) {
    case "directory":
    case "file":
      if (!existsSync(target)) throw refuse(`${target} does not exist.`, "Check the path.");
      return { text, name, origin: { type: statSync(target).isDirectory() ? "folder" : "tarball", where: target } };
    case "remote":
      return { text, name, origin: { type: "url", where: target } };
    case "git": {
      // npm reads a/b as a repository on GitHub, though it is more often a folder.
      if (/^[^:@]+$/.test(text)) return parseRequest(harbor, `./${text}`, registry);
      const { hosted, gitRange, gitCommittish, rawSpec } = parsed;
      if (gitRange || gitCommittish?.startsWith("-"))
        throw refuse(`"${text}" names no single commit.`, "After the #, give a tag, a branch or a commit.");
      const url = target || `https://${hosted?.domain}/${hosted?.user}/${hosted?.project}.git`;
      return { text, name, origin: { type: "git", where: rawSpec, url, ref: gitCommittish ?? "HEAD" } };
    }
    case "alias": {
      const { name, raw } = (parsed as npa.AliasResult).subSpec;
      if (!name || name.startsWith(`${SCOPE}/`)) return parseRequest(harbor, raw, registry);
      return { text, name, origin: { type: "npm", where: raw } };
    }
    default: {
      if (!name) throw refuse(`"${text}" does not name a plugin.`, "Give a name, a path or a git URL.");
      const isOurs = harbor.plugins({ added: false }).some((plugin) => isNamed(plugin, name));
      // Taking this for a package's name would fetch a stranger's code in place of the user's own.
      if (!isOurs && name === text && existsSync(join(harbor.cwd, text, "package.json")))
        return parseRequest(harbor, `./${text}`, registry);
      return byName(harbor, text, name, target === "*" ? "latest" : target, registry);
    }
  }
}
