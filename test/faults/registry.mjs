// An image registry on loopback, with one image made of a root file system's tar. Its first requests meet the faults
// that it is given, such as `manifest:503` or `layer:cut`, each once and in order. It prints its port, then each fault.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

const [tarFile, ...faults] = process.argv.slice(2);
const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const json = (value) => Buffer.from(JSON.stringify(value));
const describe = (type, bytes) => ({
  mediaType: `application/vnd.docker.${type}`,
  size: bytes.length,
  digest: digestOf(bytes),
});

// The padding keeps an engine from finding that it has the layer already.
const tar = Buffer.concat([readFileSync(tarFile), Buffer.alloc(1024)]);
const layer = gzipSync(tar, { level: 1 });
const architecture = process.arch === "x64" ? "amd64" : process.arch;
const config = json({ architecture, os: "linux", config: {}, rootfs: { type: "layers", diff_ids: [digestOf(tar)] } });
const mediaType = "application/vnd.docker.distribution.manifest.v2+json";
const manifest = json({
  schemaVersion: 2,
  mediaType,
  config: describe("container.image.v1+json", config),
  layers: [describe("image.rootfs.diff.tar.gzip", layer)],
});

const server = createServer(({ url, method }, response) => {
  if (url === "/v2/") return response.end();
  const [part, body] = url.includes("/manifests/")
    ? ["manifest", manifest]
    : url.endsWith(digestOf(layer))
      ? ["layer", layer]
      : ["config", config];
  const fault = method === "GET" && faults[0]?.startsWith(part) ? faults.shift().split(":")[1] : undefined;
  if (fault) console.log(`${part}:${fault}`);
  if (Number(fault)) return response.writeHead(Number(fault)).end();
  response.writeHead(200, {
    "content-type": mediaType,
    "content-length": body.length,
    "docker-content-digest": digestOf(body),
  });
  if (!fault) return response.end(body);
  response.write(body.subarray(0, body.length >> 1), () => fault === "cut" && response.destroy());
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
