import program from "standalone:./worker.ts";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Environment,
  type Finding,
  messageOf,
  type ProviderContext,
  type SandboxSpec,
  type StartRequest,
  TrialFailure,
} from "@harbor/plugin-sdk";
import { imagesThrough, type Worker, workerStarter } from "@harbor/plugin-sdk/remote";
import { clusterOf } from "./cluster.ts";
import type { SlurmOptions } from "./index.ts";
import { jobFlags, ONE_TASK, srunFlags } from "./request.ts";
import { watchedShell } from "./shells.ts";

const SIGNAL_SPREAD_MS = 2000;
const REMEDY = "Choose another partition, or ask for less with --override-cpus, --ek time_limit_min and the like.";

/** What srun says of a request that no wait could satisfy. */
const IMPOSSIBLE =
  /Invalid (partition|account|qos|generic resource|feature)|unrecognized option|can ?not be satisfied|configuration is not available|More processors requested|time limit is invalid|violates accounting|Memory required by task is not available/i;

export async function openEnvironment(
  options: SlurmOptions,
  context: ProviderContext,
): Promise<Environment & AsyncDisposable> {
  const cluster = clusterOf(context);
  const { allocation } = options;
  const jobId = allocation === "new" ? undefined : allocation === "auto" ? context.env.SLURM_JOB_ID : `${allocation}`;
  const trialRun = (flags = jobFlags(options)) => cluster.run("srun", ["--test-only", ...ONE_TASK, ...flags, "true"]);
  await (jobId ? cluster.run("squeue", [`--jobs=${jobId}`]) : trialRun());

  const isApptainer = options.sandbox === "apptainer";
  // Each node unpacks for itself where the cache is on a shared file system, and from these needs no registry.
  const sharedImages = isApptainer ? { singularity_image_cache_dir: join(context.cacheDir, "sif") } : {};
  const starterWith = (overrides: object) =>
    workerStarter(
      {
        program,
        inner: { name: options.sandbox, options: { ...sharedImages, ...options.sandbox_options, ...overrides } },
        cacheDir: context.cacheDir,
        sharesFiles: true,
        nodes: [process.execPath, "node"],
        silenceMs: 1000 * options.silence_sec,
      },
      context,
    );
  const startOnNode = starterWith(isApptainer ? { singularity_force_pull: false } : {});
  const workers = new Set<Worker>();

  // Images are made here, which costs no allocation, and where there is more often a network.
  const startHere = () =>
    starterWith({})(watchedShell("this machine", [], cluster.env), { signal: new AbortController().signal });
  let local = startHere();
  const { capabilities } = await local;
  /** It ends if the runner is suspended for long, or a login node's watchdog kills it. */
  function here() {
    local = local.then((worker) => (worker.isOpen() ? worker : startHere()), startHere);
    return local;
  }
  const images = imagesThrough(here);
  const withoutResources = (spec: SandboxSpec): SandboxSpec => ({ ...spec, resources: {} });

  async function allocate(request: StartRequest): Promise<Worker> {
    const shell = watchedShell("its Slurm node", ["srun", ...srunFlags(request, options, jobId)], cluster.env);
    const worker = await startOnNode(shell, request).catch((cause) => {
      if (request.signal.aborted || !IMPOSSIBLE.test(shell.complaints())) throw cause;
      const message = `Slurm cannot give ${request.spec.task.name} what it needs. ${shell.complaints()}`;
      throw new TrialFailure("SandboxStartFailedError", `${message} ${REMEDY}`, { blame: "outside", cause });
    });
    shell.hasStarted();
    return worker;
  }

  const verdicts = new Map<string, Promise<string[]>>();
  /** By default Slurm queues for ever a request that is too large for its partition. */
  function sizeRefusals(spec: SandboxSpec): Promise<string[]> {
    const flags = jobFlags(options, spec);
    const asked = flags.join(" ");
    const refusal = ({ message }: Error) =>
      IMPOSSIBLE.test(message) ? [`Slurm can never give it ${asked} (${message}). ${REMEDY}`] : [];
    const verdict = verdicts.get(asked) ?? trialRun(flags).then(() => [], refusal);
    verdicts.set(asked, verdict);
    return verdict;
  }

  async function queueFinding(): Promise<Finding> {
    if (jobId) return { subject: "Slurm", status: "ok", detail: `Sandboxes are steps of job ${jobId}.` };
    return trialRun().then(
      ({ stderr }) => ({ subject: "Slurm", status: "ok", detail: stderr.trim() }),
      (error) => ({ subject: "Slurm", status: "failed", detail: messageOf(error) }),
    );
  }

  return {
    ...images,
    capabilities: {
      ...capabilities,
      // The node has them, though this machine may not.
      gpus: isApptainer,
      // Whether Slurm also holds a job to its request is up to the cluster.
      resources: { cpus: ["request"], memoryMb: ["request"], storageMb: [] },
      remedies: {
        ...capabilities.remedies,
        gpus: "Use --ek sandbox=apptainer.",
        resources: "Slurm takes CPU and memory as a request.",
      },
    },
    refusals: async (spec) => [
      ...(jobId ? [] : await sizeRefusals(spec)),
      ...(await images.refusals({ ...withoutResources(spec), gpus: 0 })),
    ],
    async start(request) {
      const { spec } = request;
      const worker = await allocate(request);
      workers.add(worker);
      const release = () => worker.close().finally(() => workers.delete(worker));
      const image = spec.image.type === "dockerfile" ? { ...spec.image, rebuild: false } : spec.image;
      const sandbox = await worker
        .start({ ...request, spec: { ...withoutResources(spec), image } }, release)
        .catch((error) => release().then(() => Promise.reject(error)));
      for (const [name, { enforcement }] of Object.entries(spec.resources))
        Object.assign(sandbox.info.enforcement, { [name]: enforcement });
      async function diagnose(signal: AbortSignal) {
        const diagnosis = await sandbox.diagnose(signal);
        if (diagnosis.state !== "exited") return diagnosis;
        // Slurm signals a job's processes one by one, so the worker may briefly outlive the sandbox.
        return Promise.race([worker.ended, sleep(SIGNAL_SPREAD_MS, diagnosis, { signal })]);
      }
      return { ...sandbox, diagnose };
    },
    leftovers: async () => [...(await cluster.leftovers(jobId)), ...(await (await here()).leftovers())],
    cached: async () => (await here()).cached(),
    checkup: async (signal) => [
      await queueFinding(),
      ...(await (await here()).checkup(signal)).filter(({ subject }) => !subject.endsWith("GPUs")),
    ],
    async [Symbol.asyncDispose]() {
      await Promise.all([await local.catch(() => undefined), ...workers].map((worker) => worker?.close()));
    },
  };
}
