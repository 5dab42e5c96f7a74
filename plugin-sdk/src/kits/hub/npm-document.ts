import { createHash } from "node:crypto";

// A multiple of three, so that the pieces need no padding.
const PIECE_BYTES = 3 << 18;

export const integrityOf = (tarball: Buffer) => `sha512-${createHash("sha512").update(tarball).digest("base64")}`;

/** What `npm publish` would send for a package's `json` and tarball. The registry's address ends in a slash. */
export function npmDocument(
  registry: string,
  json: { name: string; version: string; description?: string },
  tarball: Buffer,
  access?: "public" | "restricted",
) {
  const { name, version, description } = json;
  const file = `${name}-${version}.tgz`;
  const dist = {
    tarball: `${registry}${name}/-/${file}`,
    shasum: createHash("sha1").update(tarball).digest("hex"),
    integrity: integrityOf(tarball),
  };
  const text = JSON.stringify({
    ...{ _id: name, name, description, access },
    "dist-tags": { latest: version },
    versions: { [version]: { ...json, _id: `${name}@${version}`, dist } },
    _attachments: { [file]: { content_type: "application/octet-stream", length: tarball.length, data: "" } },
  });
  const end = '"}}}';
  return {
    length: Buffer.byteLength(text) + 4 * Math.ceil(tarball.length / 3),
    async *pieces() {
      yield Buffer.from(text.slice(0, -end.length));
      for (let at = 0; at < tarball.length; at += PIECE_BYTES)
        yield Buffer.from(tarball.toString("base64", at, at + PIECE_BYTES));
      yield Buffer.from(end);
    },
  };
}
