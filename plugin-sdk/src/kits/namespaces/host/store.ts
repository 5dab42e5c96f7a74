import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { acquireLock, currentRunner, HarborError, lockHolder, tryLock } from "../../../index.ts";
import { writeAtomically } from "../../files/json-file.ts";
import { type Argv, run } from "./programs.ts";
import type { UserNamespace } from "./user-namespace.ts";

export const keyOf = (...parts: unknown[]) => createHash("sha256").update(JSON.stringify(parts)).digest("hex");
export const randomName = () => randomBytes(8).toString("hex");
export const isWithin = (path: string, dir: string) => `${path}/`.startsWith(`${dir}/`);

/** A folder of the store, where a supervisor alone has a sysfs that it may write to. */
export const OWN_SYSFS = "sys";

const layerDir = (key: string) => `layers/${key.slice(0, 32)}`;

/** By `statfs` type: file systems that the kernel does not accept as an overlay's writable layer. */
const UNFIT: Record<number, string> = {
  2035054128: "overlayfs",
  26985: "NFS",
  61791: "eCryptfs",
  198183888: "Lustre",
  1196443219: "GPFS",
  428016422: "BeeGFS",
  12805120: "CephFS",
};

function unfitness(dir: string): string | undefined {
  const type = UNFIT[fs.statfsSync(dir).type];
  if (type) return `is on ${type}, which cannot hold an overlay's writable layer`;
  return isWithin(dir, "/usr") ? "is under /usr, which may itself be a layer" : undefined;
}

/** In the cache if that can hold overlays, and otherwise in /var/tmp. */
function chooseFolder(cacheDir: string, ownerUid: number, name: string): string {
  fs.mkdirSync(cacheDir, { recursive: true });
  const cache = fs.realpathSync(cacheDir);
  const reason = unfitness(cache);
  if (!reason) return join(cache, `${name}-${ownerUid}`);
  if (fs.existsSync("/var/tmp") && !unfitness("/var/tmp"))
    return `/var/tmp/harbor-${name}-${keyOf(cache, ownerUid).slice(0, 16)}`;
  throw new HarborError("ENVIRONMENT_UNAVAILABLE", `The ${name} sandbox has nowhere to write: ${cache} ${reason}.`, {
    hint: "Set HARBOR_HOME to a folder on a local disk; in a container, on a volume.",
  });
}

/**
 * The folder of layers and sandboxes. Programs in the user namespace start in it and use relative paths, since they may
 * have no right to pass through the folders above it.
 */
export class Store implements Disposable {
  readonly dir: string;
  readonly namespace: UserNamespace;
  #presence: Disposable | undefined;

  constructor(cacheDir: string, namespace: UserNamespace, name: string) {
    this.namespace = namespace;
    this.dir = chooseFolder(cacheDir, namespace.ids.uids[0][1], name);
    const found = fs.lstatSync(this.dir, { throwIfNoEntry: false });
    if (found && !(found.isDirectory() && [namespace.ids.uids[0][1], process.geteuid?.()].includes(found.uid))) {
      throw new HarborError("ENVIRONMENT_UNAVAILABLE", `${this.dir} belongs to someone else.`, { hint: "Remove it." });
    }
  }

  path = (...parts: string[]) => join(this.dir, ...parts);

  list = (folder: string) => (fs.existsSync(this.path(folder)) ? fs.readdirSync(this.path(folder)) : []);

  /** Makes a folder that belongs to the sandbox's root. */
  mkdir(path: string, mode = 0o755) {
    fs.mkdirSync(this.path(path), { recursive: true, mode });
    fs.chmodSync(this.path(path), mode);
    this.own(path);
  }

  own(path: string) {
    const { kind, uids, gids } = this.namespace.ids;
    if (kind === "shifted") fs.chownSync(this.path(path), uids[0][1], gids[0][1]);
  }

  /** Makes the folders, and marks them as in use until disposal. */
  open() {
    if (this.#presence) return;
    this.mkdir(".", 0o700);
    for (const folder of ["layers", "sandboxes", "mnt", OWN_SYSFS]) this.mkdir(folder);
    this.#presence = tryLock(this.path("runners", randomName()));
  }

  /** Removes what killed runners were in the middle of, once no live one could be in the middle of the same. */
  async sweep() {
    const paths = ["runners", "layers", "sandboxes"].flatMap((folder) =>
      this.list(folder).map((name) => `${folder}/${name}`),
    );
    const runners = paths.filter((path) => path.startsWith("runners/"));
    if (runners.length === 0 || this.list("runners").some((name) => lockHolder(this.path("runners", name)))) return;
    for (const path of paths.filter((path) => path.endsWith(".tmp"))) fs.rmSync(this.path(path), { force: true });
    for (const path of paths.filter((path) => path.endsWith(".lock"))) {
      using lock = tryLock(this.path(path));
      const dir = path.replace(/\.lock$/, "");
      if (lock && fs.existsSync(this.path(dir)) && !fs.existsSync(this.path(`${dir}.json`))) await this.remove(dir);
    }
    for (const path of runners) fs.rmSync(this.path(path), { force: true });
  }

  get usedByOthers() {
    const holders = this.list("runners").map((name) => lockHolder(this.path("runners", name)));
    return holders.some((runner) => runner !== undefined && runner !== currentRunner());
  }

  run = (argv: Argv) => run([...this.namespace.enter, ...argv], { cwd: this.dir });

  /** Removes folders whatever their depth, modes and owners. */
  remove = (...paths: string[]) => this.run(["rm", "-rf", "--", ...paths]);

  #read<T>(path: string): T | undefined {
    return fs.existsSync(this.path(path)) ? JSON.parse(fs.readFileSync(this.path(path), "utf8")) : undefined;
  }

  /** Writes JSON so that no reader sees half of it. */
  write(path: string, value: unknown) {
    writeAtomically(this.path(path), JSON.stringify(value));
  }

  remember = (name: string, digest: string) => this.write(`layers/${keyOf(name)}.name`, digest);

  recall = (name: string) => this.#read<string>(`layers/${keyOf(name)}.name`);

  filledLayer<Facts>(key: string) {
    const record = this.#read<{ facts: Facts }>(`${layerDir(key)}.json`);
    if (record) this.open();
    return record && { dir: layerDir(key), facts: record.facts };
  }

  /** A folder that is filled once, whichever runners ask, and what `fill` said of it. */
  async layer<Facts>(key: string, fill: (dir: string) => Promise<Facts>, signal: AbortSignal) {
    const dir = layerDir(key);
    const fillOnce = async () => {
      this.open();
      using _ = await acquireLock(this.path(`${dir}.lock`), signal);
      const filledMeanwhile = this.filledLayer<Facts>(key);
      if (filledMeanwhile) return filledMeanwhile;
      if (fs.existsSync(this.path(dir))) await this.remove(dir);
      this.mkdir(dir);
      try {
        const facts = await fill(dir);
        this.write(`${dir}.json`, { facts });
        return { dir, facts };
      } catch (error) {
        await this.remove(dir);
        throw error;
      }
    };
    return this.filledLayer<Facts>(key) ?? fillOnce();
  }

  async clear() {
    this[Symbol.dispose]();
    await this.remove("layers", "sandboxes");
    fs.rmSync(this.dir, { recursive: true, force: true });
  }

  [Symbol.dispose]() {
    this.#presence?.[Symbol.dispose]();
    this.#presence = undefined;
  }
}
