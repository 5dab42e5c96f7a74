import type { MountSettings } from "dockerode";
import { type Mount, z } from "../../index.ts";

const detailsSchema = z.object({
  bind: z.object({ propagation: z.string(), create_host_path: z.boolean() }).partial().nullish(),
  volume: z.object({ nocopy: z.boolean(), subpath: z.string() }).partial().nullish(),
  image: z.object({ subpath: z.string() }).partial().nullish(),
});

/** One of the run's mounts, which is written in Compose's long syntax, as the engine takes it. */
export function engineMount(mount: Mount): MountSettings {
  const { bind, volume, image } = detailsSchema.parse(mount);
  return {
    Type: mount.type,
    Source: mount.source,
    Target: mount.target,
    ReadOnly: Boolean(mount.read_only),
    ...(bind && { BindOptions: { Propagation: bind.propagation, CreateMountpoint: bind.create_host_path } }),
    ...(volume && { VolumeOptions: { NoCopy: volume.nocopy, Subpath: volume.subpath } }),
    ...(image && { ImageOptions: { Subpath: image.subpath } }),
  } as MountSettings;
}
