import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { acquireLock } from "@harbor/plugin-sdk";
import { sha256 } from "@harbor/plugin-sdk/files";

const ROUNDS_FOR_CHOSEN = 10;
// No search could find a random one.
const ROUNDS_FOR_RANDOM = 4;

const linesOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").split("\n") : []);

/** Replaces a user's line in `htpasswd`, or with no hash removes it. A running server notices. */
async function writeUser(dir: string, name: string, hash?: string) {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const file = join(dir, "htpasswd");
  using _ = await acquireLock(`${file}.editing`);
  const others = linesOf(file).filter((line) => line && !line.startsWith(`${name}:`));
  writeFileSync(`${file}.new`, [...others, ...(hash ? [`${name}:${hash}`] : []), ""].join("\n"), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

/** `auth` is the value of npm's `_auth` setting. */
export async function setUser(dir: string, name: string, chosen?: string) {
  const { hash } = await import("bcryptjs");
  const password = chosen ?? randomBytes(18).toString("base64url");
  await writeUser(dir, name, await hash(password, chosen ? ROUNDS_FOR_CHOSEN : ROUNDS_FOR_RANDOM));
  return { password, auth: Buffer.from(`${name}:${password}`).toString("base64") };
}

export const removeUser = (dir: string, name: string) => writeUser(dir, name);

/**
 * Verdaccio's tokens hold the password, which it would put through bcrypt again for every request. This remembers a match
 * for as long as the user's line stays the same, and leaves all that does not match to Verdaccio.
 */
export function authenticator(dir: string) {
  const matched = new Map<string, string>();
  async function matches(name: string, password: string): Promise<boolean> {
    const line = linesOf(join(dir, "htpasswd")).findLast((one) => one.startsWith(`${name}:`)) ?? "";
    const [user, hash] = line.split(":");
    if (user !== name || !hash?.startsWith("$2")) return false;
    const proof = sha256(`${hash} ${password}`);
    if (matched.get(name) === proof) return true;
    const { compare } = await import("bcryptjs");
    if (!(await compare(password, hash))) return false;
    matched.set(name, proof);
    return true;
  }
  return (name: string, password: string, done: (error: null, groups: string[]) => void) =>
    void matches(name, password)
      .catch(() => false)
      .then((isUser) => done(null, isUser ? [name] : []));
}
