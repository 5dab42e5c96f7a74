// What is asked of Slurm for one sandbox.
import type { SandboxOwner, SandboxSpec, StartRequest } from "@harbor/plugin-sdk";
import type { SlurmOptions } from "./index.ts";

/** Harbor's worker shares the allocation with the sandbox. */
const WORKER_MEMORY_MB = 256;
const SPARE_MIN = 10;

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

export const queueFlags = ({ partition, account, qos }: SlurmOptions) => flags({ partition, account, qos });

/** `jobId` is an existing allocation's. */
export function srunFlags(
  { spec, owner, holdsAnother }: Pick<StartRequest, "spec" | "owner" | "holdsAnother">,
  options: SlurmOptions,
  jobId: string | undefined,
): string[] {
  const { cpus, memoryMb } = spec.resources;
  const [cpuCount, memory] = [cpus, memoryMb].map((wanted) => wanted?.enforcement !== "unenforced" && wanted?.amount);
  return [
    // Buffered, the output would be passed on only in whole lines.
    ...["--nodes=1", "--ntasks=1", "--unbuffered", "--mpi=none", "--export=ALL", "--chdir=/"],
    ...flags({
      "job-name": nameOf(owner),
      "cpus-per-task": Math.ceil(cpuCount || 1),
      mem: memory && `${Math.ceil(memory) + WORKER_MEMORY_MB}M`,
      gres: spec.gpus > 0 ? `gpu:${spec.gpus}` : jobId && "none",
    }),
    ...(jobId
      ? // A step that names no memory would take all of the job's, and a second sandbox must not wait for the first.
        [`--jobid=${jobId}`, "--exact", ...(memory ? [] : ["--mem=0"]), ...(holdsAnother ? ["--overlap"] : [])]
      : [...queueFlags(options), ...flags({ time: options.time_limit_min ?? minutesFor(spec) })]),
    ...options.srun_flags,
  ];
}
