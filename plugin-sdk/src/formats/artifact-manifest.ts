import { z } from "zod";
import { list, unset } from "./fields.ts";

const inside = z.string().refine((path) => !path.split("/").includes(".."), 'cannot contain ".."');

/** A row of `artifacts/manifest.json`. The fields from `reason` on are Harbor's own. */
export const manifestEntrySchema = z.object({
  source: z.string(),
  destination: inside.startsWith("artifacts"),
  type: z.enum(["file", "directory"]),
  status: z.enum(["ok", "empty", "failed", "skipped"]),
  service: unset(z.string()),
  exclude: list(z.string()),
  reason: z.string().optional(),
  skipped: z.array(z.string()).optional(),
  /** It is a folder with nothing in it. git and object stores drop those, which is then no loss. */
  vacant: z.literal(true).optional(),
  /** A secret in it was masked, so the saved copy is not what the agent made. */
  masked: z.literal(true).optional(),
  /** The links that stay inside it, by path. They are never made on the host. */
  links: z.record(inside, z.string()).optional(),
  /** The permissions that differ from those of the host's copy, by path. The artifact itself is `.`. */
  modes: z.record(z.string(), z.int().min(0).max(0o777)).optional(),
});
export type ManifestEntry = z.output<typeof manifestEntrySchema>;
