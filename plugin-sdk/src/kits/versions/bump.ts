/** From the smallest. After a patch results are reused, after a minor change regraded, after a major one run again. */
export const BUMPS = ["none", "patch", "minor", "major"] as const;
export type Bump = (typeof BUMPS)[number];

export const isSmaller = (bump: Bump, other: Bump) => BUMPS.indexOf(bump) < BUMPS.indexOf(other);

export const largest = (bumps: readonly Bump[]) =>
  bumps.reduce((most, bump) => (isSmaller(most, bump) ? bump : most), "none");

/** `2` and `2.1` are taken as `2.0.0` and `2.1.0`. */
function partsOf(version: string | null | undefined) {
  const match = /^v?(\d{1,15})(?:\.(\d{1,15}))?(?:\.(\d{1,15}))?([-+][\w.+-]+)?$/.exec(version ?? "");
  if (!match) return undefined;
  const [, major, minor = 0, patch = 0, suffix = ""] = match;
  return { major: Number(major), minor: Number(minor), patch: Number(patch), suffix };
}

/** The largest part in which two versions differ, in either direction. Undefined unless both are versions. */
export function bumpBetween(from: string | null | undefined, to: string | null | undefined): Bump | undefined {
  const [before, after] = [partsOf(from), partsOf(to)];
  if (!before || !after) return undefined;
  if (before.major !== after.major) return "major";
  if (before.minor !== after.minor) return "minor";
  return before.patch !== after.patch || before.suffix !== after.suffix ? "patch" : "none";
}

/** Text that is no version stays as it is. */
export function bumped(version: string, bump: Bump): string {
  const parts = partsOf(version);
  if (!parts) return version;
  const { major, minor, patch } = parts;
  return {
    none: version,
    patch: `${major}.${minor}.${patch + 1}`,
    minor: `${major}.${minor + 1}.0`,
    major: `${major + 1}.0.0`,
  }[bump];
}
