// What is asked of Slurm for one sandbox.
import type { SandboxOwner, SandboxSpec, StartRequest } from "@harbor/plugin-sdk";
import type { SlurmOptions } from "./index.ts";

/** Harbor's worker shares the allocation with the sandbox. */
const WORKER_MEMORY_MB = 256;
const SPARE_MIN = 10;
export const ONE_TASK = ["--nodes=1", "--ntasks=1"];

/** Steps have no comment, so the owner is in the name. */
const nameOf = ({ jobId, runner }: SandboxOwner) => `harbor,${jobId},${encodeURIComponent(runner)}`;

export function ownerOf(name: string): SandboxOwner | undefined {
  const [, jobId, runner] = /^harbor,([^,]+),((?:[^,%]|%[0-7][\dA-F])+)$/.exec(name) ?? [];
  return jobId && runner ? { jobId, runner: decodeURIComponent(runner) } : undefined;
}

/** Undefined if the agent's time has no limit. */
function minutesFor({ task }: SandboxSpec): number | undefined {
  let seconds = task.definition.environment.build_timeout_sec;
  for (const { agent, verifier } of task.steps) seconds += (agent.timeout_sec ?? Infinity) + verifier.timeout_sec;
  return Number.isFinite(seconds) ? Math.ceil((2 * seconds) / 60) + SPARE_MIN : undefined;
}

const flags = (values: Record<string, string | number | undefined | false>) =>
  Object.entries(values).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));

function resourceFlags({ resources, gpus }: SandboxSpec) {
  const [cpus, memoryMb] = [resources.cpus, resources.memoryMb].map(
    (wanted) => wanted?.enforcement !== "unenforced" && wanted?.amount,
  );
  return flags({
    "cpus-per-task": Math.ceil(cpus || 1),
    mem: memoryMb && `${Math.ceil(memoryMb) + WORKER_MEMORY_MB}M`,
    gres: gpus > 0 && `gpu:${gpus}`,
  });
}

/** What to ask of the queue for a sandbox or, with no spec, for the least job. */
export function jobFlags(options: SlurmOptions, spec?: SandboxSpec): string[] {
  const { partition, account, qos, time_limit_min: time = spec ? minutesFor(spec) : SPARE_MIN } = options;
  return [...(spec ? resourceFlags(spec) : []), ...flags({ partition, account, qos, time }), ...options.srun_flags];
}

/** `jobId` is an existing allocation's. */
export function srunFlags(
  { spec, owner, holdsAnother }: Pick<StartRequest, "spec" | "owner" | "holdsAnother">,
  options: SlurmOptions,
  jobId: string | undefined,
): string[] {
  // Buffered, the output would be passed on only in whole lines.
  const always = ["--unbuffered", "--mpi=none", "--export=ALL", "--chdir=/", `--job-name=${nameOf(owner)}`];
  if (!jobId) return [...ONE_TASK, ...always, ...jobFlags(options, spec)];
  // Unless told otherwise, a step takes all of its job's memory and GPUs. Later flags win.
  const step = [`--jobid=${jobId}`, "--exact", "--mem=0", "--gres=none", ...(holdsAnother ? ["--overlap"] : [])];
  return [...ONE_TASK, ...always, ...step, ...resourceFlags(spec), ...options.srun_flags];
}
