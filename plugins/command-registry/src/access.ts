// Verdaccio decides by patterns of names alone. These rules add who published a name, and whether it was made public.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "@harbor/plugin-sdk";
import { readJsonFile, writeAtomically, writeJson } from "@harbor/plugin-sdk/files";
import { publicTag } from "@harbor/plugin-sdk/hub";
import { SEEDER } from "./seed.ts";
import { authenticator } from "./users.ts";

/** `false` leaves the decision to config.json, which refuses. */
type Rule = (user: { name?: string }, pkg: { name: string }, done: (error: unknown, allowed?: boolean) => void) => void;

const ownersSchema = z.record(z.string(), z.array(z.string()));

/** Ordinary npm packages are open, and so is a name that is not there, so that it is reported as missing. */
function isOpen(dir: string, name: string): boolean {
  const folder = join(dir, "storage", name);
  if (!existsSync(folder)) return true;
  const { versions, "dist-tags": tags } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const all = Object.entries<{ harborPackage?: unknown }>(versions);
  return all.length > 0 && all.every(([version, json]) => !json.harborPackage || tags[publicTag(version)] === version);
}

/** The first to publish a name owns it. The file is read each time, so that it can be edited under a running server. */
function ownership(dir: string) {
  const file = join(dir, "owners.json");
  const textNow = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  let [text, owners] = ["", {} as z.output<typeof ownersSchema>];
  return (name: string, user: string): boolean => {
    // Each task of a dataset is a name, so the file grows too long to parse for every request.
    const now = textNow();
    if (now !== text) [owners, text] = [now ? readJsonFile(file, ownersSchema, { code: "CONFIG_INVALID" }) : {}, now];
    const key = name.toLowerCase();
    if (Object.hasOwn(owners, key)) return user === SEEDER || Boolean(owners[key]?.includes(user));
    owners[key] = [user];
    text = `${JSON.stringify(owners, null, 2)}\n`;
    writeAtomically(file, text);
    return true;
  };
}

const rule =
  (allows: (name: string, user: string | undefined) => boolean): Rule =>
  (user, { name }, done) => {
    let allowed: boolean;
    try {
      allowed = allows(name, user.name);
    } catch (error) {
      return done(error);
    }
    done(null, allowed);
  };

/** The settings that add the rules. Verdaccio loads plugins only from files, so a stub there hands these over. */
export function accessPlugin(dir: string, anyoneReads: boolean) {
  const plugins = join(dir, "plugins");
  mkdirSync(plugins, { recursive: true });
  writeJson(join(plugins, "package.json"), { type: "commonjs" });
  writeAtomically(join(plugins, "verdaccio-access.js"), "module.exports = (settings) => settings.rules;\n");
  const mayPublish = ownership(dir);
  const rules = {
    authenticate: authenticator(dir),
    allow_access: rule((name, user) => Boolean(user) || (anyoneReads && isOpen(dir, name))),
    allow_publish: rule((name, user) => user !== undefined && mayPublish(name, user)),
  };
  return { plugins, auth: { access: { rules } } };
}
