import { isRoot } from "../../users.ts";

const MAX_GROUPS = 1024;

export interface Account {
  uid: number;
  gid: number;
  /** The groups that list it as a member. */
  groups: readonly number[];
  home: string;
}

export const ROOT_ACCOUNT: Account = { uid: 0, gid: 0, groups: [], home: "/root" };

/** Prints /etc/passwd, a line `:`, then /etc/group, with nothing but the shell. */
export const PRINT_ACCOUNTS = `for file in /etc/passwd /etc/group; do [ ! -f $file ] || while IFS= read -r line || [ -n "$line" ]; do printf '%s\\n' "$line"; done <$file; echo :; done`;

/** Resolves `name`, `uid` or either with `:group` as Docker does. Further groups from `idCount` up are left out. */
export function findAccount(user: string, accounts: string, idCount = 2 ** 32): Account {
  const [users = [], groups = []] = accounts
    .split(/^:$/m)
    .map((file) => file.split("\n").map((line) => line.split(":")));
  const [name = "", group] = user.split(":");
  const isId = (text: string | undefined) => /^\d+$/.test(text ?? "");
  const row = users.find((fields) => fields[isId(name) ? 2 : 0] === (name || "root"));
  const uid = isId(name) ? name : (row?.[2] ?? (isRoot(name) ? "0" : undefined));
  const gid = !group ? (row?.[3] ?? "0") : isId(group) ? group : groups.find(([found]) => found === group)?.[2];
  if (!isId(uid)) throw new Error(`The sandbox's /etc/passwd has no user ${name}.`);
  if (!isId(gid)) throw new Error(`The sandbox's /etc/group has no group for ${user}.`);
  const memberships = groups
    .filter(([, , id, members = ""]) => !group && row && isId(id) && members.split(",").includes(`${row[0]}`))
    .map(([, , id]) => Number(id))
    .filter((id) => id < idCount);
  return {
    uid: Number(uid),
    gid: Number(gid),
    groups: [...new Set(memberships)].slice(0, MAX_GROUPS),
    home: row?.[5] || "/",
  };
}
