import { setTimeout as sleep } from "node:timers/promises";
import {
  Deadline,
  type Image,
  lastBytes,
  messageOf,
  type Pack,
  type SandboxSpec,
  TrialFailure,
  untilAborted,
} from "@harbor/plugin-sdk";
import pLimit from "p-limit";
import { graceMs } from "../host.ts";
import { type Assignment, onePerPair } from "../plan/assignments.ts";
import type { GradingPlan } from "../plan/grading.ts";
import { type Pins, pinKey } from "../plan/lock.ts";
import type { Job } from "../plan/plan.ts";
import { timeoutsSec } from "../trial/phases.ts";

const CONCURRENT_BUILDS = 4;
const RETRY_WAITS_MS = [500, 2000];

export interface Supplied {
  spec: SandboxSpec;
  image: Image;
  packs: readonly Pack[];
}

/** Images and packs, each made once however many trials wait for it, and what the lock pins of them. */
export class Supplies {
  readonly #job: Job;
  readonly #cancel: AbortSignal;
  readonly #buildSlots = pLimit(CONCURRENT_BUILDS);
  readonly #images = new Map<string, Promise<Image>>();
  readonly #packs = new Map<object, Map<string, Promise<readonly Pack[]>>>();
  readonly #pins = new Map<string, Pins>();
  readonly #pinnedDigests = new Map<string, string>();

  constructor(job: Job, cancel: AbortSignal) {
    this.#job = job;
    this.#cancel = cancel;
    for (const trial of job.savedPins.size > 0 ? onePerPair(job.trials) : []) {
      const saved = job.savedPins.get(pinKey(trial));
      if (saved) this.pin(trial, saved);
    }
  }

  pinsOf = (assignment: Assignment) => this.#pins.get(pinKey(assignment));

  pin(assignment: Assignment, { image, packs, verifier_images }: Pins) {
    this.#pins.set(pinKey(assignment), { image, packs, verifier_images });
    const specs = [assignment.spec, ...assignment.steps.flatMap(({ grading }) => grading?.spec ?? [])];
    for (const [index, digest] of [image?.digest, ...(verifier_images ?? [])].entries()) {
      if (digest && specs[index]) this.#pinnedDigests.set(this.#imageKey(specs[index]), digest);
    }
  }

  /** All that a trial's sandbox needs. Its graders' is made now too, so that no agent works on a task that cannot be graded. */
  async forTrial(assignment: Assignment): Promise<Supplied & { agentPacks: readonly Pack[]; graders: Supplied[] }> {
    const { spec, steps, lineage } = assignment;
    const { agent } = assignment.contestant;
    const timeouts = timeoutsSec(this.#job.config, assignment);
    const image = await this.#image(spec, timeouts.environment_setup);
    const install = lineage?.action === "regrade" ? undefined : agent.packs?.bind(agent, image);
    const agentPacks = await this.#packsOf(agent, image.digest, timeouts.agent_setup, install);
    const graders = await Promise.all(
      steps.flatMap(({ grading }) => (grading ? this.forGrading(assignment, grading) : [])),
    );

    const needed = [...agentPacks, ...graders.flatMap((grader) => (grader.spec === spec ? grader.packs : []))];
    const packs = [...new Map(needed.map((pack) => [pack.path, pack])).values()];
    const verifierImages = graders.filter((grader) => grader.spec !== spec).map((grader) => grader.image.digest);
    this.pin(assignment, {
      image: { digest: image.digest, platform: image.platform },
      packs: Object.fromEntries(packs.map(({ name, digest }) => [name, digest])),
      ...(verifierImages.length > 0 && { verifier_images: verifierImages }),
    });
    return { spec, image, packs, agentPacks, graders };
  }

  /** What the sandbox that a step is graded in needs. */
  async forGrading(assignment: Assignment, { spec = assignment.spec, verifier, task }: GradingPlan): Promise<Supplied> {
    const timeouts = timeoutsSec(this.#job.config, assignment);
    const image = await this.#image(spec, timeouts.environment_setup);
    const install = verifier.packs?.bind(verifier, image, task);
    return {
      spec,
      image,
      packs: await this.#packsOf(verifier, `${task.digest} ${image.digest}`, timeouts.agent_setup, install),
    };
  }

  #image(spec: SandboxSpec, timeoutSec: number | null): Promise<Image> {
    const key = this.#imageKey(spec);
    const late = () => timedOut("EnvironmentStartTimeoutError", `The image was not ready within ${timeoutSec} s.`);
    return this.#once(this.#images, key, timeoutSec, late, async ({ signal, pause, whilePaused }) => {
      const { log } = this.#job.workshop.host;
      const pinnedDigest = this.#pinnedDigests.get(key);
      const output = lastBytes(16_000);
      const inBuildSlot = <T>(work: () => Promise<T>) => {
        const resume = pause();
        return this.#buildSlots(() => {
          resume();
          signal.throwIfAborted();
          log.info(`Preparing the image of ${spec.task.name}.`);
          return work();
        });
      };
      const preparing = this.#job.environment.instance.prepare({
        spec,
        pinnedDigest,
        inBuildSlot,
        whileQueued: whilePaused,
        output: output.add,
        signal,
      });
      const image = await preparing.finally(
        () => output.bytes().length > 0 && log.debug(`Image of ${spec.task.name}:\n${output.bytes()}`),
      );
      if (!pinnedDigest || image.digest === pinnedDigest) return image;

      const difference = `The image of ${spec.task.name} was ${pinnedDigest} and is now ${image.digest}.`;
      // A build cannot be repeated exactly, but its inputs are in the task's digest.
      if (image.origin === "prebuilt") {
        throw new TrialFailure("ImageChangedError", `${difference} Bring the old one back, or start a new job.`, {
          blame: "outside",
          stopsJob: true,
        });
      }
      log.warn(`${difference} Each trial's lock says which it ran on.`);
      return image;
    });
  }

  /** After a sandbox has failed to start: its image may have been cleaned away, so the next trial looks for it again. */
  async recheck(spec: SandboxSpec, image: Image): Promise<void> {
    const key = this.#imageKey(spec);
    const made = this.#images.get(key);
    // Another trial may have made it anew already.
    if ((await made?.catch(() => {})) !== image || this.#images.get(key) !== made) return;
    this.#images.delete(key);
    this.#pinnedDigests.set(key, image.digest);
  }

  /** `make` is undefined for an agent or a verifier that needs no packs. */
  async #packsOf(
    owner: object,
    key: string,
    timeoutSec: number | null,
    make?: (signal: AbortSignal) => Promise<readonly Pack[]>,
  ): Promise<readonly Pack[]> {
    if (!make) return [];
    const made = this.#packs.get(owner) ?? new Map<string, Promise<readonly Pack[]>>();
    this.#packs.set(owner, made);
    const late = () => timedOut("AgentSetupTimeoutError", `The agent was not installed within ${timeoutSec} s.`);
    return this.#once(made, key, timeoutSec, late, ({ signal }) => make(signal));
  }

  #imageKey = (spec: SandboxSpec) => this.#job.environment.instance.imageKey?.(spec) ?? spec.image.key;

  /** A lasting failure is remembered for the whole job. A passing one is retried, then forgotten. */
  #once<T>(
    cache: Map<string, Promise<T>>,
    key: string,
    timeoutSec: number | null,
    late: () => Error,
    make: (deadline: Deadline) => Promise<T>,
  ): Promise<T> {
    const { host } = this.#job.workshop;
    const attempt = async (): Promise<T> => {
      using deadline = Deadline.inSeconds(timeoutSec, late, this.#cancel);
      for (let tries = 0; ; tries++) {
        try {
          return await untilAborted(make(deadline), deadline.signal, graceMs(host));
        } catch (thrown) {
          const error = deadline.signal.aborted ? deadline.signal.reason : thrown;
          const transient = TrialFailure.is(error) && error.transient;
          const waitMs = transient && !deadline.signal.aborted ? RETRY_WAITS_MS[tries] : undefined;
          if (waitMs === undefined && (transient || !TrialFailure.is(error))) cache.delete(key);
          if (waitMs === undefined) throw error;
          host.log.debug(`Trying again in ${waitMs} ms: ${messageOf(error)}`);
          await sleep(waitMs, undefined, { signal: this.#cancel });
        }
      }
    };
    const made = cache.get(key) ?? Promise.resolve().then(attempt);
    cache.set(key, made);
    return made;
  }
}

const timedOut = (type: string, message: string) =>
  new TrialFailure(type, message, { blame: "outside", transient: true });
