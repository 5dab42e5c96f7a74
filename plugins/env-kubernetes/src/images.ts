import { type Image, type ImageSource, type PrepareRequest, TrialFailure } from "@harbor/plugin-sdk";
import { parseReference } from "@harbor/plugin-sdk/images";
import { buildAndPush } from "./build.ts";
import type { Cluster } from "./cluster/cluster.ts";
import type { Pods } from "./cluster/pods.ts";
import { type Probed, probeImage } from "./probe.ts";

export interface PodImage extends Image, Pick<Probed, "user" | "workdir"> {
  /** What pods name: by digest, unless the nodes have the image from no registry. */
  reference: string;
}

/** For `catch`: turns an image that the registry does not have, or will not show, into undefined. */
function unlessMissing(error: unknown) {
  if (!(TrialFailure.is(error) && error.name === "SandboxBuildFailedError" && !error.stopsJob)) throw error;
  return undefined;
}

/** The cluster does all the pulling, so the runner needs no access to a registry that it does not push to. */
export function imagePreparer(cluster: Cluster, pods: Pods) {
  const probed = new Map<string, Probed>();

  return async (request: PrepareRequest): Promise<PodImage> => {
    const { spec, pinnedDigest, inBuildSlot, whileQueued = (wait) => wait(), signal } = request;
    async function probe(name: string, pullsAfresh = false) {
      const known = pullsAfresh ? undefined : probed.get(name);
      const found = known ?? (await probeImage(cluster, pods, name, { pullsAfresh, whileQueued, signal }));
      probed.set(name, found);
      return found;
    }

    async function findOrBuild(source: ImageSource & { type: "dockerfile" }, name: string) {
      const earlier = source.rebuild && !pinnedDigest ? undefined : await probe(name, true).catch(unlessMissing);
      if (earlier) return earlier;
      await inBuildSlot(() => buildAndPush(cluster, name, source, request));
      return probe(name, true);
    }

    const source = spec.image;
    if (source.type === "none") throw new Error("The task names no image.");
    const { registry, platform } = cluster.settings;
    const name = source.type === "prebuilt" ? source.reference : `${registry}:${source.key}-${platform.split("/")[1]}`;
    let found = await (source.type === "prebuilt" ? probe(name) : findOrBuild(source, name));
    if (pinnedDigest && found.digest !== pinnedDigest)
      found = (await probe(`${parseReference(name)?.repository}@${pinnedDigest}`).catch(unlessMissing)) ?? found;
    return { ...found, platform, origin: source.type === "prebuilt" ? "prebuilt" : "built" };
  };
}
