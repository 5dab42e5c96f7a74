import { currentRunner, hasTaskFile, type Image, type Pack, type SandboxSpec, taskUpload } from "@harbor/plugin-sdk";
import type { GradingPlan } from "../plan/grading.ts";
import { awaitHealthy } from "./healthcheck.ts";
import { sandboxRecord } from "./result.ts";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const MAX_REFUSALS_LISTED = 200;

export interface Supplied {
  spec: SandboxSpec;
  image: Image;
  packs: readonly Pack[];
}

/** The image and packs of the sandbox that a step is graded in. */
export async function gradingSupplies(
  { supplies, timeouts, assignment }: Trial,
  { spec = assignment.spec, verifier, task }: GradingPlan,
): Promise<Supplied> {
  const image = await supplies.image(spec, timeouts.environment_setup);
  return {
    spec,
    image,
    packs: await supplies.packs(
      verifier,
      `${task.digest} ${image.digest}`,
      timeouts.agent_setup,
      verifier.packs?.bind(verifier, image, task),
    ),
  };
}

export async function openSandbox(
  trial: Trial,
  { spec, image, packs }: Supplied,
  signal: AbortSignal,
  withStartingFiles = true,
): Promise<TrialSandbox> {
  const { job, result, log } = trial;
  function onRefusal(destination: string) {
    const name = job.workshop.mask.text(destination).slice(0, 300);
    const refusals = result.network_refusals;
    const before = Object.hasOwn(refusals, name) ? (refusals[name] ?? 0) : 0;
    if (before === 0 && Object.keys(refusals).length >= MAX_REFUSALS_LISTED) return;
    if (before === 0) log.info(`The network policy refused ${name}.`);
    refusals[name] = before + 1;
  }
  const owner = { jobId: job.id, runner: currentRunner() };
  const whileQueued = <T>(wait: () => Promise<T>) => {
    const resume = trial.pauseClock();
    return wait().finally(resume);
  };
  const started = await job.environment.instance
    .start({ spec, image, packs, owner, onRefusal, whileQueued, signal })
    .catch((error) => {
      if (!signal.aborted) void trial.supplies.recheck(spec, image);
      throw error;
    });
  const sandbox = trial.adopt(started, spec.network, packs);

  // With a prebuilt image and nothing to build, the task's `environment/` is its starting files.
  const nothingToBuild =
    spec.image.type === "prebuilt" && !spec.compose && !hasTaskFile(spec.task, "environment/Dockerfile");
  const files =
    withStartingFiles && nothingToBuild ? taskUpload(spec.task, "environment", sandbox.raw.info.workdir) : [];
  if (files.length > 0) await sandbox.raw.upload(files, signal);
  return sandbox;
}

export async function startSandbox(trial: Trial): Promise<TrialSandbox> {
  const { job, supplies, timeouts, assignment } = trial;
  const { task, spec, contestant, steps } = assignment;
  await job.workshop.hooks.onEnvironmentStart.promise(trial.event);

  const sandbox = await trial.phase("environment_setup", async ({ signal, pause }) => {
    // These are shared with other trials, and have deadlines of their own. A grader's are made now too, so that no
    // agent works on a task that cannot be graded.
    const resume = pause();
    const image = await supplies.image(spec, timeouts.environment_setup);
    const { agent } = contestant;
    const install = assignment.lineage?.action === "regrade" ? undefined : agent.packs?.bind(agent, image);
    trial.agentPacks = await supplies.packs(agent, image.digest, timeouts.agent_setup, install);
    const graders = await Promise.all(
      steps.flatMap(({ grading }) => (grading ? [gradingSupplies(trial, grading)] : [])),
    );
    resume();

    const needed = [...trial.agentPacks, ...graders.flatMap((grader) => (grader.spec === spec ? grader.packs : []))];
    const packs = [...new Map(needed.map((pack) => [pack.path, pack])).values()];
    const opened = await openSandbox(trial, { spec, image, packs }, signal);
    const record = sandboxRecord(job, assignment, image, packs, opened.raw.info);
    trial.result.sandbox = record;
    const verifierImages = graders.filter((grader) => grader.spec !== spec).map((grader) => grader.image.digest);
    trial.pin({
      image: { digest: image.digest, platform: image.platform },
      packs: record.packs,
      ...(verifierImages.length > 0 && { verifier_images: verifierImages }),
    });
    return opened;
  });

  const { healthcheck } = task.definition.environment;
  if (healthcheck) await awaitHealthy(sandbox.access(trial.cancel).access, healthcheck, trial.cancel);
  return sandbox;
}
