import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { ProviderContext, Task } from "../../../index.ts";
import { type Change, writeTree } from "../files/tree.ts";
import { findProgram, succeeds } from "../host/programs.ts";
import { isWithin, keyOf, type Store } from "../host/store.ts";
import { EMPTY_CONFIG, HOST_PLATFORM, type Unpacked } from "./image.ts";

const PROGRAM_DIRS = ["usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32"];

/** What programs need of /etc in order to start. None of it names the host's users, keys or servers. */
const FROM_ETC =
  /^(alternatives|ld\.so\.(cache|conf|conf\.d)|ld-musl-.*|os-release|debian_version|protocols|services|mime\.types|magic|terminfo|fonts|python3[.\d]*|java-\d+-openjdk)$/;
const CERTIFICATES = ["ssl/certs", "ssl/cert.pem", "pki/tls/certs/ca-bundle.crt", "pki/ca-trust/extracted"];

/** Places under /usr for people's work and settings rather than programs. */
const PRIVATE_DIRS = ["/usr/src", "/usr/home", "/usr/tmp", "/usr/local/src", "/usr/local/etc", "/usr/local/var"];

/** The host's root owns the originals, so no one in a sandbox could add to them. These stand in front. */
const WRITABLE_DIRS = [
  "bin",
  "sbin",
  "lib",
  "share",
  "include",
  "local",
  "local/bin",
  "local/sbin",
  "local/lib",
  "local/share",
  "local/include",
].map((dir) => `/usr/${dir}`);

const OWN_FILES: Change[] = [
  ...["home", "mnt", "opt", "run", "srv", "var/log", "var/lib", "var/cache"].map(
    (path): Change => ({ type: "directory", path }),
  ),
  ...["tmp", "var/tmp"].map((path): Change => ({ type: "directory", path, mode: 0o1777 })),
  { type: "directory", path: "root", mode: 0o700 },
  { type: "symlink", path: "var/run", target: "/run" },
  ...Object.entries({
    passwd: "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/nonexistent:/bin/false\n",
    group: "root:x:0:\nnogroup:x:65534:\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
  }).map(([name, content]): Change => ({ type: "file", path: `etc/${name}`, mode: 0o644, content })),
];

const statOf = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });
const isHostDir = (name: string) => statOf(`/${name}`)?.isDirectory();
const hostDirs = () => PROGRAM_DIRS.filter(isHostDir);
const isVisible = (path: string) => PROGRAM_DIRS.some((name) => isWithin(path, `/${name}`) && isHostDir(name));

/** The folders that would show through, and must not: Harbor's own, the task's with its neighbours, and homes. */
export function hiddenDirs(context: ProviderContext, task: Task): string[] {
  const { cwd, cacheDir, env, privateDirs = [] } = context;
  const wanted = [
    cwd,
    join(cwd, "jobs"),
    cacheDir,
    dirname(cacheDir),
    env.HARBOR_HOME,
    env.HOME,
    homedir(),
    task.dir,
    dirname(task.dir),
  ];
  const found = [...wanted, ...privateDirs, ...PRIVATE_DIRS]
    .flatMap((dir) => (dir && fs.existsSync(dir) ? [fs.realpathSync(dir)] : []))
    // To hide one of the system's own folders would leave no programs.
    .filter((dir) => isVisible(dir) && dirname(dir) !== "/" && !WRITABLE_DIRS.includes(dir));
  return [...new Set(found)]
    .filter((dir, _, all) => !all.some((other) => other !== dir && isWithin(dir, other)))
    .sort();
}

/** Whether a sandbox on the host's programs would find this one. */
export function hasHostProgram(name: string, hidden: readonly string[]): boolean {
  const found = findProgram(name);
  const real = found && fs.realpathSync(found);
  return !!real && isVisible(real) && !hidden.some((dir) => isWithin(real, dir));
}

/** Copies only what every user of the host may read. */
function* copyOf(path: string): Generator<Change> {
  const stat = statOf(path);
  if (stat?.isSymbolicLink()) yield { type: "symlink", path, target: fs.readlinkSync(path) };
  else if (!stat || (stat.mode & 0o004) === 0) return;
  else if (stat.isFile()) yield { type: "file", path, mode: stat.mode & 0o755, content: fs.readFileSync(path) };
  else if (stat.isDirectory()) for (const name of fs.readdirSync(path)) yield* copyOf(join(path, name));
}

function* skeleton(): Generator<Change> {
  for (const name of PROGRAM_DIRS)
    yield* statOf(`/${name}`)?.isDirectory() ? [{ type: "directory", path: name } as const] : copyOf(`/${name}`);
  for (const name of [...fs.readdirSync("/etc").filter((name) => FROM_ETC.test(name)), ...CERTIFICATES])
    yield* copyOf(`/etc/${name}`);
  yield* OWN_FILES;
}

/** Changes when programs are installed or removed. */
function hostState() {
  const watched = [
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/etc/ssl/certs",
    "/usr/bin",
    "/usr/sbin",
    "/usr/local/bin",
  ];
  let release = "";
  succeeds(() => {
    release = fs.readFileSync("/etc/os-release", "utf8");
  });
  return [release, watched.map((path) => statOf(path)?.mtimeMs)];
}

/** The host's programs, beneath a root of their own that has nothing else of the host. */
export async function hostImage(store: Store, hidden: readonly string[], signal: AbortSignal): Promise<Unpacked> {
  const state = keyOf("host", hostState());
  const fill = async (dir: string) => {
    const fronts = [
      ...hostDirs(),
      ...WRITABLE_DIRS.filter((path) => statOf(path)?.isDirectory()),
      ...hidden.map(dirname),
    ];
    const changes = [
      ...[...skeleton()].map((change) => ({ ...change, path: join("root", change.path) })),
      ...fronts.map((path): Change => ({ type: "parents", path })),
    ];
    await writeTree(store, dir, changes, signal);
    // A whiteout, unlike a mount, cannot be lifted and leaves the name free for the task's own use.
    await store.run([
      "sh",
      "-ec",
      'for path; do mknod "$path" c 0 0; done',
      "sh",
      ...hidden.map((path) => join(dir, path)),
    ]);
  };
  const { dir } = await store.layer(keyOf(state, hidden), fill, signal);
  return {
    digest: `sha256:${state}`,
    platform: HOST_PLATFORM,
    origin: "host",
    layers: [dir],
    hostDirs: hostDirs(),
    config: EMPTY_CONFIG,
  };
}
