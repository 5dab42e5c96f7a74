// How the things that Harbor makes on an engine are marked. Images and containers inherit labels, so that something
// a user derived from ours carries them too: only what has both our label and our name is ours.
import { randomBytes } from "node:crypto";
import type { SandboxOwner } from "../../index.ts";

export const LABELS = {
  job: "harbor.job",
  runner: "harbor.runner",
  project: "harbor.project",
  image: "harbor.image",
  pack: "harbor.pack",
  network: "harbor.network",
} as const;

export const ownerLabels = ({ jobId, runner }: SandboxOwner) => ({ [LABELS.job]: jobId, [LABELS.runner]: runner });

export const SNAPSHOT_REPOSITORY = "harbor-snapshot";
export const BUILT_REPOSITORY = "harbor-built";
export const CONTAINER_PREFIX = "harbor-sandbox";
/** Labels cannot change, so a container that is kept says so in its name. */
export const KEPT_SUFFIX = "-kept";

export const uniqueName = (prefix: string) => `${prefix}-${randomBytes(8).toString("hex")}`;

/** The start of a digest or an id, as Docker shows it. */
export const short = (id: string) => id.replace("sha256:", "").slice(0, 12);
