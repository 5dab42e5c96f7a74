import { fingerprintSchema, HarborError, PACKAGE_NAME, z } from "../../index.ts";

export const PACKAGE_FORMAT = 1;
const PACKAGE_KINDS = ["task", "dataset", "job", "leaderboard"] as const;
export type PackageKind = (typeof PACKAGE_KINDS)[number];

export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/, 'must be "sha256:" and 64 hex digits');
export const packageNameSchema = z
  .string('is missing: write "org/name"')
  .max(200)
  .regex(PACKAGE_NAME, 'must be "org/name", each half of letters, digits, ".", "_" and "-"');

/** One published version. It is kept under `harborPackage` in the version's `package.json`. */
export const publishedSchema = z.object({
  format_version: z.literal(PACKAGE_FORMAT, "is newer than this Harbor can read"),
  kind: z.enum(PACKAGE_KINDS),
  name: packageNameSchema,
  version: z.string().regex(/^\d+\.\d+\.\d+(-[\w.-]+)?$/),
  /** Counts the name's versions in the order of publishing, from 1. */
  revision: z.int().positive(),
  /** A task's content hash; for the other kinds, the same as `tree`. */
  digest: digestSchema,
  tree: digestSchema,
  /** A task's, so that a new version can be compared with this one without downloading it. */
  fingerprint: fingerprintSchema.optional().catch(undefined),
});
export type Published = z.output<typeof publishedSchema>;

/** The tag that marks a version as public, since Verdaccio does not keep npm's `access`. */
export const publicTag = (version: string) => `public-${version}`;

export interface PackageReference {
  name: string;
  /** A tag, a version, a revision number or a digest. Default: `latest`. */
  ref?: string | null | undefined;
}

export function checkPackageName(name: string): string {
  if (packageNameSchema.safeParse(name).success) return name;
  throw new HarborError("PACKAGE_INVALID", `"${name}" cannot be a package's name.`, {
    hint: 'Write org/name, each half of letters, digits, ".", "_" and "-".',
  });
}

export const npmName = (name: string) => `@${checkPackageName(name).toLowerCase()}`;
export const routeOf = (name: string) => npmName(name).replace("/", "%2f");
export const labelOf = ({ name, version }: Published) => `${name}@${version}`;

/** Splits `org/name[@ref]`. */
export function parseReference(text: string): PackageReference {
  const [name = "", ...ref] = text.split("@");
  return { name: checkPackageName(name), ref: ref.join("@") || undefined };
}

/** npm wants three parts, so `2` and `v2.0` are `2.0.0`. */
export function fullVersion(label: string): string | undefined {
  const match = /^v?(\d{1,15})(?:\.(\d{1,15}))?(?:\.(\d{1,15}))?(-[a-zA-Z\d.-]+)?$/.exec(label);
  const [, major, minor = 0, patch = 0, suffix = ""] = match ?? [];
  return match ? `${Number(major)}.${Number(minor)}.${Number(patch)}${suffix}` : undefined;
}

/** Numbers count as numbers, and a pre-release comes before its release. */
export function byVersion(a: string, b: string): number {
  const key = (version: string) => (version.includes("-") ? version.replace("-", " a") : `${version} b`);
  return key(fullVersion(a) ?? a).localeCompare(key(fullVersion(b) ?? b), "en", { numeric: true });
}
