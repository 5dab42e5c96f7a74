import { readFile } from "node:fs/promises";
import {
  createImage,
  deleteImage,
  getImage,
  type Image,
  listImages,
  SANDBOX_API_IMAGE,
  SANDBOX_API_PATH,
} from "@blaxel/core";
import type { UploadEntry } from "@harbor/plugin-sdk";
import { BuildFailure, persist, pollUntil, type VendorImages } from "@harbor/plugin-sdk/hosted";
import { type Zippable, zipSync } from "fflate";
import { type Client, classify } from "./client.ts";

const UNIX = 3;
const FILE_TYPES = { file: 0o100000, directory: 0o40000, symlink: 0o120777 };

async function contentOf(entry: UploadEntry) {
  if (entry.type !== "file") return Buffer.from(entry.type === "symlink" ? entry.target : "");
  const { content } = entry;
  return typeof content === "object" && "hostPath" in content ? readFile(content.hostPath) : Buffer.from(content);
}

async function zipOf(entries: readonly UploadEntry[]) {
  const files: Zippable = {};
  for (const entry of entries) {
    const mode = FILE_TYPES[entry.type] | ("mode" in entry ? entry.mode : 0);
    const name = entry.path.replace(/^\//, "") + (entry.type === "directory" ? "/" : "");
    files[name] = [await contentOf(entry), { os: UNIX, attrs: mode << 16, level: 1 }];
  }
  return zipSync(files);
}

function newestOf(image: Image | undefined) {
  const [tag] = (image?.spec.tags ?? []).toSorted((a, b) => `${b.createdAt}`.localeCompare(`${a.createdAt}`));
  return tag && `sandbox/${image?.metadata.name}:${tag.name}`;
}

export function blaxelImages(client: Client, daemonVersion: string): VendorImages {
  const at = (imageName: string) => ({ ...client, path: { resourceType: "sandbox", imageName } });
  const look = (name: string, signal: AbortSignal) =>
    persist({ classify }, (signal) => getImage({ ...at(name), signal }), signal).then(
      ({ data }) => data,
      (error) => (classify(error).kind === "gone" ? undefined : Promise.reject(error)),
    );
  const nameOf = (name: string) =>
    daemonVersion === "latest" ? name : `${name}-${daemonVersion.toLowerCase().replace(/[._]/g, "-")}`;
  const daemon = `COPY --from=${SANDBOX_API_IMAGE}:${daemonVersion} /sandbox-api ${SANDBOX_API_PATH}\nENTRYPOINT ["${SANDBOX_API_PATH}"]\n`;

  return {
    holdSize: false,
    find: async (name, signal) => newestOf(await look(nameOf(name), signal)),
    async build({ dockerfile, context, signal, ...request }) {
      const name = nameOf(request.name);
      // By default a build strips whatever it takes to be unused.
      const own = { Dockerfile: dockerfile + daemon, "blaxel.toml": 'type = "sandbox"\n\n[build]\nslim = false\n' };
      const files = Object.entries(own).map(
        ([path, content]) => ({ type: "file", path, mode: 0o644, content }) as const,
      );
      const zip = await zipOf([...(context?.entries ?? []), ...files]);

      const before = await look(name, signal);
      if (before?.metadata.status === "FAILED") await deleteImage({ ...at(name), signal });
      const body = { name, resourceType: "sandbox" };
      const { response } = await persist({ classify }, (signal) => createImage({ ...client, body, signal }), signal);
      const upload = { method: "PUT", headers: { "content-type": "application/zip" }, body: zip, signal };
      const { ok, status } = await fetch(`${response.headers.get("x-blaxel-upload-url")}`, upload);
      if (!ok) throw new Error(`Its storage refused the build context, with HTTP ${status}.`);

      return pollUntil(async () => {
        const image = await look(name, signal);
        if (image?.metadata.status === "FAILED")
          throw new BuildFailure(image.metadata.events?.map(({ message }) => message).join("\n") || "It failed.");
        return newestOf(image) === newestOf(before) ? undefined : newestOf(image);
      }, signal);
    },
    list: async (signal) =>
      (await listImages({ ...client, signal })).data
        .map(({ metadata }) => `${metadata.name}`)
        .filter((name) => /^harbor-[\da-f]{32}\b/.test(name))
        .map((name) => ({ name, remove: () => deleteImage(at(name)) })),
  };
}
