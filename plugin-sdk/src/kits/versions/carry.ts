// Which earlier trial each planned one rests on, and whether it is reused, regraded or run again.

import {
  type Artifact,
  atMost,
  type Grading,
  HarborError,
  type Lineage,
  type Logger,
  memoised,
  type PlannedTrial,
  type Plugin,
  plural,
  type TrialLock,
} from "../../index.ts";
import { BUMPS, type Bump, isSmaller } from "./bump.ts";
import { compareTasks, describeChange, earlierSelf, refuseSmallBumps, type TaskChange } from "./compare.ts";
import { FINGERPRINT_FORMAT, fingerprintOf } from "./fingerprint.ts";
import { agentKey, differingInputs, type Inputs, inputsOf } from "./inputs.ts";
import { isLoss, regradeObstacle, savedSnapshot } from "./saved-work.ts";
import { MASKED } from "./snapshot.ts";
import type { SourceTrial } from "./source-trials.ts";

export interface CarryRequest<Trial extends PlannedTrial> {
  /** Attempts at one task by one agent entry are the same object. */
  trials: readonly Trial[];
  sources: readonly SourceTrial[];
  lockOf(trial: Trial): TrialLock;
  gradingsOf(trial: Trial): readonly Pick<Grading, "step" | "mode">[];
  runArtifacts: readonly Artifact[];
  /** A local file's version is its digest. */
  plugins: readonly { name: string; version: string; plugin: Plugin }[];
  log: Logger;
}

export type Carried<Trial> = Trial & { lineage: Lineage };

/** Not a spread, which would give each copy a shape of its own in V8, and so double a large job's memory. */
export const carrying = <Trial extends PlannedTrial, Given>(trial: Trial, lineage: Given) =>
  Object.assign({}, trial, { lineage });

const AFFECTS_ONLY_GRADING = /^(verifier|artifacts)/;
const MAX_NAMED = 5;

/** The first few items, and a count of the others. */
export const listed = (items: readonly string[], separator = ", ") => atMost(MAX_NAMED, items).join(separator);

/** Finds each planned trial's earlier ones, and says how they differ from it. */
function matcher<Trial extends PlannedTrial>({ trials, sources, lockOf, plugins }: CarryRequest<Trial>) {
  const byTask = new Map<string, SourceTrial[]>();
  for (const source of sources) byTask.get(source.task_name)?.push(source) ?? byTask.set(source.task_name, [source]);
  const datasets = memoised((_name: string) => new Set<string | null>());
  for (const { task, taskEntry } of trials) datasets(task.name).add(taskEntry.source);
  const examples = new Map(trials.map((trial) => [trial.agent, trial]));
  const keyOf = memoised(agentKey);

  const differences = memoised((agent: PlannedTrial["agent"]) => {
    const now: Inputs = inputsOf(lockOf(examples.get(agent) as Trial));
    return memoised((settings: SourceTrial["settings"]) => {
      // A released plugin's version does not matter, but a local file that was edited is another agent or verifier.
      const edited = plugins.flatMap(({ name, version, plugin }) => {
        const old = (settings.plugins as Record<string, string> | undefined)?.[name];
        if (!old?.startsWith("sha256:") || old === version) return [];
        if (plugin.agents ?? plugin.models ?? plugin.environments) return [`the plugin ${name}`];
        return plugin.verifiers ? [`verifier ${name}`] : [];
      });
      const fields = [...differingInputs(inputsOf(settings), now, settings.group === undefined), ...edited];
      return {
        ofAgent: fields.filter((field) => !AFFECTS_ONLY_GRADING.test(field)),
        ofGrading: fields.filter((field) => AFFECTS_ONLY_GRADING.test(field)),
      };
    });
  });

  return {
    differences: (trial: Trial, source: SourceTrial) => differences(trial.agent)(source.settings),
    sameEntry: (trial: Trial, source: SourceTrial) => keyOf(trial.agent) === keyOf(source.settings.agent),
    /** A dataset is often renamed between versions, so its name counts only where two tasks share theirs. */
    namesakes: ({ task, taskEntry }: Trial) =>
      (earlierSelf(byTask, task.name) ?? []).filter(
        ({ source }) => datasets(task.name).size === 1 || source === taskEntry.source,
      ),
  };
}

interface Verdict {
  bump: Bump;
  reason: string;
  /** Whether the agent was given something else than it would be now, or may have been. */
  unseen?: boolean;
  change?: TaskChange;
}

/** What the task's change alone asks for. */
function judgeTask({ task }: PlannedTrial, source: SourceTrial): Verdict {
  if (source.task.digest === task.digest) return { bump: "none", reason: "unchanged" };
  const old = source.task.fingerprint;
  if (old?.format_version !== FINGERPRINT_FORMAT)
    return { bump: "major", reason: "the task changed, and the earlier lock has no hashes to tell how", unseen: true };

  const now = fingerprintOf(task);
  const plain = compareTasks(old, now);
  const keptChanges = () => (source.settings.verifier as { keep_changes?: boolean })?.keep_changes;
  const snapshot = plain.changed.includes("verifier") && Boolean(keptChanges() || savedSnapshot(source.dir));
  const change = snapshot ? compareTasks(old, now, { snapshot }) : plain;
  if (change.changed.includes("agent")) return { bump: "major", reason: describeChange(change), unseen: true, change };
  if (source.settings.uses_solution && old.hashes.solution !== now.hashes.solution)
    return { bump: "major", reason: "the solution changed", unseen: true, change };
  // An author who claims more than the hashes show may know of a change outside the task, such as to an image's tag.
  if (plain.labelled && isSmaller(plain.needs, plain.labelled))
    return { bump: plain.labelled, reason: `it is labelled as a ${plain.labelled} change`, change };
  const shared = change.needs === "major" ? ", is shared, and has no snapshot to grade" : "";
  return { bump: change.needs, reason: describeChange(change) + shared, change };
}

function lineageOf(action: Lineage["action"], reason: string, source: SourceTrial): Lineage {
  const { dir, id, firstId, task, agentUsd, verifierUsd } = source;
  const judges = action === "reuse" ? verifierUsd : 0;
  const known = action !== "rerun" && (agentUsd !== undefined || judges > 0);
  return {
    action,
    reason,
    source: { path: dir, trial_id: id, first_trial_id: firstId, task },
    ...(known && { saved_usd: (agentUsd ?? 0) + judges }),
  };
}

/** No verifier could have graded these, so a new one changes nothing. */
const forfeitStands = ({ outcome, gradable }: SourceTrial) => outcome === "forfeit" && !gradable;
const FORFEIT_STANDS = "the agent forfeited before grading";

/** Gives each planned trial the cheapest action that leaves its result as a full rerun's would be. */
export function planDiff<Trial extends PlannedTrial>(request: CarryRequest<Trial>): Carried<Trial>[] {
  const { namesakes, differences, sameEntry } = matcher(request);
  const changes = new Set<TaskChange>();
  const used = new Set<string>();

  function judge(trial: Trial, source: SourceTrial): Verdict & { source: SourceTrial } {
    const verdict = judgeTask(trial, source);
    if (verdict.change?.too_small) changes.add(verdict.change);
    const atLeast = (bump: Bump, reason: string) => ({
      ...(isSmaller(verdict.bump, bump) ? { bump, reason } : verdict),
      source,
    });
    if (source.mismatch) return atLeast("major", `it was regraded although ${source.mismatch}`);
    if (source.outcome === "void") return atLeast(source.gradable ? "minor" : "major", "the earlier trial was void");
    const { ofGrading } = differences(trial, source);
    return atLeast(ofGrading.length > 0 ? "minor" : "none", `${listed(ofGrading)} changed`);
  }

  // Ordered by how the task changed and never by how a trial went, so that taking fewer attempts favours none.
  const candidates = memoised((trial: Trial) =>
    namesakes(trial)
      .filter((source) => differences(trial, source).ofAgent.length === 0)
      .map((source) => judge(trial, source))
      .sort((a, b) => BUMPS.indexOf(a.bump) - BUMPS.indexOf(b.bump)),
  );

  function whyNone(trial: Trial): string {
    if (candidates(trial).length > 0) return "it is a further attempt";
    const all = namesakes(trial);
    const [nearest] = [...all.filter((source) => sameEntry(trial, source)), ...all];
    return nearest ? `${listed(differences(trial, nearest).ofAgent)} changed` : "the task is new";
  }

  function decide(trial: Trial): Lineage {
    const chosen = candidates(trial).find(({ source }) => !used.has(source.firstId));
    if (!chosen) return { action: "rerun", reason: whyNone(trial) };
    const { source, bump, reason } = chosen;
    used.add(source.firstId);
    if (bump !== "minor") return lineageOf(bump === "major" ? "rerun" : "reuse", reason, source);
    if (forfeitStands(source)) return lineageOf("reuse", FORFEIT_STANDS, source);
    const obstacle = regradeObstacle(source.dir, request.gradingsOf(trial), request.runArtifacts);
    if (!obstacle) return lineageOf("regrade", reason, source);
    // Without snapshots passes are run again too. Saved work that is of no use is particular to this trial's agent.
    const singledOut =
      source.outcome === "forfeit" && (obstacle.endsWith(MASKED) || savedSnapshot(source.dir) !== undefined);
    return {
      ...lineageOf("rerun", `${reason}, but ${obstacle}`, source),
      ...(singledOut && { second_try: true }),
      ...(isLoss(obstacle) && { files_lost: true }),
    };
  }

  const carried = request.trials.map((trial) => carrying(trial, decide(trial)));
  refuseSmallBumps([...changes]);
  return carried;
}

/** One new trial for each earlier one of the planned tasks. No agent runs, so what cannot be regraded is refused. */
export function planRegrade<Trial extends PlannedTrial>(request: CarryRequest<Trial>): Carried<Trial>[] {
  const { namesakes, differences, sameEntry } = matcher(request);
  const [refusals, unseen, used] = [new Set<string>(), new Set<string>(), new Set<string>()];

  function decide(trial: Trial, source: SourceTrial): Lineage {
    const verdict = judgeTask(trial, source);
    // Where the grading happens is the user's to choose.
    const settings = differences(trial, source).ofAgent.filter(
      (field) => "verifier" in source.settings && !/^environment\.(type|import_path|kwargs)/.test(field),
    );
    const mismatch =
      source.mismatch ?? (verdict.unseen ? verdict.reason : settings.length > 0 && `${listed(settings)} changed`);
    if (mismatch) unseen.add(`${trial.task.name} (${mismatch})`);
    const marked = (lineage: Lineage) => (mismatch ? { ...lineage, mismatch } : lineage);
    if (!source.gradable)
      return marked(lineageOf("reuse", forfeitStands(source) ? FORFEIT_STANDS : "there is no work to grade", source));
    const obstacle = regradeObstacle(source.dir, request.gradingsOf(trial), request.runArtifacts);
    if (obstacle) refusals.add(`${trial.task.name}: ${obstacle}.`);
    return marked(lineageOf("regrade", "a regrade was asked for", source));
  }

  const carried = [...new Set(request.trials)].flatMap((trial) =>
    namesakes(trial)
      .filter((source) => sameEntry(trial, source) && !used.has(source.firstId) && used.add(source.firstId))
      .map((source) => carrying(trial, decide(trial, source))),
  );
  if (refusals.size > 0) {
    throw new HarborError("REGRADE_IMPOSSIBLE", `Nothing was regraded.\n  ${listed([...refusals], "\n  ")}`, {
      hint: "Leave those tasks out, or use `harbor run --diff`, which runs the agent again where it must.",
    });
  }
  const others = [...new Set(request.sources.filter(({ firstId }) => !used.has(firstId)).map((old) => old.task_name))];
  if (carried.length === 0) {
    throw new HarborError("REGRADE_IMPOSSIBLE", "No earlier trial is of any of these tasks.", {
      hint: `A task must keep its name. The earlier ones are: ${listed(others) || "none"}.`,
    });
  }
  if (others.length > 0)
    request.log.warn(`Left out ${plural(others.length, "task")} with no new version: ${listed(others)}.`);
  if (unseen.size > 0) {
    request.log.warn(
      `A new run might not give the same work for ${listed([...unseen])}. Diffs and leaderboards will not take these results.`,
    );
  }
  return carried;
}
