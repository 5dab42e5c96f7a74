import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Pack, quote, type StartRequest, untilAborted } from "@harbor/plugin-sdk";
import { folderEntries, readableByAll } from "@harbor/plugin-sdk/images";
import { tarOf } from "@harbor/plugin-sdk/shell-sandbox";
import type { Cluster } from "./cluster/cluster.ts";
import { PACKS_DIR } from "./keeper/program.ts";
import { packFolder } from "./manifest.ts";
import type { RunningPod } from "./running-pod.ts";

/**
 * The folder is mounted already, so it is filled in place, each entry by one rename. Pods that do so at once put the same
 * things there, and none sees half a file.
 */
const unpackScript = (folder: string) => `
part=$(mktemp -d ${PACKS_DIR}/.part-XXXXXX)
trap 'rm -rf "$part"' EXIT
tar -xzof - -C "$part"
chmod 755 ${folder}
ls -A "$part" | while IFS= read -r name; do
  [ -e ${folder}/"$name" ] || mv "$part/$name" ${folder}/ || [ -e ${folder}/"$name" ]
done
: >${folder}.complete`;

/** Fills a pod's read-only packs through its keeper. With a cache, only the first pod to need one is sent it. */
export function packCarrier({ settings, context, tellOnce }: Cluster) {
  const archives = new Map<string, Promise<string>>();
  const fillings = new Map<string, Promise<unknown>>();

  async function compress(pack: Pack): Promise<string> {
    const dir = join(context.cacheDir, "kubernetes");
    const [file, part] = [join(dir, `${packFolder(pack)}.tar.gz`), join(dir, `${randomUUID()}.part`)];
    if (existsSync(file)) return file;
    await mkdir(dir, { recursive: true });
    try {
      const entries = (await folderEntries(pack.hostDir)).map(readableByAll);
      await pipeline(tarOf(entries), createGzip({ level: 1, chunkSize: 1 << 20 }), createWriteStream(part));
      await rename(part, file);
    } finally {
      await rm(part, { force: true });
    }
    return file;
  }

  function archiveOf(pack: Pack): Promise<string> {
    const archive = archives.get(pack.digest) ?? compress(pack).finally(() => archives.delete(pack.digest));
    archives.set(pack.digest, archive);
    return archive;
  }

  async function carry(pack: Pack, { pod, keeper }: RunningPod, { whileQueued, signal }: StartRequest) {
    const folder = quote(`${PACKS_DIR}/${packFolder(pack)}`);
    const fill = async () => {
      if (await keeper.script(`[ ! -e ${folder}.complete ] || echo present`, signal)) return;
      const archive = await untilAborted(archiveOf(pack), signal);
      await keeper.script(unpackScript(folder), signal, createReadStream(archive));
    };
    if (!settings.pack_cache) {
      tellOnce("info", "Each pod is sent its own copy of the agent. With `--ek pack_cache=…`, only the first is.");
      return fill();
    }
    const key = `${pack.digest} ${settings.pack_cache.startsWith("node:") ? pod.latest.spec?.nodeName : ""}`;
    const first = fillings.get(key);
    if (first) return whileQueued(() => untilAborted(first, signal)).then(fill);
    const filling = fill();
    fillings.set(
      key,
      filling.catch(() => fillings.delete(key)),
    );
    return filling;
  }

  return (running: RunningPod, request: StartRequest) =>
    Promise.all(request.packs.map((pack) => carry(pack, running, request)));
}
