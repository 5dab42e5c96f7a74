import * as fs from "node:fs";
import { join, posix } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { HarborError, z } from "../../../index.ts";
import { type Change, changesInTar, writeTree } from "../files/tree.ts";
import type { Store } from "../host/store.ts";
import { decompressed, digestOf, hashing } from "./blobs.ts";
import { HOST_PLATFORM, type ImageConfig, type Unpacked } from "./image.ts";

export type ImageFacts = Omit<Unpacked, "layers" | "hostDirs">;

/** An image that is still packed: its configuration, and its layers from the bottom up. */
export interface PackedImage {
  config: Buffer;
  layers: (() => Promise<Readable>)[];
}

const MAX_DOCUMENT_BYTES = 8 << 20;
const MAX_INDEX_DEPTH = 4;
/** What every amd64 or arm64 processor runs. An index may list builds for newer ones first. */
const BASELINE_VARIANT = /^(v1|v8(\.0)?)?$/;

const descriptor = z.object({
  digest: z.string().regex(/^sha256:[0-9a-f]{64}$/),
  platform: z.object({ os: z.string(), architecture: z.string(), variant: z.string().optional() }).nullish(),
});
const manifestSchema = z.union([
  z.object({ manifests: z.array(descriptor) }),
  z.object({ config: descriptor, layers: z.array(descriptor) }),
]);
const savedSchema = z.tuple([z.object({ Config: z.string(), Layers: z.array(z.string()) })]);
const configSchema = z.object({
  os: z.string(),
  architecture: z.string(),
  config: z
    .object({
      Env: z.array(z.string()).nullish(),
      WorkingDir: z.string().nullish(),
      User: z.string().nullish(),
      Entrypoint: z.array(z.string()).nullish(),
      Cmd: z.array(z.string()).nullish(),
      OnBuild: z.array(z.string()).nullish(),
    })
    .nullish(),
});

function parse<T>(schema: z.ZodType<T>, bytes: Buffer, what: string): T {
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch (cause) {
    throw new HarborError("IMAGE_INVALID", `The image does not have ${what}.`, { cause });
  }
}

export async function readDocument(source: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of source) {
    length += chunk.length;
    if (length > MAX_DOCUMENT_BYTES)
      throw new HarborError("IMAGE_INVALID", "An image's manifest or configuration is over 8 MiB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const wrongPlatform = (platforms: string[]) =>
  new HarborError("IMAGE_PLATFORM", `The image is for ${platforms.join(", ")}, and this machine is ${HOST_PLATFORM}.`, {
    hint: "This sandbox does not emulate. Use -e docker.",
  });

export type FetchBlob = (digest: string, kind: "manifests" | "blobs") => Promise<AsyncIterable<Uint8Array>>;

/** Follows a manifest or an index to one platform's image, checking every digest on the way. */
export async function imageOfManifest(
  bytes: Buffer,
  fetchBlob: FetchBlob,
  wanted = HOST_PLATFORM,
  depth = 0,
): Promise<PackedImage> {
  const verified = async (...[digest, kind]: Parameters<FetchBlob>) =>
    hashing(await fetchBlob(digest, kind), digest).stream;
  const manifest = parse(manifestSchema, bytes, "a valid OCI or Docker v2 manifest");
  if ("layers" in manifest) {
    const config = await readDocument(await verified(manifest.config.digest, "blobs"));
    const checkedThenOpened = async (digest: string) => {
      await finished((await verified(digest, "blobs")).resume());
      return Readable.from(await fetchBlob(digest, "blobs"), { objectMode: false });
    };
    return {
      config,
      layers: manifest.layers.map(
        ({ digest }) =>
          () =>
            checkedThenOpened(digest),
      ),
    };
  }
  if (depth === MAX_INDEX_DEPTH) throw new HarborError("IMAGE_INVALID", "The image's indexes nest too deeply.");
  const platforms = manifest.manifests.map(({ platform }) =>
    platform ? `${platform.os}/${platform.architecture}` : wanted,
  );
  const fitting = manifest.manifests.filter((_, index) => platforms[index] === wanted);
  const chosen = fitting.find(({ platform }) => BASELINE_VARIANT.test(platform?.variant ?? "")) ?? fitting[0];
  if (!chosen) throw wrongPlatform(platforms);
  return imageOfManifest(await readDocument(await verified(chosen.digest, "manifests")), fetchBlob, wanted, depth + 1);
}

/** Where each file of an uncompressed tar lies, for the short names that image archives use. Stops at anything else. */
function indexTar(path: string) {
  const files = new Map<string, { start: number; size: number } | string>();
  const header = Buffer.alloc(512);
  const field = (start: number, end: number) => header.toString("utf8", start, end).replace(/\0.*/s, "");
  const fd = fs.openSync(path, "r");
  try {
    for (let at = 0; fs.readSync(fd, header, 0, 512, at) === 512 && field(257, 262) === "ustar"; ) {
      const size = header[124] === 0x80 ? header.readUIntBE(130, 6) : Number.parseInt(field(124, 136), 8);
      if (!(size >= 0)) break;
      const name = posix.normalize(field(0, 100));
      // `docker save` stores a repeated layer as a link.
      files.set(
        name,
        field(156, 157) === "2" ? posix.join(posix.dirname(name), field(157, 257)) : { start: at + 512, size },
      );
      at += 512 + Math.ceil(size / 512) * 512;
    }
  } finally {
    fs.closeSync(fd);
  }
  return files;
}

/** The image in an OCI layout or the output of `docker save`; undefined for anything else. */
export async function imageInArchive(path: string): Promise<PackedImage | undefined> {
  const files = fs.statSync(path).isDirectory() ? undefined : indexTar(path);
  const has = (name: string) => files?.has(name) ?? fs.existsSync(join(path, name));
  const open = async (name: string): Promise<Readable> => {
    if (!files) return fs.createReadStream(join(path, name));
    const entry = files.get(name);
    const file = typeof entry === "string" ? files.get(entry) : entry;
    if (typeof file !== "object") throw new HarborError("IMAGE_INVALID", `${path} lacks ${name}.`);
    return file.size === 0
      ? Readable.from([])
      : fs.createReadStream(path, { start: file.start, end: file.start + file.size - 1 });
  };
  if (has("oci-layout")) {
    return imageOfManifest(await readDocument(await open("index.json")), (digest) =>
      open(`blobs/${digest.replace(":", "/")}`),
    );
  }
  if (!files?.has("manifest.json") || has("bin") || has("bin/")) return undefined;
  const [saved] = parse(
    savedSchema,
    await readDocument(await open("manifest.json")),
    "a manifest.json with exactly one image",
  );
  return { config: await readDocument(await open(saved.Config)), layers: saved.Layers.map((name) => () => open(name)) };
}

async function* changesOf({ layers }: PackedImage): AsyncGenerator<Change> {
  for (const open of layers) {
    yield { type: "layer", path: "" };
    for await (const change of changesInTar(await decompressed(await open()))) {
      const [dir, name] = [posix.dirname(change.path), posix.basename(change.path)];
      if (name === ".wh..wh..opq") yield { type: "opaque", path: dir };
      else if (/^\.wh\.\.?$/.test(name)) throw new Error(`The whiteout ${change.path} names nothing.`);
      else if (name.startsWith(".wh.")) yield { type: "whiteout", path: `${dir}/${name.slice(4)}` };
      else yield change;
    }
  }
}

/** Flattens an image into one folder. Its digest is that of its configuration, which is what an engine calls its id. */
export async function unpackLayers(
  store: Store,
  root: string,
  image: PackedImage,
  signal: AbortSignal,
): Promise<ImageFacts> {
  const facts = factsOf(image);
  if (facts.platform !== HOST_PLATFORM) throw wrongPlatform([facts.platform]);
  await writeTree(store, root, changesOf(image), signal);
  return facts;
}

export function factsOf(image: PackedImage): ImageFacts {
  const { os, architecture, config } = parse(configSchema, image.config, "a valid configuration");
  const platform = `${os}/${architecture}`;
  return { digest: digestOf(image.config), platform, origin: "prebuilt", config: imageConfigOf(config) };
}

/** From the `config` of an OCI image's configuration. */
export function imageConfigOf(written: unknown): ImageConfig {
  const config = configSchema.shape.config.parse(written);
  const variables = (config?.Env ?? []).filter((pair) => pair.includes("=")).map((pair) => pair.split(/=(.*)/s, 2));
  return {
    env: Object.fromEntries(variables),
    workdir: config?.WorkingDir || "/",
    user: config?.User ?? "",
    entrypoint: config?.Entrypoint ?? [],
    command: config?.Cmd ?? [],
    hasTriggers: !!config?.OnBuild?.length,
  };
}
