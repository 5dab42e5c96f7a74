// A real image registry on loopback, which lives for one command.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { hasProgram, imageDir } from "./needs.ts";

export const hasRegistry = hasProgram("docker-registry");

const OCI = "application/vnd.oci.image";
const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const part = (kind, bytes) => ({ mediaType: `${OCI}.${kind}`, size: bytes.length, digest: digestOf(bytes) });

/**
 * `image` is BusyBox with `GIVEN=by-image` and `/tmp` as its folder. It can be pulled by a command that is run in the
 * project after the words of `serving`. The default port suits a network of the test's own.
 */
export function registryIn(user, port = 5000) {
  const layer = readFileSync(`${imageDir}/busybox.tar`);
  const config = JSON.stringify({
    os: "linux",
    architecture: process.arch.replace("x64", "amd64"),
    config: { Env: ["PATH=/bin", "GIVEN=by-image"], WorkingDir: "/tmp" },
    rootfs: { type: "layers", diff_ids: [digestOf(layer)] },
  });
  const [host, mediaType] = [`127.0.0.1:${port}`, `${OCI}.manifest.v1+json`];
  const parts = { config: part("config.v1+json", config), layers: [part("layer.v1.tar", layer)] };
  user.write({
    "registry/config": config,
    "registry/layer": layer,
    "registry/manifest": { schemaVersion: 2, mediaType, ...parts },
    "registry/settings.yml": { version: "0.1", storage: { inmemory: {} }, http: { addr: host } },
  });
  const script = `docker-registry serve registry/settings.yml >/dev/null 2>&1 & trap "kill $!" EXIT
    api=http://${host}/v2; send() { curl -sf --noproxy '*' "$@"; }
    until send $api/ >/dev/null; do kill -0 $!; sleep 0.05; done
    for blob in registry/config registry/layer; do
      place=$(send -X POST -w '%header{location}' $api/app/blobs/uploads/)
      send -T $blob "$place&digest=sha256:$(sha256sum <$blob | cut -c-64)"
    done
    send -T registry/manifest -H 'Content-Type: ${mediaType}' $api/app/manifests/latest; "$@"`;
  return { image: `${host}/app`, serving: ["sh", "-ec", script, "sh"] };
}
