import {
  agentEntrySchema,
  type Grading,
  hasTaskFile,
  type JobConfig,
  type Model,
  memoised,
  type NetworkPolicy,
  PROTOCOLS,
  type SandboxSpec,
  type Task,
  type TaskStep,
  type Verifier,
} from "@harbor/plugin-sdk";
import { distribution } from "../host.ts";
import { createModel } from "./models.ts";
import { COMPOSE_FILE, type ImageDefinition } from "./sandbox-spec.ts";
import type { Workshop } from "./workshop.ts";

/** How one step is graded in this run. */
export interface GradingPlan extends Grading {
  verifier: Verifier;
  network: NetworkPolicy;
  env: Record<string, string>;
  models: ReadonlyMap<string, Model>;
  /** A separate verifier's sandbox. */
  spec: SandboxSpec | undefined;
}

/** The image of a separate verifier that brings its own tests: the step's before the task's, and a name before a folder. */
export function bundledImage(task: Task, step: TaskStep): ImageDefinition | undefined {
  const own = task.definition.steps.find(({ name }) => name === step.name)?.verifier;
  const levels = [
    ...(own ? [{ verifier: own, folder: `steps/${step.name}/tests` }] : []),
    { verifier: task.definition.verifier, folder: "tests" },
  ];
  for (const { verifier, folder } of levels) {
    const reference = verifier.environment?.docker_image ?? null;
    if (reference || ["Dockerfile", COMPOSE_FILE].some((file) => hasTaskFile(task, `${folder}/${file}`)))
      return { reference, folder };
  }
  return undefined;
}

/** The job's verifiers and judges, each created when the first task needs it. */
export function graders(workshop: Workshop, { verifier: entry }: JobConfig) {
  const chosen = entry.import_path ?? entry.type;
  const runEnv = workshop.resolve(entry.env, "verifier.env");
  const verifierNamed = memoised(async (name: string) => {
    const kwargs =
      name === (chosen ?? distribution.defaults.verifier) ? workshop.resolve(entry.kwargs, "verifier.kwargs") : {};
    return (await workshop.registry.create("verifier", name, kwargs, {})).instance;
  });
  return {
    runEnv,
    verifierOf: (step: TaskStep) => verifierNamed(chosen ?? step.verifier.type ?? distribution.defaults.verifier),
    // Never the task's variables: a task that chose the endpoint would be sent the user's key.
    judge: memoised((modelName: string) =>
      createModel(workshop, {
        modelName,
        entry: agentEntrySchema.parse({ model_name: modelName }),
        agentEnv: runEnv,
        protocols: PROTOCOLS,
      }),
    ),
  };
}
