import type { ImageInspectInfo } from "dockerode";
import { type Image, type ImageSource, type PrepareRequest, TrialFailure } from "../../index.ts";
import { parseReference } from "../images/index.ts";
import { buildImage } from "./build.ts";
import { inertContainer } from "./containers.ts";
import type { Engine } from "./engine.ts";
import { imageFailure, ReportedError, unless } from "./failures.ts";
import { BUILT_REPOSITORY, short } from "./names.ts";
import { messages } from "./streams.ts";

export interface EngineImage extends Image {
  id: string;
  config: Partial<ImageInspectInfo["Config"]>;
}

interface Found {
  details: ImageInspectInfo;
  digest: string;
}

type PullMessage = Partial<{ id: string; status: string; progressDetail: object }>;

/** `builder` replaces the plain build of a Dockerfile, and must give its image the same tag and label. */
export async function prepareImage(
  engine: Engine,
  request: PrepareRequest,
  builder?: () => Promise<void>,
): Promise<EngineImage> {
  const { image: source, task } = request.spec;
  const name = source.type === "prebuilt" ? source.reference : `of ${task.name}`;
  const find = async () => {
    if (source.type === "none") throw new ReportedError("the task has neither a Dockerfile nor a docker_image.");
    return source.type === "prebuilt"
      ? findOrPull(engine, source.reference, request)
      : findOrBuild(engine, source, request, builder);
  };
  const { details, digest } = await find().catch((error) => {
    request.signal.throwIfAborted();
    throw TrialFailure.is(error) ? error : imageFailure(`The image ${name} could not be had`, error);
  });

  const platform = `${details.Os}/${details.Architecture}`;
  if (details.Architecture !== engine.architecture)
    engine.warnOnce(
      `The image ${name} is for ${platform}, but the engine runs on linux/${engine.architecture}. ` +
        "It works only under emulation, which is slow enough to cause timeouts.",
    );
  return {
    id: details.Id,
    config: details.Config ?? {},
    digest,
    platform,
    origin: source.type === "prebuilt" ? "prebuilt" : "built",
    async hasFile(path, signal) {
      await using files = await inertContainer(engine, { Image: details.Id });
      return await files.hasFile(path, signal);
    },
  };
}

const inspect = (engine: Engine, name: string) => engine.docker.getImage(name).inspect().catch(unless(404));

async function findOrBuild(
  engine: Engine,
  source: Extract<ImageSource, { type: "dockerfile" }>,
  request: PrepareRequest,
  builder: (() => Promise<void>) | undefined,
): Promise<Found> {
  const tag = `${BUILT_REPOSITORY}:${source.key}`;
  const build = async () => {
    using _ = await engine.lock(tag, request.signal);
    const earlier = await inspect(engine, tag);
    if (earlier && !source.rebuild) return earlier;
    // Another job may have pinned the earlier image, and without a tag it could not be told to be ours.
    if (earlier)
      await engine.docker.getImage(tag).tag({ repo: BUILT_REPOSITORY, tag: `${source.key}-${short(earlier.Id)}` });
    await (builder?.() ?? buildImage(engine, { ...source, tag }, request));
    return engine.docker.getImage(tag).inspect();
  };
  const details =
    (request.pinnedDigest && (await inspect(engine, request.pinnedDigest))) ||
    (!source.rebuild && (await inspect(engine, tag))) ||
    (await request.inBuildSlot(build));
  return { details, digest: details.Id };
}

async function findOrPull(engine: Engine, reference: string, request: PrepareRequest): Promise<Found> {
  const { pinnedDigest, output, signal } = request;
  const parsed = parseReference(reference);
  if (!parsed) throw new ReportedError("that is not a valid image name.");
  const { registry, repository } = parsed;

  const pull = async (name: string) => {
    using _ = await engine.lock(name, signal);
    const pulledMeanwhile = await inspect(engine, name);
    if (pulledMeanwhile) return pulledMeanwhile;
    const authconfig = await engine.credentials.loginFor(registry);
    const stream = await engine.docker.pull(name, { authconfig, abortSignal: signal });
    for await (const { id, status, progressDetail } of messages<PullMessage>(stream))
      if (status && Object.keys(progressDetail ?? {}).length === 0)
        await output(Buffer.from(`${id ? `${id}: ` : ""}${status}\n`));
    return engine.docker.getImage(name).inspect();
  };
  const obtain = async (name: string) => (await inspect(engine, name)) ?? request.inBuildSlot(() => pull(name));

  if (pinnedDigest) {
    // An image that never came from a registry is pinned by its id.
    const details =
      (await inspect(engine, pinnedDigest)) ??
      (await obtain(`${repository}@${pinnedDigest}`).catch((error) => {
        const { transient, stopsJob } = imageFailure("", error);
        if (transient || stopsJob) throw error;
      }));
    if (details) return { details, digest: pinnedDigest };
  }
  const details = await obtain(`${repository}${parsed.digest ? `@${parsed.digest}` : `:${parsed.tag}`}`);
  const pulled = details.RepoDigests?.map(parseReference).find((other) => other?.repository === repository);
  return { details, digest: parsed.digest ?? pulled?.digest ?? details.Id };
}
