const REFERENCE =
  /^(?:(?<host>localhost|[\w.-]+:\d+|[\w-]+(?:\.[\w-]+)+|\[[\da-f:]+\](?::\d+)?)\/)?(?<path>[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*)(?::(?<tag>\w[\w.-]*))?(?:@(?<digest>\w+:[\da-f]+))?$/;
const MAX_LENGTH = 512;
const HUB = "docker.io";

/** Splits an image's name, with `repository` spelt as the engine lists it. Undefined if it is not one. */
export function parseReference(reference: string) {
  const parts = reference.length <= MAX_LENGTH ? REFERENCE.exec(reference)?.groups : undefined;
  if (!parts?.path) return undefined;
  const { host, path, tag = "latest", digest } = parts;
  const registry = !host || host === `index.${HUB}` ? HUB : host;
  // A path such as `localhost/a` keeps its registry, or it would name another.
  const isShort = registry === HUB && !REFERENCE.exec(path)?.groups?.host;
  const repository = isShort ? path.replace(/^library\/(?=[^/]+$)/, "") : `${registry}/${path}`;
  return { registry, repository, tag, digest };
}
