import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { flag } from "../../index.ts";
import type { Hub } from "./hub.ts";
import { hubFlag } from "./logins.ts";
import { routeOf } from "./package.ts";

export const sharingFlags = {
  public: flag.toggle("--public", "Ask the hub to let anyone read it, or only its users (the default).", ["--private"]),
  registry: hubFlag,
};

/** Whether the hub shows a package to someone who has not logged in. */
const isOpen = (hub: Hub, name: string) =>
  hub.call(routeOf(name), { authorization: undefined }).then(
    () => true,
    () => false,
  );

/** A hub may decide who may read by its own configuration, whatever a package asks for. */
export async function visibilityNote(hub: Hub, name: string, wantedPublic = false): Promise<string> {
  if ((await isOpen(hub, name)) === wantedPublic) return "";
  return wantedPublic
    ? `\nOnly the hub's users can read ${name}: the hub is private, or another version was published without --public.`
    : "\nThis hub shows packages to anyone who can reach it.";
}

export function scratchFolder() {
  const dir = mkdtempSync(join(tmpdir(), "harbor-publish-"));
  return { dir, [Symbol.dispose]: () => rmSync(dir, { recursive: true, force: true }) };
}
