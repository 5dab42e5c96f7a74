import { statfsSync } from "node:fs";
import { finished } from "node:stream/promises";
import type { Container, ContainerInfo, VolumeInspectInfo } from "dockerode";
import { attempt, DiskWatch, deletedButOpenBytes, lastBytes, type SandboxSpec, withinMs } from "../../index.ts";
import type { Contact } from "./contact.ts";
import { diskGauge } from "./disk-gauge.ts";
import type { Engine } from "./engine.ts";
import type { EngineImage } from "./images.ts";
import { LABELS } from "./names.ts";

const ownFolder = ({ storageDir }: Engine) =>
  storageDir && attempt(() => statfsSync(storageDir)) ? storageDir : undefined;

/** Undefined where no other trial shares the engine's disk. */
export function diskWatch(engine: Engine) {
  if (engine.servesOneTrial) return undefined;
  const folder = ownFolder(engine);
  const gauge = diskGauge(engine);
  const watch = new DiskWatch(folder ?? gauge.room);
  return {
    enter(container: Container, contact: Contact, image: EngineImage, { resources }: Pick<SandboxSpec, "resources">) {
      if (!folder) gauge.open(image.id);
      return watch.enter(resources, (isFull) =>
        heldBytes(engine, container, async (pid) => {
          if (folder && process.getuid?.() === 0) return deletedButOpenBytes(`/proc/${pid}/root`);
          return isFull ? reportedUnseenBytes(contact) : 0;
        }),
      );
    },
    close: gauge.close,
  };
}

const LIST_OPEN_FILES = [
  "/bin/sh",
  "-c",
  "stat -L -c '%h %b %d:%i' /proc/[0-9]*/exe /proc/[0-9]*/fd/* | grep '^0 ' | head -n 10000",
];

/** As `deletedButOpenBytes`, by the container's own word. That can only add to its blame. */
function reportedUnseenBytes(contact: Contact): Promise<number> {
  async function ask(signal: AbortSignal) {
    const { stdout, stderr } = await contact.machine(undefined).spawn(LIST_OPEN_FILES, "0", signal);
    const listing = lastBytes(1 << 20);
    stderr.resume();
    await finished(stdout.on("data", listing.add), { signal });
    const files = new Set(`${listing.bytes()}`.match(/^0 \d+ \S+$/gm));
    return 512 * [...files].reduce((sum, file) => sum + Number(file.split(" ")[1]), 0);
  }
  return withinMs(5000, ask, () => new Error("It did not answer.")).catch(() => 0);
}

/** What a container and its sidecars have written, in their own layers and in the volumes that they can write to. */
async function heldBytes(
  { docker }: Engine,
  container: Container,
  unseen: (pid: number) => Promise<number>,
): Promise<number> {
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
    await unseen(State.Pid),
  ].reduce((sum: number, bytes = 0) => sum + Math.max(0, bytes), 0);
}
