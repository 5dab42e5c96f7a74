import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { type Argv, findProgram, launch, run, succeeds, success } from "./programs.ts";

export const ID_COUNT = 65_536;
/** Above the ranges that shadow and systemd hand out, and below 2^31. */
const IDS_FOR_ROOT = 0x7480_0000;

type Extent = readonly [inside: number, outside: number, count: number];

/** Which of the host's ids the sandbox's users are. */
export interface Ids {
  /** `shifted`: Harbor is root, and the sandbox's root is nobody on the host. Otherwise that root is Harbor's user. */
  kind: "shifted" | "subordinate" | "single";
  uids: readonly [Extent, ...Extent[]];
  gids: readonly [Extent, ...Extent[]];
}

const isAmong = (id: number, extents: readonly Extent[]) =>
  extents.some(([, first, count]) => id >= first && id < first + count);

const rows = (file: string, separator: RegExp) =>
  readFileSync(file, "utf8")
    .split("\n")
    .map((line) => line.trim().split(separator));

function subordinateStart(file: string): number | undefined {
  let start: string | undefined;
  succeeds(() => {
    const { username, uid } = userInfo();
    const isOurs = ([owner, , count]: string[]) =>
      [username, `${uid}`].includes(`${owner}`) && Number(count) >= ID_COUNT - 1;
    start = rows(file, /:/).find(isOurs)?.[1];
  });
  return start === undefined ? undefined : Number(start);
}

/** The mappings to try, the most capable first. */
function candidateIds(): Ids[] {
  const [uid, gid] = [process.geteuid?.() ?? 0, process.getegid?.() ?? 0];
  const single: Ids = { kind: "single", uids: [[0, uid, 1]], gids: [[0, gid, 1]] };
  if (uid === 0) {
    const shifted: Ids = { kind: "shifted", uids: [[0, IDS_FOR_ROOT, ID_COUNT]], gids: [[0, IDS_FOR_ROOT, ID_COUNT]] };
    const isHostRoot = rows("/proc/self/uid_map", /\s+/).some(([inside, outside]) => inside === "0" && outside === "0");
    return isHostRoot ? [shifted] : [shifted, single];
  }
  const [firstUid, firstGid] = ["/etc/subuid", "/etc/subgid"].map(subordinateStart);
  if (firstUid === undefined || firstGid === undefined || !findProgram("newuidmap")) return [single];
  const uids = [single.uids[0], [1, firstUid, ID_COUNT - 1]] as const;
  return [{ kind: "subordinate", uids, gids: [single.gids[0], [1, firstGid, ID_COUNT - 1]] }, single];
}

async function writeMaps(pid: number, { kind, uids, gids }: Ids) {
  if (kind === "single") writeFileSync(`/proc/${pid}/setgroups`, "deny");
  for (const [name, extents] of [
    ["uid", uids],
    ["gid", gids],
  ] as const) {
    if (kind === "subordinate") await run([`new${name}map`, `${pid}`, ...extents.flat().map(String)]);
    else writeFileSync(`/proc/${pid}/${name}_map`, extents.flat().join(" "));
  }
}

/**
 * The user namespace in which Harbor mounts, unpacks and removes. Each sandbox lives in a child of it, and so has no
 * power over its own mounts, and cannot trace the programs that set it up or enter it.
 */
export class UserNamespace implements Disposable {
  readonly ids: Ids;
  readonly #fd: number;

  private constructor(ids: Ids, fd: number) {
    this.ids = ids;
    this.#fd = fd;
  }

  static async open(): Promise<UserNamespace> {
    let failure: unknown;
    for (const ids of candidateIds()) {
      const holder = launch(["unshare", "--user", "sh", "-c", "echo; read -r _ || :"], {
        stdio: ["pipe", "pipe", "pipe"],
      });
      const ended = success(holder);
      try {
        await Promise.race([holder.stdout && once(holder.stdout, "data"), ended]);
        await writeMaps(holder.pid ?? 0, ids);
        return new UserNamespace(ids, openSync(`/proc/${holder.pid}/ns/user`, "r"));
      } catch (error) {
        failure = error;
      } finally {
        holder.stdin?.end();
      }
    }
    throw failure;
  }

  get hasUsers() {
    return this.ids.kind !== "single";
  }

  /** Whether a file belongs to its ids, so that its root may read it whatever the mode. */
  owns = ({ uid, gid }: { uid: number; gid: number }) => isAmong(uid, this.ids.uids) && isAmong(gid, this.ids.gids);

  /** Put before a command to run it as this namespace's root. More of `nsenter`'s options may come between. */
  get enter(): Argv {
    const user = `--user=/proc/${process.pid}/fd/${this.#fd}`;
    return this.ids.kind === "shifted" ? ["nsenter", user] : ["nsenter", user, "--preserve-credentials"];
  }

  /** The map that gives a child namespace the same ids. It must be cut where this one's is. */
  get identityMap() {
    return this.ids.uids.map(([inside, , count]) => `${inside} ${inside} ${count}`).join("\n");
  }

  [Symbol.dispose]() {
    closeSync(this.#fd);
  }
}
