import { join } from "node:path";
import type { TrajectoryStep } from "@harbor/plugin-sdk";
import { readTrajectories, stepFolders, type TrialTrajectory } from "@harbor/plugin-sdk/results";
import { stampOf } from "../disk/files.ts";
import type { OpenTrial } from "./trial.ts";

const MAX_KEPT = 4;

export interface ThreadStep {
  step: TrajectoryStep;
  document: TrialTrajectory;
  /** The threads that its document embeds or refers to. */
  children: { thread: number; document: TrialTrajectory }[];
  /** Whether it opens a continuation. */
  continues: boolean;
}

/** One conversation: a trajectory, followed by its continuations. */
export interface Thread {
  document: TrialTrajectory;
  parent: number | null;
  steps: ThreadStep[];
}

function threadsOf(documents: readonly TrialTrajectory[]): Thread[] {
  const threads: Thread[] = [];
  const placed: { thread: number; children: ThreadStep["children"] }[] = [];
  for (const document of documents) {
    const parent = document.parent === null ? undefined : placed[document.parent];
    const continued = document.continues ? parent?.thread : undefined;
    const thread = continued ?? threads.push({ document, parent: parent?.thread ?? null, steps: [] }) - 1;
    if (continued === undefined) parent?.children.push({ thread, document });
    const children: ThreadStep["children"] = [];
    placed.push({ thread, children });
    for (const [index, step] of document.trajectory.steps.entries())
      threads[thread]?.steps.push({ step, document, children, continues: continued !== undefined && index === 0 });
  }
  return threads;
}

async function read(trial: OpenTrial) {
  const { trajectories, problems } = await readTrajectories(trial);
  return { trajectories, threads: threadsOf(trajectories), problems };
}

/** Keeps the last few trials' conversations, since scrolling asks for many pages of one. */
export function threadReader() {
  const kept = new Map<string, { stamp: string; value: ReturnType<typeof read> }>();
  return (trial: OpenTrial) => {
    // A folder's stamp changes as continuations and sub-agents' files appear in it.
    const paths = stepFolders(trial).flatMap(({ folder }) => [`${folder}/agent`, `${folder}/agent/trajectory.json`]);
    const stamp = ["result.json", ...paths].map((path) => stampOf(join(trial.dir, path))).join();
    const last = kept.get(trial.dir);
    const value = last?.stamp === stamp ? last.value : read(trial);
    kept.delete(trial.dir);
    kept.set(trial.dir, { stamp, value });
    for (const dir of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(dir);
    return value;
  };
}
