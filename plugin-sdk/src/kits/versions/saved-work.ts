// What an earlier trial's folder holds of its agent's work. The folder may be someone else's, so no link in it is followed.
import { chmodSync, constants, copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import {
  type Artifact,
  type Grading,
  type ManifestEntry,
  manifestEntrySchema,
  readText,
  SANDBOX_PATHS,
  type TaskStep,
  type TrialResult,
  z,
} from "../../index.ts";
import { writeJson } from "../files/index.ts";
import { MASKED, SNAPSHOT_FOLDER, snapshotFault, snapshotSchema } from "./snapshot.ts";

const MAX_MANIFEST_BYTES = 64 << 20;

const LOST = "is missing";

/** Whether an obstacle to regrading is the loss of something that was once saved. */
export const isLoss = (obstacle: string) => obstacle.endsWith(LOST);

export const stepFolder = (trialDir: string, step: Pick<TaskStep, "name">) =>
  join(trialDir, step.name === null ? "" : `steps/${step.name}`);

/** Undefined if the file is missing, or is not what it should be. */
function readManifest<Schema extends z.ZodType>(schema: Schema, dir: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(readText(join(dir, "manifest.json"), MAX_MANIFEST_BYTES)));
  } catch {
    return undefined;
  }
}

const artifactsSchema = z.array(manifestEntrySchema);
export const savedSnapshot = (dir: string) => readManifest(snapshotSchema, join(dir, SNAPSHOT_FOLDER));

const isPlain = (path: string) => {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return Boolean(stats?.isFile() || stats?.isDirectory());
};

/** Leaves out links and special files. `cpSync` would do, at twice the cost. */
function copyPlain(from: string, to: string): void {
  const stats = lstatSync(from);
  if (stats.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  if (!stats.isDirectory()) return;
  const isNew = mkdirSync(to, { recursive: true, mode: 0o755 }) !== undefined;
  for (const name of readdirSync(from)) copyPlain(join(from, name), join(to, name));
  if (isNew) chmodSync(to, stats.mode);
}

/** Copies those of the named files and folders that exist, sharing their blocks where the file system can. */
export function copySaved(from: string, to: string, names: readonly string[]): void {
  for (const name of names) {
    const parts = name.split("/");
    if (!parts.every((_, depth) => isPlain(join(from, ...parts.slice(0, depth + 1))))) continue;
    mkdirSync(dirname(join(to, name)), { recursive: true, mode: 0o755 });
    copyPlain(join(from, name), join(to, name));
  }
}

const keyOf = ({ source, service, exclude }: Pick<Artifact, "source" | "service" | "exclude">) =>
  JSON.stringify([posix.normalize(`${source}/`), service ?? "main", exclude]);

/** The saved artifacts that a step's verifier is to get, or why they do not suffice. */
export function savedArtifacts(dir: string, declared: readonly Artifact[]): ManifestEntry[] | string {
  const manifest = readManifest(artifactsSchema, join(dir, "artifacts"));
  if (!manifest) return `its list of artifacts ${LOST}`;
  const wanted = new Map(declared.map((artifact) => [keyOf(artifact), artifact.source]));
  const rows = manifest.filter((row) => wanted.has(keyOf(row)) || row.source === SANDBOX_PATHS.artifacts);
  // One that gave way to an artifact which is no longer declared would be collected now.
  const usable = rows.filter(({ status }) => status !== "skipped" || rows.length === manifest.length);
  for (const row of usable) wanted.delete(keyOf(row));
  const [uncollected] = wanted.values();
  if (uncollected) return `the artifact ${uncollected} was not collected`;
  const masked = rows.find((row) => row.masked);
  if (masked) return `the artifact ${masked.source} ${MASKED}`;
  const lost = rows.find(
    ({ status, vacant, destination }) => status === "ok" && !vacant && !isPlain(join(dir, destination)),
  );
  return lost ? `the artifact ${lost.source} ${LOST}` : rows;
}

/** Notes that a file of a job was masked or left out after it was saved, if it is part of an agent's work. */
export function markMasked(jobDir: string, path: string): void {
  const [, step, within = ""] = /^([^/]+(?:\/steps\/[^/]+)?)\/((?:artifacts|snapshot)\/.+)$/s.exec(path) ?? [];
  if (!step) return;
  const isSnapshot = within.startsWith(SNAPSHOT_FOLDER);
  const folder = join(jobDir, step, isSnapshot ? SNAPSHOT_FOLDER : "artifacts");
  const marked = isSnapshot
    ? readManifest(
        snapshotSchema.loose().transform((snapshot) => ({ ...snapshot, masked: true })),
        folder,
      )
    : readManifest(z.array(manifestEntrySchema.loose()), folder)?.map((row) =>
        `${within}/`.startsWith(`${row.destination}/`) ? { ...row, masked: true } : row,
      );
  if (marked) writeJson(join(folder, "manifest.json"), marked, 2);
}

/** Why the work saved in a trial's folder cannot be graded in these ways, if it cannot. */
export function regradeObstacle(
  trialDir: string,
  gradings: readonly Pick<Grading, "step" | "mode">[],
  runArtifacts: readonly Artifact[],
): string | undefined {
  if (gradings.length === 0) return "verification is switched off";
  for (const { step, mode } of gradings) {
    const dir = stepFolder(trialDir, step);
    if (step.name !== null && !existsSync(dir)) return `the agent never got to the step ${step.name}`;
    if (mode === "separate") {
      const artifacts = savedArtifacts(dir, [...step.artifacts, ...runArtifacts]);
      if (typeof artifacts === "string") return artifacts;
      continue;
    }
    if (step.name !== null) return "a multi-step task can be regraded only by separate verifiers";
    const snapshot = savedSnapshot(dir);
    if (!snapshot) return "its verifier is shared, and it ran without --snapshot";
    const last = join(dir, SNAPSHOT_FOLDER, `${snapshot.n_archives - 1}.tar`);
    return snapshotFault(snapshot, mode) ?? (isPlain(last) ? undefined : `its snapshot ${LOST}`);
  }
  return undefined;
}

/** One step's record in a result. That of a single-step task is the result itself. */
export const stepRecord = (result: TrialResult, { name }: Pick<TaskStep, "name">) =>
  name === null ? result : result.step_results?.find(({ step_name }) => step_name === name);

/** The timeout or crash with which the agent ended a step, which stays on record however the work is graded. */
export function agentException(result: TrialResult, step: Pick<TaskStep, "name">) {
  const record = stepRecord(result, step);
  const [from, until] = [record?.agent_execution?.started_at, record?.verifier?.started_at];
  return [...result.earlier_exceptions, result.exception_info].find(
    (info) =>
      info &&
      from &&
      info.occurred_at >= from &&
      (!until || info.occurred_at <= until) &&
      !/^(Verifier|Reward|Sandbox|Image|Environment)/.test(info.exception_type),
  );
}
