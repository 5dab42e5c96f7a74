import { Readable } from "node:stream";
import type { ContainerInfo, MountSettings } from "dockerode";
import { lastBytes, type Sandbox, TrialFailure } from "../../../index.ts";
import { DISK_FULL } from "../../images/index.ts";
import { Contact } from "../contact.ts";
import { isRestricted } from "../container-spec.ts";
import { endContainer } from "../containers.ts";
import { diagnose } from "../diagnosis.ts";
import type { Engine } from "../engine.ts";
import { unless } from "../failures.ts";
import { CONTAINER_PREFIX, KEPT_SUFFIX, LABELS, ownerLabels, uniqueName } from "../names.ts";
import type { Request, Sandboxes } from "../sandbox.ts";
import { untilSettled } from "../settling.ts";
import { demultiplex } from "../streams.ts";
import type { ProjectImage } from "./images.ts";
import type { ComposeSpec, Resolved } from "./model.ts";
import { createNetwork, endProject } from "./networks.ts";
import { applyPolicy } from "./policy.ts";
import type { ComposeProgram } from "./program.ts";
import { replicasOf } from "./schema.ts";
import { sidecarAccess } from "./sidecar.ts";
import { trialModel } from "./trial-model.ts";

const SERVICE_LABEL = "com.docker.compose.service";
const nameOf = ({ Names }: ContainerInfo) => Names.find((name) => name.lastIndexOf("/") === 0)?.slice(1) ?? "";

export interface Project extends Resolved {
  compose: ComposeProgram;
  packs: MountSettings[];
}

/** Starts a trial's services with Compose, and waits until they are healthy. Everything after that is the engine's API. */
export async function startProject(
  engine: Engine,
  { connect, log }: Sandboxes,
  request: Request & { spec: ComposeSpec; image: ProjectImage },
  { compose, model: resolved, contents, packs }: Project,
): Promise<Sandbox> {
  const { docker } = engine;
  const { spec, image, owner, enclosure, signal } = request;
  const project = uniqueName(CONTAINER_PREFIX);
  const labels = { ...ownerLabels(owner), [LABELS.project]: project };
  const filters = { label: [`${LABELS.project}=${project}`] };
  const containers = () => docker.listContainers({ all: true, filters });
  const model = trialModel(engine, resolved, { project, labels, spec, images: image.services ?? {}, packs });

  async function takeDown(keep: boolean, signal?: AbortSignal) {
    const left = (await containers()).filter((listed) => !nameOf(listed).endsWith(KEPT_SUFFIX));
    await Promise.all(left.map((listed) => endContainer(docker.getContainer(listed.Id), nameOf(listed), keep, signal)));
    await enclosure?.close(signal);
    if (keep) return;
    const [networks, { Volumes }] = await Promise.all([
      docker.listNetworks({ filters }),
      docker.listVolumes({ filters }),
    ]);
    await Promise.all([
      ...networks.map(({ Id }) => docker.getNetwork(Id).remove().catch(unless(404))),
      ...(Volumes ?? []).map(({ Name }) => docker.getVolume(Name).remove().catch(unless(404))),
    ]);
  }

  async function up() {
    const closed = isRestricted(spec);
    const size = Object.values(model.services).reduce((sum, service) => sum + Math.max(1, replicasOf(service)), 0);
    const networks = Object.entries(model.networks).filter(([, { external }]) => !external);
    for (const [, network] of networks) await createNetwork(engine, network, { ...request, labels, closed, size });
    if (closed) await applyPolicy(model, enclosure);
    for (const [key, { name }] of networks) model.networks[key] = { name, external: true };
    // As for a single container, a volume of the run's is made if it is missing.
    for (const { type, source } of spec.mounts ?? [])
      if (type === "volume" && model.volumes[source]?.external)
        await docker.createVolume({ Name: model.volumes[source].name });

    // With the user's config.json, Compose would give its `proxies` to every service.
    const env = { ...engine.compose.clientEnv, DOCKER_CONFIG: "/dev/null", ...contents };
    const run = { model, project, projectDir: spec.compose.projectDir, env, signal };
    const { failed, stderr } = await compose(["up", "--detach", "--wait", "--no-build"], run);
    if (!failed) return;
    const reason = stderr.trim().split("\n").at(-1)?.replaceAll(`${project}-`, "");
    const reports = await Promise.all((await containers()).map((listed) => lastWords(engine, listed).catch(() => "")));
    const stopsJob = DISK_FULL.test(stderr);
    const message = [`The services did not start: ${reason}`, ...reports.filter(Boolean)].join("\n");
    throw new TrialFailure("SandboxStartFailedError", message, { blame: "outside", transient: !stopsJob, stopsJob });
  }

  try {
    await up();
    const listed = (await containers()).sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
    const first = listed.find(({ Labels }) => Labels[SERVICE_LABEL] === "main");
    if (!first)
      throw new TrialFailure("SandboxStartFailedError", "Compose started no main service.", { blame: "outside" });
    const container = docker.getContainer(first.Id);
    const { Config: config } = await container.inspect();
    const unchecked = listed.filter((other) => other !== first && !other.Status.includes("healthy"));
    await Promise.all(unchecked.map(({ Id }) => untilSettled(engine, docker.getContainer(Id), false, signal)));
    const main = await connect({ ...request, image: { ...image, config } }, container, nameOf(first));
    const sidecars = await Promise.all(
      listed
        .filter((other) => other !== first)
        .map(async ({ Id, Labels }) => {
          const container = docker.getContainer(Id);
          const contact = new Contact(engine, container);
          const access = sidecarAccess(container, contact, main.info);
          return { name: Labels[SERVICE_LABEL], container, contact, access, events: await log.watch(Id) };
        }),
    );

    let mainWasStopped = false;
    return {
      ...main,
      service(name) {
        const sidecar = sidecars.find((each) => each.name === name);
        if (sidecar) return sidecar.access;
        if (name === "main") return main;
        // Asking for it fails only what is then asked of it.
        const fail = () => Promise.reject(new Error(`The Compose project has no service named ${name}.`));
        return { info: main.info, exec: fail, upload: fail, download: fail };
      },
      async stopMain(abortSignal) {
        mainWasStopped = true;
        await container.stop({ t: 0, abortSignal }).catch(unless(304));
      },
      async diagnose(signal) {
        const [own, ...others] = await Promise.all([
          mainWasStopped ? { state: "running" as const, outOfMemory: false } : main.diagnose(signal),
          ...sidecars.map(({ container, contact, events }) => diagnose(container, contact, events, signal)),
        ]);
        // The agent can bring a sidecar down by what it sends, so only one that was lost from outside counts.
        const index = others.findIndex(({ state }) => state === "lost");
        if (own.state === "lost" || index < 0) return own;
        return { ...own, state: "lost", detail: `The service ${sidecars[index]?.name}: ${others[index]?.detail}` };
      },
      async stop({ keep, signal }) {
        for (const { contact, events } of sidecars) {
          contact.close();
          events.forget();
        }
        await endProject(project, () =>
          main.stop({ keep, signal }).finally(() => takeDown(keep || engine.keepContainers, signal)),
        );
      },
    };
  } catch (error) {
    // The engine finishes what an interrupted Compose had asked for, so a container may appear after the first pass.
    for (let pass = 0; pass < 2; pass++) await endProject(project, () => takeDown(false)).catch(() => {});
    throw error;
  }
}

/** The end of what a service printed, and its last health check, if it is not doing well. */
async function lastWords(engine: Engine, { Id, Labels }: ContainerInfo): Promise<string> {
  const container = engine.docker.getContainer(Id);
  const { State, Config } = await container.inspect();
  if (State.Status === "created" || (State.Running && State.Health?.Status !== "unhealthy")) return "";
  const printed = lastBytes(1500);
  const log = await container.logs({ stdout: true, stderr: true, tail: 20 });
  if (Config.Tty) printed.add(Buffer.from(log));
  else {
    const { stdout, stderr, ended } = demultiplex(Readable.from([log]));
    for (const stream of [stdout, stderr]) stream.on("data", printed.add);
    await ended;
  }
  const state = State.Running
    ? `is unhealthy (${State.Health?.Log.at(-1)?.Output.trim().slice(-300)})`
    : `ended with status ${State.ExitCode}`;
  return `The service ${Labels[SERVICE_LABEL]} ${state}.\n${printed.bytes()}`.trim();
}
