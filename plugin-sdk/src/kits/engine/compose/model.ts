import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { messageOf, type SandboxSpec } from "../../../index.ts";
import type { Variables } from "../../images/index.ts";
import { needsGate } from "../../network/index.ts";
import { IDLE_ARGV, isRestricted, resourceLimits } from "../container-spec.ts";
import type { EngineFacts } from "../engine.ts";
import type { ComposeProgram } from "./program.ts";
import { outsideReferences } from "./references.ts";
import { type Model, modelSchema, type Service } from "./schema.ts";
import { loggedPath, taskVariables } from "./variables.ts";
import { beyondPolicy, hostAccess } from "./vetting.ts";

/** Stands for the project's name, which differs in each trial. */
export const PROJECT_MARK = "harbor-project-name";
const ALLOW = "Remove that, or pass `--ek compose_host_access=true` if you trust the task with the engine's machine.";

export type ComposeSpec = SandboxSpec & Required<Pick<SandboxSpec, "compose">>;

export interface Resolved {
  model: Model;
  /** The variables that the model's secrets and configs take their contents from. */
  contents: Record<string, string>;
}

class Refusal extends Error {}

/**
 * Has Compose merge the files. The task's are merged and judged first, with only the variables that a task may see.
 * The run's own files are then laid over the result, with all of the host's.
 */
export async function resolveModel(
  engine: EngineFacts,
  compose: ComposeProgram,
  spec: ComposeSpec,
): Promise<Resolved | { refusal: string }> {
  const { task } = spec;
  const { projectDir, files } = spec.compose;
  const { hostEnv, sharedVariables, allowsHostAccess } = engine.compose;
  const own = files.filter((file) => file.startsWith(`${task.dir}${sep}`));
  const overlays = files.filter((file) => !own.includes(file));
  const offered = taskVariables(spec, projectDir, engine.warnOnce);
  const contents: Record<string, string> = {};

  const refuse = (findings: string[], summary: string, remedy: string) => {
    if (findings.length > 0) throw new Refusal(`${summary}: ${[...new Set(findings)].join("; ")}. ${remedy}`);
  };
  const vet = (find: () => string[]) =>
    allowsHostAccess || refuse(find(), "Its Compose file asks for access to the host", ALLOW);

  async function merge(base: object, files: string[], env: Variables, flags: string[]) {
    const envFile = files === own ? [join(projectDir, ".env")].find(existsSync) : undefined;
    const run = { model: base, files, env, envFile, project: PROJECT_MARK, projectDir };
    const { failed, stdout, stderr } = await compose(["config", "--format", "json", ...flags], run);
    const unset = [...stderr.matchAll(/The \\?"(\w+)\\?" variable is not set|required variable (\w+) is missing/g)].map(
      (match) => match[1] ?? match[2] ?? "",
    );
    const model = failed ? undefined : modelSchema.parse(JSON.parse(stdout.split("$$").join("$")));
    if (model) unset.push(...settleVariables(model, env, contents));
    const withheld = [...new Set(unset)].filter((name) => hostEnv[name] !== undefined && env[name] === undefined);
    refuse(withheld, "Its Compose file reads your variables", `Pass \`--ek compose_env=${withheld}\` to let it.`);
    if (model) return model;
    const complaint = stderr.split("\n").filter((line) => !line.includes("level=warning"));
    throw new Refusal(`Compose cannot load its files: ${complaint.join(" ").trim()}`);
  }

  try {
    vet(() => outsideReferences(task.dir, projectDir, own));
    const shared = Object.fromEntries(sharedVariables.map((name) => [name, hostEnv[name]]));
    const env = { DOCKER_CONFIG: "/dev/null", ...shared, ...offered };
    let model = await merge(baseModel(engine, spec), own, env, overlays.length > 0 ? ["--no-consistency"] : []);
    const bounds = {
      taskDir: task.dir,
      restricted: isRestricted(spec),
      isLogPath: (path: string) => !!loggedPath(path),
    };
    vet(() => hostAccess(model, bounds));
    makePrivate(model);
    if (overlays.length > 0) model = await merge(model, overlays, { ...hostEnv, ...offered, ...contents }, []);
    for (const service of Object.values(model.services)) joinOwnNetwork(service, model);

    if (isRestricted(spec))
      refuse(
        beyondPolicy(model, needsGate(spec.network)),
        "Its network policy cannot cover",
        "Use the project's own networks, and one container for each service.",
      );
    if (!engine.endpoint.local)
      refuse(taskBinds(model, task.dir), "A remote engine cannot mount its files", "Copy them into an image.");
    return { model, contents };
  } catch (error) {
    return {
      refusal: error instanceof Refusal ? error.message : `Its Compose files are unusable: ${messageOf(error)}.`,
    };
  }
}

function baseModel(engine: EngineFacts, spec: SandboxSpec) {
  const { image, gpus, task } = spec;
  const { NanoCpus, Memory } = resourceLimits(engine, spec);
  const resources = {
    limits: { cpus: NanoCpus && String(NanoCpus / 1e9), memory: Memory && String(Memory) },
    ...(gpus > 0 && { reservations: { devices: [{ count: gpus, capabilities: ["gpu"] }] } }),
  };
  const main = {
    ...(image.type === "prebuilt" && { image: image.reference }),
    ...(image.type === "dockerfile" && { build: { context: image.contextDir } }),
    ...(!task.definition.environment.use_image_command && { command: IDLE_ARGV }),
    deploy: { resources },
  };
  return { services: { main } };
}

/** Leaves nothing in the model that a later run of Compose would fill in from its own variables. Returns the unset. */
function settleVariables(model: Model, env: Variables, contents: Record<string, string>): string[] {
  const unset: string[] = [];
  for (const { environment = {}, build } of Object.values(model.services))
    for (const table of [environment, build?.args ?? {}])
      for (const name of Object.keys(table).filter((name) => table[name] === null)) {
        delete table[name];
        unset.push(name);
      }
  for (const entry of [...Object.values(model.secrets), ...Object.values(model.configs)]) {
    if (!entry.environment) continue;
    if (env[entry.environment] === undefined) unset.push(entry.environment);
    const name = `HARBOR_CONTENT_${Object.keys(contents).length}`;
    contents[name] = env[entry.environment] ?? "";
    entry.environment = name;
  }
  return unset;
}

/** Drops what would make one trial of a task collide with another, or share something with it. */
function makePrivate(model: Model) {
  for (const section of [model.networks, model.volumes])
    for (const [key, entry] of Object.entries(section)) if (!entry.external) entry.name = `${PROJECT_MARK}_${key}`;
  for (const service of Object.values(model.services)) {
    delete service.ports;
    delete service.develop;
    // Its last lines explain a failed start. Other drivers would send them out by the host's network.
    service.logging = { driver: "json-file", options: { "max-size": "1m" } };
    // Compose filled this in, and it would be merged with an overlay's networks.
    if (JSON.stringify(service.networks) === '{"default":null}') delete service.networks;
  }
}

/** On the engine's default bridge a trial could reach others. A fixed name becomes an alias, which trials can share. */
function joinOwnNetwork(service: Service, model: Model) {
  if (/^(bridge|default)$/.test(service.network_mode ?? "")) delete service.network_mode;
  if (!service.network_mode && !service.networks) {
    service.networks = { default: null };
    model.networks.default ??= { name: `${PROJECT_MARK}_default` };
  }
  const { container_name: name, networks = {} } = service;
  for (const [key, joined] of name ? Object.entries(networks) : [])
    networks[key] = { ...joined, aliases: [...(joined?.aliases ?? []), name as string] };
  delete service.container_name;
}

function taskBinds({ services, secrets, configs }: Model, taskDir: string): string[] {
  const binds = Object.values(services).flatMap(({ volumes = [] }) => volumes.map(({ source }) => source));
  const files = [...Object.values(secrets), ...Object.values(configs)].map(({ file }) => file);
  return [...binds, ...files]
    .filter((path) => path !== undefined)
    .filter((path) => `${path}${sep}`.startsWith(`${taskDir}${sep}`));
}
