import { isTable } from "@harbor/plugin-sdk";
import { mapValues, readJobLock, withoutSecrets } from "@harbor/plugin-sdk/files";
import { readTrialLock } from "@harbor/plugin-sdk/jobs";
import { differingInputs, type Inputs, inputsOf } from "@harbor/plugin-sdk/versions";
import type { Match } from "./pairing.ts";
import type { Side } from "./sides.ts";

export interface LockDifference {
  field: string;
  /** Null where a side leaves it unset. */
  a: string | null;
  b: string | null;
  /** For what varies by task: on how many it differs. `a` and `b` are then those of the first. */
  n_tasks?: number;
}

export interface Settings {
  /** From the trial's config, which every release writes in full. */
  configured: Inputs;
  /** What only some locks record. A side that lacks one of these does not thereby differ. */
  recorded: Map<string, Inputs>;
}

export function settingsOf({ sample, jobDir }: Side): Settings {
  const { trial_name: _, trials_dir: _dir, job_id: _id, ...config } = sample.config;
  const [lock, jobLock] = [readTrialLock(sample.dir), readJobLock(jobDir, { headOnly: true })];
  const parts = {
    agent_version: sample.agent_info.version,
    model_digest: lock?.model_digest,
    trajectory_digest: lock?.trajectory_digest,
    skills: lock?.skills,
    extra_docker_compose: lock?.extra_docker_compose,
    // The config has only the path of a file, which may have been edited in between.
    extra_instruction_digests: Array.isArray(lock?.extra_instructions)
      ? lock.extra_instructions.map((each) => each?.digest)
      : undefined,
    pack_digests: lock?.packs,
    harbor: jobLock?.harbor,
    plugin_versions: jobLock?.plugins,
    // Upstream writes its lists of exceptions in no fixed order.
    retry: isTable(jobLock?.retry)
      ? mapValues(jobLock.retry, (value) => (Array.isArray(value) ? value.toSorted().join(" ") : value))
      : undefined,
  };
  const known = Object.entries(parts).filter(([, value]) => value !== undefined);
  return {
    configured: inputsOf(withoutSecrets(config)),
    recorded: new Map(known.map(([name, value]) => [name, inputsOf({ [name]: value })])),
  };
}

const unquoted = (value: string | undefined): string | null =>
  value?.startsWith('"') ? JSON.parse(value) : (value ?? null);

const differences = (a: Inputs, b: Inputs): LockDifference[] =>
  differingInputs(a, b, false).map((field) => ({ field, a: unquoted(a.get(field)), b: unquoted(b.get(field)) }));

/** Everything but the tasks themselves that differs between two sides' inputs. */
export function lockDifferences(a: Settings, b: Settings, matches: readonly Match[]): LockDifference[] {
  const recorded = [...a.recorded].flatMap(([name, inputs]) => {
    const found = differences(inputs, b.recorded.get(name) ?? inputs);
    // Each agent brings its own plugin and packs, which says nothing new.
    return /^(pack_digests|plugin_versions)$/.test(name) ? found.filter((each) => each.a && each.b) : found;
  });
  const byTask = (field: string, key: "image" | "verifierMode") => {
    const differing = matches.filter((match) => match.a[key] && match.b[key] && match.a[key] !== match.b[key]);
    const [first] = differing;
    return first ? [{ field, a: first.a[key] ?? null, b: first.b[key] ?? null, n_tasks: differing.length }] : [];
  };
  return [
    ...differences(a.configured, b.configured),
    ...recorded,
    ...byTask("image.digest", "image"),
    ...byTask("verifier.environment_mode", "verifierMode"),
  ];
}
