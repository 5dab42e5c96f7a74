// The rows of a step's `artifacts/manifest.json`.
import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type Artifact, type ManifestEntry, SANDBOX_PATHS, type Task, type TaskStep } from "../../index.ts";
import { writeJson } from "./json-file.ts";

const MANIFEST = "artifacts/manifest.json";

export const inMainService = ({ service }: { service: string | null }) => (service ?? "main") === "main";

/** A row for each artifact that has yet to be copied: the logs' folder, then the task's, the run's and the step's. */
export function artifactRows(task: Task, step: TaskStep, ofRun: readonly Artifact[]): ManifestEntry[] {
  const listed = step.artifacts.toSpliced(task.definition.artifacts.length, 0, ...ofRun);
  const implicit: Artifact = { source: SANDBOX_PATHS.artifacts, destination: null, exclude: [], service: null };
  if (!listed.some((artifact) => inMainService(artifact) && posix.resolve("/", artifact.source) === implicit.source))
    listed.unshift(implicit);
  return listed.map((artifact) => ({
    source: artifact.source,
    destination: posix.join("artifacts", artifact.destination || artifact.source).replace(/\/$/, ""),
    type: "file",
    status: "failed",
    service: inMainService(artifact) ? null : artifact.service,
    exclude: artifact.exclude,
  }));
}

/** The row as skipped, if it would be saved over, inside or around an earlier one or the manifest itself. */
export function displacedRow(row: ManifestEntry, earlier: readonly ManifestEntry[]): ManifestEntry | undefined {
  const taken = [MANIFEST, ...earlier.filter(({ status }) => status === "ok").map(({ destination }) => destination)];
  const overlaps = (path: string) =>
    `${path}/`.startsWith(`${row.destination}/`) || `${row.destination}/`.startsWith(`${path}/`);
  return taken.some(overlaps)
    ? { ...row, status: "skipped", reason: "An earlier artifact is in its place." }
    : undefined;
}

export function writeArtifactManifest(stepDir: string, rows: readonly ManifestEntry[]): void {
  mkdirSync(join(stepDir, "artifacts"), { recursive: true, mode: 0o755 });
  writeJson(join(stepDir, MANIFEST), rows, 2);
}
