import {
  type Agent,
  type AgentEntry,
  type AgentTrial,
  HarborError,
  type JobConfig,
  type JobLock,
  type McpServer,
  type Model,
  type TrialLock,
  userPath,
  z,
} from "@harbor/plugin-sdk";
import { loadSkills, type Skill } from "@harbor/plugin-sdk/files";
import { agentLabel, groupName } from "@harbor/plugin-sdk/jobs";
import { agentKey, type SourceTrial } from "@harbor/plugin-sdk/versions";
import pLimit, { type LimitFunction } from "p-limit";
import { parseOptions } from "../plugins/registry.ts";
import { loadTrajectory, withHeadersResolved } from "./agent-context.ts";
import { createModel, without } from "./models.ts";
import type { Workshop } from "./workshop.ts";

/** One entry of `agents`, ready to run. */
export interface Contestant {
  entry: AgentEntry;
  name: string;
  /** Starts its groups' names. Entries that differ in any option have different labels. */
  label: string;
  agent: Agent;
  model: Model | undefined;
  /** Its variables, less those that only the host may see. */
  env: Record<string, string>;
  mcpServers: McpServer[];
  skills: Skill[];
  trajectory: AgentTrial["trajectory"];
  /** Bounds how many of its agent phases run at once. */
  limit: LimitFunction;
  /** Set when it is known only from earlier trials: what their locks say of it, and why it could not run now. */
  standIn?: { locked: Partial<TrialLock>; error?: unknown };
}

export async function createContestants(
  workshop: Workshop,
  config: JobConfig,
  saved: JobLock | undefined,
  sources: readonly SourceTrial[],
): Promise<Contestant[]> {
  const { registry, host } = workshop;
  const contestants: Contestant[] = [];
  const identities = new Map<string, string[]>();
  const limits = new Map<unknown, LimitFunction>();

  function labelOf(name: string, entry: AgentEntry) {
    const base = agentLabel(name, entry.model_name);
    const identity = JSON.stringify({ ...entry, n_concurrent: null, concurrency_group: null });
    const namesakes = [...new Set([...(identities.get(base) ?? []), identity])];
    identities.set(base, namesakes);
    return agentLabel(name, entry.model_name, namesakes.indexOf(identity) + 1);
  }

  async function create(entry: AgentEntry, index: number, earlierVersion?: string): Promise<Contestant> {
    const reference = entry.import_path ?? entry.name ?? "";
    const { name, provider: agentProvider } = await registry.find("agent", reference);
    const [env, kwargs] = [
      workshop.resolve(entry.env, `agents[${index}].env`),
      workshop.resolve(entry.kwargs, `agents[${index}].kwargs`),
    ];

    const label = labelOf(name, entry);
    const pinnedVersion =
      saved?.trials.find(({ group, task }) => group === groupName(label, task.source ?? null))?.agent_version ??
      earlierVersion;
    // Upstream puts some of the endpoint's settings among the agent's options, so the model gets to claim those it does not know.
    const schema = agentProvider.options;
    const unclaimed =
      schema instanceof z.ZodObject
        ? Object.keys(kwargs).filter((key) => !(key in schema.shape))
        : schema
          ? []
          : Object.keys(kwargs);
    const { instance: agent } = await registry.create("agent", reference, without(kwargs, unclaimed), {
      entry,
      agentEnv: env,
      pinnedVersion,
    });
    if (agent.credential) workshop.mask.add(agent.credential.value);

    let model: Model | undefined;
    const protocols = agent.capabilities?.protocols ?? [];
    if (protocols.length > 0) {
      const modelName = entry.model_name;
      if (!modelName)
        throw new HarborError("MODEL_MISSING", `The agent ${name} needs a model.`, {
          hint: "Name one with -m, such as -m anthropic/claude-sonnet-4-5.",
        });
      const resolvedEntry = { ...entry, kwargs, ...workshop.resolve({ base_url: entry.base_url }, `agents[${index}]`) };
      model = await createModel(workshop, { modelName, entry: resolvedEntry, agentEnv: env, protocols });
    }

    parseOptions(
      schema,
      without(
        kwargs,
        model?.hostOnlyKwargs?.filter((key) => unclaimed.includes(key)),
      ),
      `the agent "${name}"`,
    );

    const pool = entry.concurrency_group ?? entry;
    const limit = limits.get(pool) ?? pLimit(entry.n_concurrent ?? Number.POSITIVE_INFINITY);
    if (limit.concurrency !== (entry.n_concurrent ?? Number.POSITIVE_INFINITY)) {
      throw new HarborError("CONFIG_INVALID", `The agents of concurrency_group "${pool}" differ in n_concurrent.`, {
        hint: "Give them the same value.",
      });
    }
    limits.set(pool, limit);
    const mcpServers = entry.mcp_servers.map((server) =>
      withHeadersResolved(server, (table) => workshop.resolve(table, `The MCP server ${server.name}`)),
    );
    const context = {
      mcpServers,
      skills: await loadSkills(entry.skills, (source) => userPath(host, source), host),
      trajectory: loadTrajectory(host, entry),
    };
    return { entry, name, label, agent, model, env: without(env, model?.hostOnlyVariables), ...context, limit };
  }

  const action = config.source_jobs[0]?.action;
  const recorded = action ? (saved?.trials ?? [...new Set(sources.map(({ settings }) => settings))]) : [];
  for (const [index, entry] of config.agents.entries()) {
    const earlier = recorded.find(({ agent }) => agentKey(agent) === agentKey(entry));
    const orStandIn = (error: unknown) =>
      earlier && HarborError.is(error) ? standInFor(entry, earlier, labelOf, error) : Promise.reject(error);
    if (action !== "regrade") contestants.push(await create(entry, index, earlier?.agent_version).catch(orStandIn));
    else if (earlier) contestants.push(standInFor(entry, earlier, labelOf));
  }
  return contestants;
}

/** Earlier work can be reused and regraded without the agent or its key. As a closure, it would keep every earlier trial in memory. */
function standInFor(
  entry: AgentEntry,
  earlier: SourceTrial["settings"],
  labelOf: (name: string, entry: AgentEntry) => string,
  error?: unknown,
): Contestant {
  const { agent_name: name = "", agent_version = "", skills, trajectory_digest, model_digest, uses_solution } = earlier;
  const agent = {
    version: agent_version,
    capabilities: { ignoresTaskContext: true },
    run: () => Promise.reject(error),
  };
  const locked = { skills, trajectory_digest, model_digest, uses_solution };
  const nothing = { model: undefined, env: {}, mcpServers: [], skills: [], trajectory: undefined, limit: pLimit(1) };
  return { ...nothing, entry, name, label: labelOf(name, entry), agent, standIn: { locked, error } };
}
