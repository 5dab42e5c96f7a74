import { basename } from "node:path";
import {
  asLines,
  atMost,
  type Environment,
  HarborError,
  type JobConfig,
  type NetworkPolicy,
  type PlannedTrial,
  type SandboxSpec,
  type Task,
  type TaskStep,
  userPath,
} from "@harbor/plugin-sdk";
import type { FoundTask } from "@harbor/plugin-sdk/files";
import { groupName } from "@harbor/plugin-sdk/jobs";
import { type AgentContext, agentContext, withHeadersResolved } from "./agent-context.ts";
import type { Contestant } from "./agents.ts";
import { bundledImage, type GradingPlan, graders } from "./grading.ts";
import { without } from "./models.ts";
import { policyOf, samePolicy } from "./network.ts";
import { type SandboxRequest, sandboxSpec } from "./sandbox-spec.ts";
import { taskVariables } from "./task-variables.ts";
import type { Workshop } from "./workshop.ts";

export interface StepPlan {
  step: TaskStep;
  agentNetwork: NetworkPolicy;
  /** Undefined when verification is off. */
  grading: GradingPlan | undefined;
}

/** One agent entry paired with one task. Its attempts all share it. */
export interface Assignment extends PlannedTrial {
  contestant: Contestant;
  spec: SandboxSpec;
  steps: StepPlan[];
  context: AgentContext;
  solutionEnv: Record<string, string>;
}

/** One trial for each pair. Those of a diff or a regrade are copies, which share their spec. */
export function onePerPair(trials: readonly Assignment[]): Iterable<Assignment> {
  const pairs = new Map<SandboxSpec, Assignment>();
  for (const trial of trials) pairs.set(trial.spec, trial);
  return pairs.values();
}

const MAX_TASKS_NAMED = 3;
const MAX_SHOWN = 20;

export type Assigner = ReturnType<typeof assigner>;

/** Makes what pairs tasks with every agent. A series calls that for each task, with the same verifiers and judges. */
export function assigner(workshop: Workshop, config: JobConfig, contestants: Contestant[], environment: Environment) {
  const runEnv = workshop.resolve(config.environment.env, "environment.env");
  const run = { workshop, config, contestants, environment, runEnv, graders: graders(workshop, config) };
  return (tasks: readonly FoundTask[]) => assign(run, tasks);
}

interface Run {
  workshop: Workshop;
  config: JobConfig;
  contestants: Contestant[];
  environment: Environment;
  runEnv: Record<string, string>;
  graders: ReturnType<typeof graders>;
}

/** Throws each reason for which any pair cannot run. */
async function assign(
  { workshop, config, contestants, environment, runEnv, graders }: Run,
  tasks: readonly FoundTask[],
) {
  const { host } = workshop;
  const { runEnv: runVerifierEnv, verifierOf, judge } = graders;
  const variables = taskVariables(workshop, runEnv);
  const refused = new Map<string, Set<string>>();
  const modelsInUse = new Set(contestants.map(({ model }) => model));
  const overlays = config.environment.extra_docker_compose.map((path) => userPath(host, path));
  const mounts = config.environment.mounts?.map((mount) =>
    mount.type === "bind" ? { ...mount, source: userPath(host, mount.source) } : mount,
  );

  function refuse(task: Task, reasons: readonly string[] = []) {
    for (const reason of reasons)
      refused.set(reason, (refused.get(reason) ?? new Set<string>()).add(basename(task.dir)));
  }

  async function checkedSpec(request: Omit<SandboxRequest, "env">): Promise<SandboxSpec> {
    const env = variables.resolve(request.task, request.settings.env, runEnv);
    const { spec, refusals } = sandboxSpec({ ...request, env }, config.environment, environment.capabilities);
    refuse(request.task, refusals.length > 0 ? refusals : await environment.refusals?.(spec));
    return spec;
  }

  async function planGrading(task: Task, step: TaskStep, baseline: NetworkPolicy): Promise<GradingPlan> {
    const { environment_mode, user } = step.verifier;
    const mode = (environment_mode === "shared" && config.verifier.mode) || environment_mode;
    const image = mode === "separate" ? bundledImage(task, step) : undefined;
    const grading = { task, step, mode, testsBundled: image !== undefined, hasUsers: environment.capabilities.users };
    const verifier = await verifierOf(step);
    const reasons = await verifier.refusals?.(grading);
    refuse(task, reasons);
    const names = reasons?.length ? [] : ((await verifier.models?.(grading)) ?? []);
    const models = new Map(await Promise.all(names.map(async (name) => [name, await judge(name)] as const)));
    for (const model of models.values()) modelsInUse.add(model);
    const hostOnly = [...models.values()].flatMap((model) => model.hostOnlyVariables);
    const env = variables.resolve(task, without(step.verifier.env, hostOnly), without(runVerifierEnv, hostOnly));

    const own = mode === "separate" ? step.verifier.environment : null;
    const network = policyOf(
      step.verifier,
      own ? policyOf(own, undefined, config.environment.extra_allowed_hosts) : baseline,
      config.verifier.extra_allowed_hosts,
    );
    const settings = own ?? task.definition.environment;
    const declared = (step.verifier.network_mode ?? settings.network_mode) !== null;
    const spec =
      mode === "separate"
        ? await checkedSpec({
            task,
            settings,
            image: image ?? agentImage(task),
            network: { ...network, declared },
            users: [user],
            overlays: [],
          })
        : undefined;
    return { ...grading, verifier, network, env, models, spec };
  }

  async function pair(
    { task, taskEntry }: FoundTask,
    contestant: Contestant,
    baseline: NetworkPolicy,
    gradings: GradingPlan[],
  ): Promise<Assignment> {
    const { agent, entry, label } = contestant;
    const settings = task.definition.environment;
    const agentHosts = [...entry.extra_allowed_hosts, ...(agent.allowedHosts ?? [])];
    const steps = task.steps.map((step, index) => ({
      step,
      agentNetwork: policyOf(step.agent, baseline, agentHosts),
      grading: gradings[index],
    }));
    const inPlace = gradings.filter(({ spec }) => !spec);
    const later = [...steps.map(({ agentNetwork }) => agentNetwork), ...inPlace.map(({ network }) => network)].filter(
      (policy) => !samePolicy(policy, baseline),
    );
    const spec = await checkedSpec({
      task,
      settings,
      image: agentImage(task),
      network: { ...baseline, declared: settings.network_mode !== null, later },
      users: [...task.steps.map((step) => step.agent.user), ...inPlace.map(({ step }) => step.verifier.user)],
      overlays,
      mounts,
      snapshots: gradings.some(({ mode }) => mode === "snapshot"),
    });

    const services = [
      ...config.artifacts,
      ...task.steps.flatMap((step) => [...step.artifacts, ...step.verifier.collect]),
    ].map(({ service }) => service ?? "main");
    if (!spec.compose && services.some((service) => service !== "main"))
      refuse(task, ["It collects from a sidecar service, but has no environment/docker-compose.yaml."]);
    const taskServers = () =>
      settings.mcp_servers.map((server) => withHeadersResolved(server, (table) => variables.resolve(task, table)));
    const { context, refusals } = agentContext(task, contestant, taskServers);
    refuse(task, [...refusals, ...(agent.refusals?.(task) ?? [])]);
    const solutionEnv = agent.capabilities?.usesSolution ? variables.resolve(task, task.definition.solution.env) : {};
    return {
      task,
      taskEntry,
      agent: entry,
      group: groupName(label, taskEntry.source),
      contestant,
      spec,
      steps,
      context,
      solutionEnv,
    };
  }

  const warnings = tasks.flatMap(({ task }) => task.warnings);
  for (const warning of warnings.slice(0, MAX_SHOWN)) host.log.warn(warning);
  if (warnings.length > MAX_SHOWN)
    host.log.warn(`There are ${warnings.length - MAX_SHOWN} more warnings; \`harbor task show\` gives a task's own.`);

  const assignments: Assignment[] = [];
  for (const found of tasks) {
    const { task } = found;
    const baseline = policyOf(task.definition.environment, undefined, config.environment.extra_allowed_hosts);
    const gradings: GradingPlan[] = [];
    for (const step of config.verifier.disable || config.install_only ? [] : task.steps)
      gradings.push(await planGrading(task, step, baseline));
    for (const contestant of contestants) assignments.push(await pair(found, contestant, baseline, gradings));
  }
  for (const [task, reason] of await variables.refusals(modelsInUse)) refuse(task, [reason]);
  if (refused.size > 0) throw refusal(refused, tasks.length);

  const extraHosts = [config.environment, config.verifier, ...config.agents].some(
    (entry) => entry.extra_allowed_hosts.length > 0,
  );
  const allPublic = assignments.every(
    ({ spec, steps }) =>
      spec.network.mode === "public" &&
      !spec.network.later?.length &&
      steps.every(({ grading }) => (grading?.network.mode ?? "public") === "public"),
  );
  if (extraHosts && allPublic && tasks.length > 0)
    host.log.warn("The extra allowed hosts have no effect, because every task's network is public.");
  return { assignments, hostVariables: [...variables.asked].sort() };
}

const agentImage = ({ definition }: Task) => ({
  reference: definition.environment.docker_image,
  folder: "environment",
});

function refusal(tasksByReason: ReadonlyMap<string, Set<string>>, taskCount: number): HarborError {
  const lines = [...tasksByReason].map(
    ([reason, names]) => `${atMost(MAX_TASKS_NAMED, [...names]).join(", ")}: ${reason}`,
  );
  const message = `Nothing was run, because ${taskCount > 1 ? "some tasks" : "the task"} cannot run as asked.${asLines(lines, MAX_SHOWN)}`;
  return new HarborError("TASK_REFUSED", message, {
    hint: taskCount > 1 ? "Leave a task out with -x NAME." : undefined,
  });
}
