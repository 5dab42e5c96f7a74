import { untilAborted } from "../../../abort.ts";
import type { Environment, Image, PrepareRequest, SandboxSpec } from "../../../contract/environment.ts";
import { TrialFailure } from "../../../errors.ts";
import type { ImageFacts } from "../protocol.ts";

/** The images that one worker has prepared. Harbor asks one worker for each, so the others prepare it when they need it. */
export function workerImages(environment: Environment) {
  const images = new Map<string, { made: Promise<Image>; signal: AbortSignal }>();
  const keyOf = (spec: SandboxSpec) => environment.imageKey?.(spec) ?? spec.image.key;

  async function prepare(request: PrepareRequest): Promise<Image> {
    const key = keyOf(request.spec);
    const entry = images.get(key) ?? { made: environment.prepare(request), signal: request.signal };
    images.set(key, entry);
    if (entry.signal !== request.signal) {
      await untilAborted(
        entry.made.catch(() => {}),
        request.signal,
      );
    }
    return entry.made.catch((error) => {
      if (images.get(key) === entry) images.delete(key);
      // The one who began it gave up, which is no reason for this one to.
      if (entry.signal.aborted && !request.signal.aborted) return prepare(request);
      throw error;
    });
  }

  /** The image that Harbor knows. A build cannot be repeated exactly, and the host's programs are each host's own. */
  async function sameAs(spec: SandboxSpec, known: ImageFacts, signal: AbortSignal): Promise<Image> {
    const image = await prepare({
      spec,
      pinnedDigest: known.digest,
      inBuildSlot: (work) => work(),
      output() {},
      signal,
    });
    const differs = (what: "platform" | "digest", remedy: string) => {
      const message = `The image of ${spec.task.name} is ${image[what]} on this machine, and ${known[what]} on another.`;
      return new TrialFailure("ImageChangedError", `${message} ${remedy}`, { blame: "outside", stopsJob: true });
    };
    if (image.platform !== known.platform) throw differs("platform", "Use machines of one architecture in a job.");
    if (known.origin === "prebuilt" && image.digest !== known.digest)
      throw differs("digest", "Pull the same one on each, or name it by its digest.");
    return image;
  }

  return { prepare, sameAs, forget: (spec: SandboxSpec) => void images.delete(keyOf(spec)) };
}
