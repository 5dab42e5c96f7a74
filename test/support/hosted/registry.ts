import { createHash } from "node:crypto";
import { Refusal, serveApi } from "./api.ts";

/** Tells of any image that its settings are `config`, or refuses with `status`. `prefix` goes before an image's name. */
export async function settingsRegistry() {
  const config = () => Buffer.from(JSON.stringify({ os: "linux", architecture: "amd64", config: registry.config }));
  const routes = {
    "GET /v2/*name/manifests/:tag": () => ({
      config: { digest: `sha256:${createHash("sha256").update(config()).digest("hex")}` },
      layers: [],
    }),
    "GET /v2/*name/blobs/:digest": config,
  };
  const registry = await serveApi(routes, {
    authorize() {
      if (registry.status) throw new Refusal(registry.status, "refused");
    },
  });
  return Object.assign(registry, { prefix: `${new URL(registry.url).host}/`, config: {}, status: undefined });
}
