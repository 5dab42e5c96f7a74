import type { Container, ContainerInfo, VolumeInspectInfo } from "dockerode";
import { DiskWatch, deletedButOpenBytes } from "../../index.ts";
import type { Engine } from "./engine.ts";
import { LABELS } from "./names.ts";

/** An engine does not say how much room it has, so only one on this machine can be watched. */
export const diskWatch = ({ endpoint, info }: Engine) =>
  endpoint.local && info.DockerRootDir ? new DiskWatch(info.DockerRootDir) : undefined;

/** What a container and its sidecars have written, in their own layers and in the volumes that they can write to. */
export async function heldBytes({ docker }: Engine, container: Container): Promise<number> {
  const { Config, State } = await container.inspect();
  const project = Config.Labels[LABELS.project];
  const filters: Record<string, string[]> = project
    ? { label: [`${LABELS.project}=${project}`] }
    : { id: [container.id] };
  const members: (ContainerInfo & { SizeRw?: number })[] = await docker.listContainers({
    all: true,
    size: true,
    filters,
  });
  const written = members.flatMap(({ Mounts }) => Mounts.flatMap(({ Name, RW }) => (Name && RW ? Name : [])));
  const volumes: VolumeInspectInfo[] = written.length > 0 ? (await docker.df()).Volumes : [];
  return [
    ...members.map(({ SizeRw }) => SizeRw),
    ...volumes.filter(({ Name }) => written.includes(Name)).map(({ UsageData }) => UsageData?.Size),
    deletedButOpenBytes(`/proc/${State.Pid}/root/proc`),
  ].reduce((sum: number, bytes = 0) => sum + Math.max(0, bytes), 0);
}
