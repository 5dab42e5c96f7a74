import { posix } from "node:path";
import type { Container, ContainerCreateOptions, MountSettings } from "dockerode";
import type { SandboxOwner } from "../../index.ts";
import { INIT_ARGV } from "../shell-sandbox/index.ts";
import type { Engine } from "./engine.ts";
import { unless } from "./failures.ts";
import { ownerLabels, SNAPSHOT_REPOSITORY, uniqueName } from "./names.ts";

/** Without its parents, one of which is the task's image. */
export const removeSnapshotImage = async ({ docker }: Engine, tag: string) =>
  void (await docker.getImage(tag).remove({ force: true, noprune: true }).catch(unless(404)));

/**
 * Commits a container's files, and says how to make a container of them on the same network. A commit leaves out
 * volumes, so `fill` copies those, except the ones at `sharedPaths`, which both containers mount.
 */
export async function commitSnapshot(
  engine: Engine,
  original: Container,
  owner: SandboxOwner,
  sharedPaths: readonly string[],
) {
  const { HostConfig, Mounts } = await original.inspect();
  const copied = Mounts.filter(
    ({ Type, RW, Destination }) => Type === "volume" && RW && !sharedPaths.includes(Destination),
  ).map(({ Destination }) => Destination);
  const mounts = Mounts.filter(({ Destination }) => !(Destination in (HostConfig.Tmpfs ?? {}))).map(
    ({ Type, Name, Source, Destination: Target, RW }) => {
      if (copied.includes(Target)) return { Type, Target, VolumeOptions: { NoCopy: true } };
      const declared = HostConfig.Mounts?.find((mount) => mount.Target === Target);
      return declared ?? { Type, Source: Name ?? Source, Target, ReadOnly: !RW };
    },
  );

  const tag = uniqueName("copy");
  const image = `${SNAPSHOT_REPOSITORY}:${tag}`;
  const remove = () => removeSnapshotImage(engine, image);
  // It takes no signal, since the engine finishes a commit that was abandoned.
  await original.commit({
    _query: { container: original.id, repo: SNAPSHOT_REPOSITORY, tag },
    _body: { Labels: ownerLabels(owner) },
  });

  const { NanoCpus, Memory, MemorySwap, DeviceRequests, ShmSize, CapAdd, CapDrop, Tmpfs, GroupAdd } = HostConfig;
  // Podman reports names that it does not accept.
  const Ulimits = HostConfig.Ulimits?.map((limit) => ({
    ...limit,
    Name: limit.Name?.replace("RLIMIT_", "").toLowerCase(),
  }));
  const options: ContainerCreateOptions = {
    Image: image,
    Entrypoint: [...INIT_ARGV],
    Cmd: [],
    User: "0",
    OpenStdin: true,
    HostConfig: {
      ...{ NanoCpus, Memory, MemorySwap, DeviceRequests, ShmSize, Ulimits, CapAdd, CapDrop, Tmpfs, GroupAdd },
      Mounts: mounts as MountSettings[],
      NetworkMode: HostConfig.NetworkMode?.startsWith("container:")
        ? HostConfig.NetworkMode
        : `container:${original.id}`,
    },
  };
  async function fill(copy: Container, abortSignal: AbortSignal) {
    for (const path of copied) {
      const tar = await original.getArchive({ path, abortSignal });
      await copy.putArchive(tar, { path: posix.dirname(path), abortSignal });
    }
  }
  return { options, fill, remove };
}
