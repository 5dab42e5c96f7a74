import program from "standalone:./worker.ts";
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
import { queueFlags, srunFlags } from "./request.ts";
import { watchedShell } from "./shells.ts";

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
  const trialRun = () => cluster.run("srun", ["--test-only", ...queueFlags(options), ...options.srun_flags, "true"]);
  await (jobId ? cluster.run("squeue", [`--jobs=${jobId}`]) : trialRun());

  const startWorker = workerStarter(
    {
      program,
      inner: { name: options.sandbox, options: options.sandbox_options },
      cacheDir: context.cacheDir,
      sharesFiles: true,
      nodes: [process.execPath, "node"],
      silenceMs: 1000 * options.silence_sec,
    },
    context,
  );
  const workers = new Set<Worker>();

  // Images are made here, which costs no allocation, and where there is more often a network.
  const here = await startWorker(watchedShell("this machine", [], cluster.env), {
    signal: new AbortController().signal,
  });
  const images = imagesThrough(async () => here);
  const withoutResources = (spec: SandboxSpec): SandboxSpec => ({ ...spec, resources: {} });

  async function allocate(request: StartRequest): Promise<Worker> {
    const shell = watchedShell("its Slurm node", ["srun", ...srunFlags(request, options, jobId)], cluster.env);
    const worker = await startWorker(shell, request).catch((cause) => {
      if (request.signal.aborted || !IMPOSSIBLE.test(shell.complaints())) throw cause;
      const message = `Slurm cannot give ${request.spec.task.name} what it needs. ${shell.complaints()}`;
      const remedy = "Choose another partition, or lower the request with --override-cpus and the like.";
      throw new TrialFailure("SandboxStartFailedError", `${message} ${remedy}`, { blame: "outside", cause });
    });
    shell.hasStarted();
    return worker;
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
      ...here.capabilities,
      // The node has them, though this machine may not.
      gpus: options.sandbox === "apptainer",
      // Whether Slurm also holds a job to its request is up to the cluster.
      resources: { cpus: ["request"], memoryMb: ["request"], storageMb: [] },
      remedies: {
        ...here.capabilities.remedies,
        gpus: "Use --ek sandbox=apptainer.",
        resources: "Slurm takes CPU and memory as a request.",
      },
    },
    refusals: (spec) => images.refusals({ ...withoutResources(spec), gpus: 0 }),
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
      return sandbox;
    },
    leftovers: async () => [...(await cluster.leftovers(jobId)), ...(await here.leftovers())],
    cached: here.cached,
    checkup: async (signal) => [await queueFinding(), ...(await here.checkup(signal))],
    async [Symbol.asyncDispose]() {
      await Promise.all([here, ...workers].map((worker) => worker.close()));
    },
  };
}
