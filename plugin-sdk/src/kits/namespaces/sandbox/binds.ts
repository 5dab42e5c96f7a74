import { existsSync, statSync } from "node:fs";
import { posix } from "node:path";
import { HarborError, messageOf, type SandboxSpec } from "../../../index.ts";
import { type Change, writeTree } from "../files/tree.ts";
import { findProgram, run } from "../host/programs.ts";
import type { Store } from "../host/store.ts";
import type { Bind } from "../settings.ts";
import { STAGE } from "./mounts.ts";
import type { Supervisor } from "./supervisor.ts";

type Mounts = NonNullable<SandboxSpec["mounts"]>;

const SETNS = ({ x64: 308, arm64: 268 } as Record<string, number>)[process.arch];

/**
 * `mount` cannot do this: it would resolve the target's links on the host, leave inner mounts writable, and map no ids.
 * So each source is copied as a detached tree (open_tree), made private, nosuid, nodev and perhaps read-only
 * (mount_setattr), and attached (move_mount) from within the sandbox's root. Where ids cannot be mapped, a read-only
 * source does without, and shows what any user may read.
 */
const PROGRAM = `
my ($pid, $mapsIds, $none, @trees) = (shift, shift, "");
open(USERS, "<", "/proc/$pid/ns/user") and open(MOUNTS, "<", "/proc/$pid/ns/mnt") or die "$!\\n";
sub set { my $attributes = pack("Q4", $_[1], 0, 1 << 18, $_[2]); syscall(442, $_[0], $none, 0x9000, $attributes, 32) == 0 }
while (my ($source, $target, $readOnly) = splice(@ARGV, 0, 3)) {
  my $tree = syscall(428, -100, $source, 0x8001);
  $tree >= 0 and set($tree, 6 | $readOnly, 0) or die "$source: $!\\n";
  !$mapsIds or set($tree, 1 << 20, fileno(USERS)) or $readOnly or die "$source: its file system cannot map ids: $!\\n";
  push(@trees, [$tree, $target]);
}
syscall(${SETNS}, fileno(MOUNTS), 0) == 0 or die "$!\\n";
syscall(429, $_->[0], $none, -100, $_->[1], 0x14) == 0 or die "$_->[1]: $!\\n" for @trees;`;

export const canBind = () => SETNS !== undefined && findProgram("perl") !== undefined;

export const bindRefusals = (mounts: Mounts = []) =>
  mounts
    .filter(({ type, source }) => type === "bind" && !existsSync(source))
    .map(({ source }) => `The source of a mount, ${source}, does not exist. Create it, or correct --mounts.`);

export const outerFirst = (mounts: Mounts): Bind[] =>
  mounts
    .map(({ source, target, read_only }) => ({ source, target: posix.resolve(target), readOnly: read_only === true }))
    .sort((a, b) => a.target.length - b.target.length);

/** Where a launcher will find one of the run's mounts. */
export const stagedPath = (index: number) => `${STAGE}/mount-${index}`;

/**
 * Shows files of the host in a sandbox, or stages them for its launcher. There they belong to root if they belong to
 * Harbor's user.
 */
export async function bind(store: Store, supervisor: Supervisor, binds: Bind[], staged: boolean, signal: AbortSignal) {
  const attached = staged ? binds.map((bind, index) => ({ ...bind, target: stagedPath(index) })) : binds;
  const pointsOf = (list: Bind[]) =>
    list.map(
      ({ source, target: path }): Change =>
        statSync(source).isDirectory() ? { type: "parents", path } : { type: "file", path, content: "" },
    );
  const mapsIds = store.namespace.ids.kind === "shifted";
  const withRights = mapsIds ? [] : [...store.namespace.enter, "unshare", "--mount"];
  const triples = attached.flatMap(({ source, target, readOnly }) => [source, target, readOnly ? "1" : "0"]);
  try {
    await writeTree(store, supervisor.view(), pointsOf(binds), signal);
    if (staged) await writeTree(store, `/proc/${supervisor.pid}/root`, pointsOf(attached), signal);
    await run([...withRights, "perl", "-e", PROGRAM, `${supervisor.pid}`, mapsIds ? "1" : "0", ...triples], { signal });
  } catch (cause) {
    signal.throwIfAborted();
    throw new HarborError("MOUNT_FAILED", `A mount could not be made. ${messageOf(cause)}`, {
      hint: "Mounts need Linux 5.12 or later. As root, a writable one needs a local file system such as ext4, XFS or Btrfs.",
      cause,
    });
  }
}
