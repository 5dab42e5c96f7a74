import type { Container, ContainerCreateOptions } from "dockerode";
import {
  lastBytes,
  type NetworkPolicy,
  onAbort,
  type Sandbox,
  type SandboxInfo,
  type StartRequest,
  TrialFailure,
} from "../../index.ts";
import { connectShell, type MachineProcess } from "../shell-sandbox/index.ts";
import { networkFilesScript, withoutNetworkFiles } from "./bare-network.ts";
import { Contact } from "./contact.ts";
import { isIdle } from "./container-spec.ts";
import { createContainer, endContainer, UNATTENDED } from "./containers.ts";
import { diagnose } from "./diagnosis.ts";
import { diskWatch } from "./disk.ts";
import type { Engine } from "./engine.ts";
import { eventLog } from "./events.ts";
import type { Enclosure } from "./guard.ts";
import type { EngineImage } from "./images.ts";
import { inspectionOf } from "./inspection.ts";
import { untilSettled } from "./settling.ts";
import { commitSnapshot } from "./snapshot.ts";
import { attachTerminal } from "./terminal.ts";

export interface Request extends StartRequest<EngineImage> {
  /** Present if the network policy needs guards. */
  enclosure?: Enclosure | undefined;
  /** A snapshot's is that of its original, whose network it shares. */
  info?: SandboxInfo;
}

interface Launch {
  /** Whether PID 1 is the shell that serves commands. */
  servesCommands: boolean;
  /** Whose fault it is if the container ends at once. */
  blame: "agent" | "outside";
  hasBareNetwork?: boolean;
  beforeStart?(container: Container): Promise<void>;
}

export type Sandboxes = ReturnType<typeof sandboxes>;

/** Makes sandboxes of an engine's containers. */
export function sandboxes(engine: Engine) {
  const log = eventLog(engine);
  const disk = diskWatch(engine);

  /** Creates a container and starts it. */
  async function launch(request: Request, options: ContainerCreateOptions, how: Launch): Promise<Sandbox> {
    request.signal.throwIfAborted();
    const HostConfig = { ...options.HostConfig, ...UNATTENDED.HostConfig };
    const { container, name } = await createContainer(engine, request.owner, { ...options, ...UNATTENDED, HostConfig });
    return connect(request, container, name, how);
  }

  /** With no `launch`, the container is running already. */
  async function connect(request: Request, container: Container, name: string, launching?: Launch): Promise<Sandbox> {
    const { spec, image, owner, enclosure, signal } = request;
    const settings = {
      user: image.config.User || "0",
      workdir: spec.workdir ?? (image.config.WorkingDir || "/"),
      env: spec.env,
    };
    const contact = new Contact(engine, container);
    const events = await log.watch(container.id);
    const copies: Sandbox[] = [];
    const tenancy = disk?.enter(container, contact, image, spec);

    async function stop(keep: boolean, signal?: AbortSignal) {
      await tenancy?.leave();
      contact.close();
      events.forget();
      await endContainer(container, name, keep, signal);
    }

    async function snapshot(signal: AbortSignal): Promise<Sandbox> {
      const sharedPaths = (spec.mounts ?? []).map(({ target }) => target);
      const { options, fill, remove } = await commitSnapshot(engine, container, owner, sharedPaths);
      // The files are the agent's work, and may lack a shell.
      const how: Launch = { servesCommands: true, blame: "agent", beforeStart: (copy) => fill(copy, signal) };
      const launched = await launch({ ...request, info, signal }, options, how).catch(async (error) => {
        await remove().catch(() => {});
        throw error;
      });
      let stopped: Promise<void> | undefined;
      const copy: Sandbox = {
        ...launched,
        stop(options) {
          stopped ??= launched.stop(options).then(options.keep || engine.keepContainers ? undefined : remove);
          return stopped;
        },
      };
      copies.push(copy);
      return copy;
    }

    const { cpus, memoryMb, storageMb } = spec.resources;
    const info = request.info ?? {
      workdir: settings.workdir,
      network: spec.network.mode,
      enforcement: { cpus: cpus?.enforcement, memoryMb: memoryMb?.enforcement, storageMb: storageMb?.enforcement },
    };
    async function setNetwork(policy: NetworkPolicy) {
      if (!enclosure && policy.mode !== info.network) throw new Error(`The sandbox was not made for ${policy.mode}.`);
      enclosure?.setPolicy(policy);
      info.network = policy.mode;
    }
    // Left running without its network, the sandbox would be graded for a fault that was not the agent's.
    onAbort(enclosure?.failed, () => void container.kill().catch(() => {}));

    const mainOutput = lastBytes(2000);
    let init: MachineProcess | undefined;
    try {
      await launching?.beforeStart?.(container);
      signal.throwIfAborted();
      if (launching) init = await contact.start(launching.servesCommands);
      else contact.watchExit();
      if (init && !launching?.servesCommands)
        for (const stream of [init.stdout, init.stderr]) stream.on("data", mainOutput.add);
      if (!launching?.servesCommands) {
        const { Entrypoint, Cmd } = (await container.inspect()).Config;
        if (Entrypoint?.length || !isIdle(Cmd)) await untilSettled(engine, container, isIdle(Cmd), signal);
      }
      const machine = contact.machine(launching?.servesCommands ? init : undefined);
      const isBare = launching?.hasBareNetwork;
      const firstScript = isBare ? networkFilesScript(engine) : undefined;
      const inspection = inspectionOf(engine, container);
      return {
        ...(await connectShell(machine, { ...settings, firstScript, signal })),
        info,
        setNetwork,
        snapshot,
        ...(tenancy && { fullDisk: tenancy.fullDisk }),
        inspection: isBare && inspection ? withoutNetworkFiles(inspection) : inspection,
        async diagnose(signal) {
          const own = await diagnose(container, contact, events, signal);
          return enclosure?.fault() ?? own;
        },
        attach: ({ argv, user = settings.user }) =>
          attachTerminal(contact, {
            Cmd: [...argv],
            User: user,
            WorkingDir: settings.workdir,
            Env: Object.entries(spec.env).map((pair) => pair.join("=")),
          }),
        async stop({ keep, signal }) {
          const stopping = copies.map((copy) => copy.stop({ keep, signal }));
          await Promise.all([...stopping, stop(keep || engine.keepContainers, signal)]);
        },
      };
    } catch (cause) {
      const hasRun = init || !launching;
      const diagnosis = hasRun ? await diagnose(container, contact, events, signal).catch(() => {}) : undefined;
      // What cannot be removed now is found later by its labels.
      await stop(false).catch(() => {});
      if (diagnosis?.state !== "exited") throw cause;
      const memory = diagnosis.outOfMemory ? " It ran out of memory." : "";
      const message = `The container stopped as soon as it started. ${diagnosis.detail}${memory}\n${mainOutput.bytes()}`;
      const blame = launching?.blame ?? "outside";
      throw new TrialFailure("SandboxStartFailedError", message.trim(), { blame, cause });
    }
  }

  return { launch, connect, log, close: () => disk?.close() };
}
