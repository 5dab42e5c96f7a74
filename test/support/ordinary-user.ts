// Lets a test that runs as root run a program as an ordinary user, with no change to the machine's accounts.
import { execFileSync } from "node:child_process";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../plugin-sdk/src/quote.ts";
import { root } from "./needs.ts";

export const NOBODY = 65534;
export const isRoot = process.geteuid() === 0;

const ancestors = root.split("/").map((_, depth, parts) => `${parts.slice(0, depth + 1).join("/")}/`);
const closedAncestor = ancestors.find((dir) => (statSync(dir).mode & 0o001) === 0);

/**
 * Gives `dir` to `nobody`, and returns what to put before a command to run it as that user, in mounts of its own where the
 * checkout is readable. `prepare` is a script for root to run there first.
 */
export function asOrdinaryUser(dir, { subordinateIds = false, prepare = ":" } = {}) {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "subordinate-ids"), subordinateIds ? "nobody:3000000:65536\n" : "");
  execFileSync("chown", ["-Rh", "--from=0", `${NOBODY}:${NOBODY}`, dir]);
  const openCheckout = `exec 9<${quote(root)}; mount -t tmpfs -o mode=755 tmpfs ${quote(`${closedAncestor}`)}
    mkdir -p ${quote(root)}; mount --no-canonicalize --bind /proc/self/fd/9 ${quote(root)}; exec 9<&-`;
  const script = `${closedAncestor ? openCheckout : ""}
    for file in /etc/subuid /etc/subgid; do mount --bind ${quote(join(dir, "subordinate-ids"))} $file; done
    ${prepare}
    exec setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups "$@"`;
  return ["unshare", "--mount", "sh", "-ec", script, "sh"];
}
