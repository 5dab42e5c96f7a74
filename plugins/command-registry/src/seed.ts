import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type Harbor, HarborError } from "@harbor/plugin-sdk";
import { npmDocument } from "@harbor/plugin-sdk/hub";
import { removeUser, setUser } from "./users.ts";

/** No one can be given this name, for `add-user` allows no `~`. */
export const SEEDER = "~catalogue";
const CONFLICT = 409;

/** Resolves with the package's name and version, unless the registry already had them. */
async function publish(url: string, auth: string, dir: string): Promise<string[]> {
  const { create } = await import("tar");
  const json = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const { name, version } = json;
  const tarball = await create({ cwd: dir, prefix: "package", gzip: true, portable: true }, readdirSync(dir)).concat();
  const response = await fetch(`${url}/${name.replace("/", "%2f")}`, {
    method: "PUT",
    headers: { authorization: `Basic ${auth}`, "content-type": "application/json" },
    body: await text(npmDocument(`${url}/`, json, tarball).pieces()),
  });
  const answer = await response.text();
  if (response.status === CONFLICT) return [];
  if (response.ok) return [`${name}@${version}`];
  throw new HarborError("SEED_FAILED", `The registry refused ${name} with status ${response.status}: ${answer}`);
}

/** Publishes the SDK and every plugin that ships with this Harbor. */
export async function seed(harbor: Harbor, dir: string, url: string): Promise<string[]> {
  const { auth } = await setUser(dir, SEEDER);
  try {
    const published = [];
    for (const folder of [harbor.sdkDir, ...harbor.plugins({ added: false }).map((plugin) => plugin.dir)])
      published.push(...(await publish(url, auth, folder)));
    return published;
  } finally {
    await removeUser(dir, SEEDER);
  }
}
