import { once } from "node:events";
import { writeFileSync } from "node:fs";
import {
  attempt,
  currentRunner,
  type Diagnosis,
  type DiskWatch,
  deletedButOpenBytes,
  HarborError,
  type SandboxSpec,
  type StartRequest,
  untilAborted,
} from "../../../index.ts";
import { INIT_ARGV } from "../../shell-sandbox/index.ts";
import type { PipeSupply } from "../host/pipes.ts";
import type { ResidentShell } from "../host/resident-shell.ts";
import { randomName, type Store } from "../host/store.ts";
import type { Unpacked } from "../images/image.ts";
import { bind, outerFirst, stagedPath } from "./binds.ts";
import { type CgroupParents, Cgroups, removeCgroup } from "./cgroups.ts";
import { copyLayer } from "./copy-layer.ts";
import { makeFirstFolders } from "./first-folders.ts";
import { removeSandbox, writeRecord } from "./folders.ts";
import { inspectionOf } from "./inspection.ts";
import { awaitContainer } from "./launched.ts";
import { machineOf } from "./machine.ts";
import { type Contents, mountTable, STAGE } from "./mounts.ts";
import { NAME_SERVER, type NetworkCommands, type Route } from "./network.ts";
import { type Supervisor, type SupervisorSettings, supervise } from "./supervisor.ts";
import { bytesIn } from "./upper-listing.ts";

/** What all the sandboxes of a run share. */
export interface Host extends Pick<SupervisorSettings, "hasOwnSysfs" | "afterMounts"> {
  store: Store;
  disk: DiskWatch;
  shell: ResidentShell;
  pipes: PipeSupply;
  cgroupParents: CgroupParents;
  networkCommands: NetworkCommands;
}

export interface BootRequest extends Contents, Pick<StartRequest, "owner">, Pick<SandboxSpec, "resources" | "mounts"> {
  /** Gives the network namespace at a path its way out. */
  route?: { open(netns: string): Promise<Route>; isPlain: boolean } | undefined;
  /** Given for a sandbox that is to run a trial. */
  workdir?: string;
  /** A sandbox whose files to start from, and whose network to share. */
  original?: { dir: string; netns(): string };
}

/** Brings up a sandbox as far as its PID 1. */
export async function boot(host: Host, request: BootRequest) {
  const { owner, resources, launcher, gpus = 0, original, signal } = request;
  const mounts = outerFirst(request.mounts ?? []);
  signal.throwIfAborted();
  const { store } = host;
  const name = randomName();
  const dir = `sandboxes/${name}`;
  const cgroups = new Cgroups(host.cgroupParents, name, resources);
  const record = { ...owner, cgroups: cgroups.dirs };
  let supervisor: Supervisor | undefined;
  let route: Route | undefined;
  let access: ReturnType<typeof machineOf> | undefined;
  let stopped: Promise<void> | undefined;

  store.open();
  const tenancy = host.disk.enter(resources, async () => {
    // In this order, a file that is deleted meanwhile but stays open is not missed by both.
    const named = await bytesIn(store, dir);
    const view = attempt(() => supervisor?.view());
    return named + (view ? deletedButOpenBytes(view) : 0);
  });

  const remove = () => removeSandbox(store, dir, record);
  const tearDown = async (keep: boolean) => {
    await tenancy.leave();
    await Promise.all([supervisor?.stop(keep), route?.[Symbol.asyncDispose]()]);
    access?.close();
    if (!keep) return remove();
    for (const cgroup of cgroups.dirs) await removeCgroup(cgroup);
    writeRecord(store, dir, { ...owner, cgroups: [], kept: true });
  };
  const stop = (keep: boolean) => {
    stopped ??= tearDown(keep);
    return stopped;
  };

  try {
    writeRecord(store, dir, record);
    store.mkdir(dir);
    const { overlays, mountPoints, binds, fstab } = await mountTable(store, dir, request, host.hasOwnSysfs);
    writeFileSync(store.path(dir, "fstab"), fstab);
    store.own(`${dir}/fstab`);
    if (original) await copyLayer(store, original.dir, dir, { mountPoints, except: launcher?.startupDir }, signal);
    const { workdir } = request;
    const [root] = overlays;
    // A launcher, and the run's mounts, may cover the first folders.
    const checkFolders = root && workdir && !launcher && mounts.length === 0 && makeFirstFolders(store, root, workdir);
    cgroups.create();
    const { raiseLoopback, barLinkLocal } = host.networkCommands;
    const prepareNetwork = `${host.hasOwnSysfs ? ":" : raiseLoopback} && ${request.route?.isPlain ? barLinkLocal : ":"}`;
    const launch = launcher?.command({
      root: `${STAGE}/root`,
      binds: [...binds, ...mounts.map((mount, index) => ({ ...mount, source: stagedPath(index) }))],
      nameServer: NAME_SERVER,
      scratchDir: STAGE,
      gpus,
      argv: INIT_ARGV,
    });
    const settings = { ...host, dir, cgroups, prepareNetwork, launch, netns: original?.netns() };
    const started = await supervise(settings);
    supervisor = started;
    const firstPid = await untilAborted(started.ready(), signal);
    if (mounts.length > 0) await bind(store, started, mounts, launch !== undefined, signal);
    started.release();
    const { pid, nestedPid, variables } = launch
      ? await untilAborted(awaitContainer(started.init, firstPid), signal)
      : { pid: firstPid, nestedPid: "1", variables: {} };

    const netns = () => {
      if (stopped || started.wasKilled()) throw new Error("The sandbox has ended.");
      return `/proc/${started.pid}/ns/net`;
    };
    route = await request.route?.open(netns());
    access = machineOf(settings, started, pid);

    let loss: string | undefined;
    const lose = (detail: string) => {
      loss = detail;
      started.kill();
    };
    // PID 1's own end proves nothing, even by SIGKILL: a process inside can arrange that with a limit or a debugger.
    const diagnose = async (): Promise<Diagnosis> => {
      const detail = started.wasKilled() ? "Something on the host killed the sandbox's supervisor." : loss;
      return {
        outOfMemory: cgroups.outOfMemory,
        ...(detail ? { state: "lost", detail } : { state: started.isRunning() ? "running" : "exited" }),
      };
    };
    const inspection = inspectionOf(store, overlays, started.view, nestedPid);
    return {
      ...access,
      dir,
      variables,
      hasFolders: Boolean(checkFolders && attempt(() => checkFolders(started.view()))),
      netns,
      route,
      lose,
      diagnose,
      fullDisk: tenancy.fullDisk,
      inspection,
      stop,
      remove,
      [Symbol.asyncDispose]: () => stop(false),
    };
  } catch (error) {
    await stop(false);
    throw error;
  }
}

/** A sandbox for Harbor's own use, with whether a shell condition holds in it. By then PID 1 has left the host behind. */
export async function bootAlone(host: Host, image: Unpacked, signal: AbortSignal, condition = "true") {
  const owner = { jobId: "", runner: currentRunner() };
  const box = await boot(host, { image, packs: [], owner, resources: {}, signal });
  const { stdin, stdout, exited } = box.machine.init;
  try {
    stdin.write(`${condition}; echo $?\n`);
    const answer = await untilAborted(Promise.race([once(stdout, "data"), exited]), signal);
    if (!Array.isArray(answer))
      throw new HarborError("IMAGE_INVALID", "The image has no /bin/sh that runs on this machine.");
    return { ...box, holds: `${answer[0]}`.startsWith("0") };
  } catch (error) {
    await box.stop(false);
    throw error;
  }
}

export type Box = Awaited<ReturnType<typeof boot>>;
