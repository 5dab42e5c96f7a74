import type { MountSettings } from "dockerode";
import { type Pack, runnerState, type StartRequest } from "../../index.ts";
import { folderEntries, readableByAll } from "../images/index.ts";
import { tarOf } from "../shell-sandbox/index.ts";
import { inertContainer } from "./containers.ts";
import type { Engine } from "./engine.ts";
import { unless } from "./failures.ts";
import type { EngineImage } from "./images.ts";
import { LABELS, short, uniqueName } from "./names.ts";

const FILL_PATH = "/harbor-pack";
/** Written last, so a volume that has it is whole. */
const COMPLETE_MARK = ".harbor-complete";

export type PackMounter = ReturnType<typeof packMounter>;

/**
 * Returns a function that gives a pack's read-only mount. Each attempt at filling has a volume of its own, so nothing
 * ever writes to one that is in use, even when runners on several machines share the engine.
 */
export function packMounter(engine: Engine) {
  const { docker } = engine;
  const wholeVolumes = new Set<string>();

  return async (pack: Pack, { image, owner, signal }: StartRequest<EngineImage>): Promise<MountSettings> => {
    const Labels = { [LABELS.pack]: pack.digest, [LABELS.runner]: owner.runner };
    const mount = (Source: string, Target: string, ReadOnly: boolean) =>
      ({
        Type: "volume",
        Source,
        Target,
        ReadOnly,
        VolumeOptions: { NoCopy: true, Labels },
      }) as unknown as MountSettings;
    const open = (volume: string) =>
      inertContainer(
        engine,
        { Image: image.id, HostConfig: { Mounts: [mount(volume, FILL_PATH, false)] } },
        owner.jobId,
      );
    // Asked each time, because the engine would mount an empty volume in place of one that has been cleaned away.
    const list = async () =>
      (await docker.listVolumes({ filters: { label: [`${LABELS.pack}=${pack.digest}`] } })).Volumes ?? [];

    async function isWhole(volume: string) {
      if (wholeVolumes.has(volume)) return true;
      await using files = await open(volume);
      return await files.hasFile(`${FILL_PATH}/${COMPLETE_MARK}`, signal);
    }

    async function fill(volume: string) {
      // Podman leaves the labels off a volume that it makes for a mount.
      await docker.createVolume({ Name: volume, Labels });
      await using files = await open(volume);
      const entries = (await folderEntries(pack.hostDir)).map(readableByAll);
      entries.push({ type: "file", path: COMPLETE_MARK, mode: 0o444, content: "" });
      await files.container.putArchive(tarOf(entries), { path: FILL_PATH, abortSignal: signal });
    }

    async function findOrFill() {
      using _ = await engine.lock(pack.digest, signal);
      const discard = (volume: string) => docker.getVolume(volume).remove().catch(unless(404, 409));
      for (const { Name, Labels } of await list()) {
        if (await isWhole(Name)) return Name;
        if (runnerState(Labels[LABELS.runner] ?? "") === "dead") await discard(Name);
      }
      const volume = uniqueName(`harbor-pack-${short(pack.digest)}`);
      await fill(volume).catch(async (error) => {
        await discard(volume).catch(() => {});
        throw error;
      });
      return volume;
    }

    const volume = (await list()).find(({ Name }) => wholeVolumes.has(Name))?.Name ?? (await findOrFill());
    wholeVolumes.add(volume);
    return mount(volume, pack.path, true);
  };
}
