import type { Leftover } from "../../index.ts";
import { removeContainer } from "./containers.ts";
import type { Engine } from "./engine.ts";
import { statusOf, unless } from "./failures.ts";
import { BUILT_REPOSITORY, CONTAINER_PREFIX, KEPT_SUFFIX, LABELS, SNAPSHOT_REPOSITORY, short } from "./names.ts";
import { removeSnapshotImage } from "./snapshot.ts";

const labelled = (label: string) => ({ filters: { label: [label] } });

/** Podman writes a registry before every name. */
const tagsStarting = (tags: string[] | undefined, start: string) =>
  (tags ?? []).filter((tag) => tag.replace(/^(localhost|docker\.io\/library)\//, "").startsWith(start));

export async function leftovers(engine: Engine): Promise<Leftover[]> {
  const { docker } = engine;
  const [allContainers, images, networks, { Volumes }] = await Promise.all([
    docker.listContainers({ all: true, ...labelled(LABELS.job) }),
    docker.listImages(labelled(LABELS.job)),
    docker.listNetworks(labelled(LABELS.job)),
    docker.listVolumes(labelled(LABELS.job)),
  ]);
  const isOurs = (name: string) => name.replace(/^\//, "").startsWith(`${CONTAINER_PREFIX}-`);
  const containers = allContainers.filter(({ Names }) => Names.some(isOurs));
  type Listed = (typeof containers)[number];
  const removeAll = (listed: Listed[]) => Promise.all(listed.map(({ Id }) => removeContainer(docker.getContainer(Id))));

  /** What containers use is kept if they are, and can be removed only after them. */
  function leftover(
    description: string,
    labels: Record<string, string> | undefined,
    isUser: (container: Listed) => boolean,
    remove?: () => Promise<unknown>,
  ): Leftover {
    const users = containers.filter(isUser);
    return {
      jobId: labels?.[LABELS.job] ?? "",
      runner: labels?.[LABELS.runner] ?? "",
      description,
      kept: users.some(({ Names }) => Names.some((name) => name.endsWith(KEPT_SUFFIX))),
      async remove() {
        await removeAll(users);
        await remove?.().catch(unless(404));
      },
    };
  }
  const inProjectOf = (labels: Record<string, string> | undefined) => (container: Listed) =>
    container.Labels[LABELS.project] === (labels?.[LABELS.project] ?? "");

  return [
    ...containers.map(({ Id, Labels }) => leftover(`container ${short(Id)}`, Labels, (other) => other.Id === Id)),
    ...images.flatMap(({ Id, RepoTags, Labels }) =>
      tagsStarting(RepoTags, `${SNAPSHOT_REPOSITORY}:`).map((tag) =>
        leftover(
          `image ${tag}`,
          Labels,
          ({ ImageID }) => ImageID === Id,
          () => removeSnapshotImage(engine, tag),
        ),
      ),
    ),
    ...networks
      .filter(({ Name }) => isOurs(Name))
      .map(({ Id, Name, Labels }) =>
        leftover(`network ${Name}`, Labels, inProjectOf(Labels), () => docker.getNetwork(Id).remove()),
      ),
    ...(Volumes ?? [])
      .filter(({ Name }) => isOurs(Name))
      .map(({ Name, Labels }) =>
        leftover(`volume ${Name}`, Labels, inProjectOf(Labels), () => docker.getVolume(Name).remove()),
      ),
  ];
}

/** Removal is never forced, so the engine refuses it for whatever a container uses. */
const removable = (description: string, remove: () => Promise<unknown>) => ({
  description,
  remove: () =>
    remove()
      .catch(unless(404))
      .then(
        () => true,
        (error) => {
          if (statusOf(error) === 409 || statusOf(error) === 403) return false;
          throw error;
        },
      ),
});

export async function cached({ docker }: Engine) {
  const [images, { Volumes }, networks] = await Promise.all([
    docker.listImages(labelled(LABELS.image)),
    docker.listVolumes(labelled(LABELS.pack)),
    docker.listNetworks(labelled(LABELS.network)),
  ]);
  const tags = images.flatMap(({ RepoTags, Labels }) =>
    tagsStarting(RepoTags, `${BUILT_REPOSITORY}:${Labels[LABELS.image]}`),
  );
  return [
    // By tag, which spares an image that the user has also tagged; and without its untagged parents, which may be theirs.
    ...tags.map((tag) => removable(`image ${tag}`, () => docker.getImage(tag).remove({ noprune: true }))),
    ...(Volumes ?? []).map(({ Name }) => removable(`volume ${Name}`, () => docker.getVolume(Name).remove())),
    ...networks.map(({ Id, Name }) => removable(`network ${Name}`, () => docker.getNetwork(Id).remove())),
  ];
}
