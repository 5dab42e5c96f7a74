import { mkdirSync, rmSync } from "node:fs";
import {
  acquireLock,
  HarborError,
  type ImageSource,
  type PrepareRequest,
  type ProviderContext,
} from "../../../index.ts";
import { parseReference, readClientConfig, registryCredentials } from "../../images/index.ts";
import { keyOf, type Store } from "../host/store.ts";
import { dockerCommand } from "./engine.ts";
import type { Unpacked } from "./image.ts";
import { type ImageFacts, imageInArchive, type PackedImage, unpackLayers } from "./oci.ts";
import { registryClient } from "./registry.ts";

/** Images that come from an engine or a registry. Each is unpacked once, under its digest. */
export function fetchedImages(store: Store, context: ProviderContext, pullsAfresh: boolean) {
  const engine = dockerCommand(context);
  const layerKey = (digest: string) => keyOf("image", store.namespace.ids, digest);
  const asImage = ({ dir, facts }: { dir: string; facts: ImageFacts }): Unpacked => ({
    ...facts,
    layers: [dir],
    hostDirs: [],
  });

  function stored(digest: string | undefined) {
    const layer = digest ? store.filledLayer<ImageFacts>(layerKey(digest)) : undefined;
    return layer && asImage(layer);
  }

  async function unpack(
    digest: string,
    signal: AbortSignal,
    download: (spoolDir: string) => Promise<PackedImage | undefined>,
  ) {
    const fill = async (dir: string) => {
      const spoolDir = store.path(dir, "spool");
      mkdirSync(spoolDir);
      store.mkdir(`${dir}/root`);
      try {
        const image = await download(spoolDir);
        if (!image) throw new HarborError("IMAGE_INVALID", "The engine saved something that is not an image.");
        return { ...(await unpackLayers(store, `${dir}/root`, image, signal)), digest };
      } finally {
        rmSync(spoolDir, { recursive: true });
      }
    };
    return asImage(await store.layer(layerKey(digest), fill, signal));
  }

  const fromEngine = (id: string, signal: AbortSignal) =>
    unpack(id, signal, async (spoolDir) => {
      await engine.save(id, `${spoolDir}/image.tar`, signal);
      return imageInArchive(`${spoolDir}/image.tar`);
    });

  /** Gets an image once for a name, whichever runners ask, and remembers what the name stood for. */
  async function byName(name: string, afresh: boolean, request: PrepareRequest, get: () => Promise<Unpacked>) {
    const known = () => (afresh ? undefined : stored(store.recall(name)));
    const getOnce = async () => {
      store.open();
      using _ = await acquireLock(store.path("layers", `${keyOf(name)}.lock`), request.signal);
      const image = known() ?? (await get());
      store.remember(name, image.digest);
      return image;
    };
    return known() ?? request.inBuildSlot(getOnce);
  }

  return {
    canBuild: async ({ key }: ImageSource) => stored(store.recall(`built ${key}`)) !== undefined || engine.answers(),

    async prebuilt(name: string, pinnedDigest: string | undefined, request: PrepareRequest): Promise<Unpacked> {
      const { signal, output } = request;
      const reference = parseReference(name);
      if (!reference) throw new HarborError("TASK_INVALID", `${JSON.stringify(name)} is not a valid image name.`);
      const pinned = stored(pinnedDigest);
      if (pinned) return pinned;
      const id = (pinnedDigest && (await engine.idOf(pinnedDigest))) || (!pullsAfresh && (await engine.idOf(name)));
      if (id) return stored(id) ?? request.inBuildSlot(() => fromEngine(id, signal));
      return byName(`pulled ${name} ${pinnedDigest ?? ""}`, pullsAfresh, request, async () => {
        const login = await registryCredentials(readClientConfig(context.env), context).loginFor(reference.registry);
        const registry = await registryClient(reference, login, context.env, signal);
        const { bytes, digest } = await registry.manifest(pinnedDigest);
        await output(Buffer.from(`Pulling ${name} (${digest})\n`));
        return unpack(digest, signal, (spoolDir) => registry.image(bytes, spoolDir));
      });
    },

    async built(
      { key, contextDir, rebuild }: ImageSource & { type: "dockerfile" },
      request: PrepareRequest,
    ): Promise<Unpacked> {
      const build = async () => {
        await using built = await engine.build(contextDir, rebuild, request);
        return await fromEngine((await engine.idOf(built.tag)) ?? built.tag, request.signal);
      };
      const image = stored(request.pinnedDigest) ?? (await byName(`built ${key}`, rebuild, request, build));
      return { ...image, origin: "built" };
    },
  };
}
