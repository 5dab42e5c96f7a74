import { existsSync } from "node:fs";
import { hostname } from "node:os";
import type { Pack } from "../../../index.ts";
import { type Change, writeTree } from "../files/tree.ts";
import { run } from "../host/programs.ts";
import { keyOf, OWN_SYSFS, type Store } from "../host/store.ts";
import type { Unpacked } from "../images/image.ts";
import type { Bind, Launcher } from "../settings.ts";
import { NAME_SERVER } from "./network.ts";

const DEVICES = ["null", "zero", "full", "random", "urandom", "tty"];
const DEVICE_LINKS = {
  fd: "/proc/self/fd",
  stdin: "/proc/self/fd/0",
  stdout: "/proc/self/fd/1",
  stderr: "/proc/self/fd/2",
  ptmx: "pts/ptmx",
};

/** What a sandbox's tree is made of. */
export interface Contents {
  image: Unpacked;
  packs: readonly Pack[];
  launcher?: Launcher | undefined;
  gpus?: number;
  signal: AbortSignal;
}

/** Where a launcher finds what it is to mount. The store will not do, as the sandbox's root may have no path to it. */
export const STAGE = "/dev/shm";

const file = (path: string, content = ""): Change => ({ type: "file", path, mode: 0o644, content });

/** The topmost layer. It holds every mount point, so that none of them can be a link of the image's choosing. */
async function scaffold(store: Store, { image, packs, launcher, gpus = 0, signal }: Contents) {
  const hasApt = image.layers.some((layer) => existsSync(store.path(layer, "root/etc/apt")));
  const folders = ["proc", "sys", "dev/pts", "dev/shm", ...image.hostDirs, ...packs.map(({ path }) => path)];
  const changes: Change[] = [
    ...folders.map((path): Change => ({ type: "directory", path })),
    ...DEVICES.map((name) => file(`dev/${name}`)),
    ...Object.entries(DEVICE_LINKS).map(([name, target]): Change => ({ type: "symlink", path: `dev/${name}`, target })),
    ...(launcher?.mountPoints(gpus) ?? []).map(({ type, path }) => (type === "file" ? file(path) : { type, path })),
    file("etc/hostname", `${hostname()}\n`),
    file("etc/hosts", `127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost\n127.0.1.1\t${hostname()}\n`),
    file("etc/resolv.conf", `nameserver ${NAME_SERVER}\n`),
    { type: "symlink", path: "etc/mtab", target: "/proc/mounts" },
    // apt drops to a user of its own to download, and fails where there is only one.
    ...(hasApt && !store.namespace.hasUsers
      ? [file("etc/apt/apt.conf.d/00harbor", 'APT::Sandbox::User "root";\n')]
      : []),
  ];
  return (await store.layer(keyOf(changes), (dir) => writeTree(store, dir, changes, signal), signal)).dir;
}

/** A sandbox's other users may have no right to read the original, so they get a copy, made once. */
async function packSource(store: Store, { digest, hostDir }: Pack, signal: AbortSignal) {
  if (!store.namespace.hasUsers) return hostDir;
  const { uids, gids } = store.namespace.ids;
  const script = 'cp -RP "$1/." "$2" && chmod -R a+rX "$2" && chown -RhP "$3" "$2"';
  const copy = (dir: string) =>
    run(["sh", "-c", script, "sh", hostDir, store.path(dir), `${uids[0][1]}:${gids[0][1]}`]);
  return (await store.layer(keyOf("pack", digest), copy, signal)).dir;
}

const fstabField = (text: string) =>
  text.replace(/[ \t\n\\#]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`);

/** Its folders are relative to the store, except for the host's own. */
export interface Overlay {
  /** Where the sandbox sees it. */
  target: string;
  upper: string;
  work: string;
  lower: string[];
}

function overlayRow({ target, upper, work, lower }: Overlay) {
  // Without `volatile`, unmounting flushes the whole disk.
  const options = `userxattr,volatile,upperdir=${upper},workdir=${work},lowerdir=${lower.join(":")}`;
  return ["overlay", target === "/" ? "mnt" : `mnt${target}`, "overlay", options];
}

/** Makes a sandbox's writable folders, and returns the table from which one `mount` builds its whole tree. */
export async function mountTable(store: Store, dir: string, contents: Contents, hasOwnSysfs: boolean) {
  const { image, packs, launcher, signal } = contents;
  const top = await scaffold(store, contents);
  const overlay = (name: string, target: string, lower: string[]): Overlay => {
    for (const part of ["upper", "work"]) store.mkdir(`${dir}/${part}/${name}`);
    return { target, upper: `${dir}/upper/${name}`, work: `${dir}/work/${name}`, lower };
  };
  const layers = (name: string) => image.layers.map((layer) => `${layer}/${name}`);
  const packRows = packs.map(async (pack) => [
    await packSource(store, pack, signal),
    `mnt${pack.path}`,
    "none",
    "bind,ro,nosuid,nodev",
  ]);
  for (const part of ["upper", "work"]) store.mkdir(`${dir}/${part}`);
  const overlays = [
    overlay("root", "/", [top, ...layers("root")]),
    ...image.hostDirs.map((name) => overlay(name, `/${name}`, [...layers(name), `/${name}`])),
  ];
  const rows = [
    ...overlays.map(overlayRow),
    ["proc", "mnt/proc", "proc", "nosuid,nodev,noexec"],
    // Before the sandbox's, since the first mount decides whether any can be written to.
    ...(hasOwnSysfs ? [["sysfs", OWN_SYSFS, "sysfs", "nosuid,nodev,noexec"]] : []),
    ["sysfs", "mnt/sys", "sysfs", "ro,nosuid,nodev,noexec"],
    ["devpts", "mnt/dev/pts", "devpts", "newinstance,ptmxmode=0666,mode=0620"],
    ["shm", "mnt/dev/shm", "tmpfs", "nosuid,nodev,size=64m"],
    ...DEVICES.map((name) => [`/dev/${name}`, `mnt/dev/${name}`, "none", "bind"]),
    ...(await Promise.all(packRows)),
  ];
  const binds = [
    ...image.hostDirs.map((name) => ({ target: `/${name}`, readOnly: false })),
    ...["/sys", ...packs.map(({ path }) => path)].map((target) => ({ target, readOnly: true })),
  ].map((bind, index): Bind => ({ ...bind, source: `${STAGE}/part-${index}` }));
  if (launcher) {
    // One by one, since a user namespace cannot bind a folder without the mounts that are locked beneath it.
    const parts = [{ source: `${STAGE}/root`, target: "" }, ...binds];
    rows.push(
      // The launcher looks for its children under the ids that it knows them by.
      ["nested", "/proc", "proc", "nosuid,nodev,noexec"],
      ["stage", STAGE, "tmpfs", "nosuid,nodev,size=1m"],
      ...parts.map(({ source, target }) => [`mnt${target}`, source, "none", "bind,X-mount.mkdir"]),
    );
  } else {
    // Over the host's root, as switch_root does, so that `..` leads nowhere. `mount --all` would skip a plain `/`.
    rows.push(["mnt", "/.", "none", "rbind"]);
  }
  const mountPoints = rows.flatMap(([, target = ""]) => /^mnt\/(.+)/s.exec(target)?.[1] ?? []);
  return { overlays, mountPoints, binds, fstab: rows.map((row) => `${row.map(fstabField).join(" ")}\n`).join("") };
}
