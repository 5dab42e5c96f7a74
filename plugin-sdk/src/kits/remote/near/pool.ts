import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted } from "../../../abort.ts";
import type { Environment, EnvironmentCapabilities, Finding } from "../../../contract/environment.ts";
import type { Logger } from "../../../contract/provider.ts";
import { HarborError, messageOf, TrialFailure } from "../../../errors.ts";
import { imagesThrough, type Worker } from "./worker.ts";

const RETRY_MS = { first: 250, longest: 15_000 };

export interface PoolHost {
  name: string;
  /** How many sandboxes it runs at once. */
  slots: number;
  /** A `HarborError` says that the user must mend something. Any other, that the host cannot be reached now. */
  connect(signal: AbortSignal): Promise<Worker>;
}

export interface PoolSettings {
  hosts: readonly PoolHost[];
  /** How long to wait while no host can be reached, before the job stops. */
  outageMs: number;
  log: Logger;
}

interface Member extends PoolHost {
  worker?: Worker;
  /** Why it has none. */
  trouble?: unknown;
  used: number;
}

/** What every one of them can do. */
function common(first: EnvironmentCapabilities, second: EnvironmentCapabilities): EnvironmentCapabilities {
  const both = <T>(one: readonly T[] = [], other: readonly T[] = []) => one.filter((item) => other.includes(item));
  const ways = (name: keyof typeof first.resources) => both(first.resources[name], second.resources[name]);
  return {
    networkModes: both(first.networkModes, second.networkModes),
    changesNetwork: first.changesNetwork && second.changesNetwork,
    compose: first.compose && second.compose,
    mounts: both(first.mounts, second.mounts),
    snapshots: first.snapshots && second.snapshots,
    gpus: first.gpus && second.gpus,
    users: first.users && second.users,
    resources: { cpus: ways("cpus"), memoryMb: ways("memoryMb"), storageMb: ways("storageMb") },
    remedies: { ...second.remedies, ...first.remedies },
  };
}

const flat = ({ remedies: _, ...capabilities }: EnvironmentCapabilities) => JSON.stringify(capabilities);

/** One environment made of workers on several hosts. A host that is lost is tried again until the job ends. */
export async function openPool({ hosts, outageMs, log }: PoolSettings): Promise<Environment & AsyncDisposable> {
  const members: Member[] = hosts.map((host) => ({ ...host, used: 0 }));
  const lifetime = new AbortController();
  const live = () => members.filter((member): member is Member & { worker: Worker } => !!member.worker?.isOpen());
  const troubles = () => members.map(({ name, trouble }) => `\n  ${name}: ${messageOf(trouble)}`).join("");
  let changed: Promise<void>;
  let announceChange = () => {};
  function change() {
    announceChange();
    changed = new Promise((resolve) => {
      announceChange = resolve;
    });
  }
  change();

  async function connect(member: Member, required?: EnvironmentCapabilities) {
    try {
      const worker = await member.connect(lifetime.signal);
      if (required && flat(common(required, worker.capabilities)) !== flat(required)) {
        await worker.close();
        throw new Error("It can do less than the hosts that the job was planned for.");
      }
      member.worker = worker;
    } catch (error) {
      member.trouble = error;
    }
  }

  await Promise.all(members.map((member) => connect(member)));
  const closeAll = () => Promise.all(members.map(({ worker }) => worker?.close()));
  const mistake = members.find(({ trouble }) => HarborError.is(trouble))?.trouble;
  const [first] = live();
  if (mistake || !first) {
    await closeAll();
    const hint = "Check the names and the network; `ssh HOST` should log in without asking anything.";
    throw mistake ?? new HarborError("ENVIRONMENT_UNAVAILABLE", `No host can be reached.${troubles()}`, { hint });
  }
  const capabilities = live().reduce(
    (sofar, { worker }) => common(sofar, worker.capabilities),
    first.worker.capabilities,
  );

  let lastLossAt = 0;
  async function keepConnected(member: Member) {
    const { signal } = lifetime;
    for (let waitMs = RETRY_MS.first; ; waitMs = Math.min(2 * waitMs, RETRY_MS.longest)) {
      if (member.worker) {
        const { detail } = await member.worker.ended;
        Object.assign(member, { worker: undefined, trouble: new Error(detail) });
        [lastLossAt, waitMs] = [Date.now(), RETRY_MS.first];
      }
      if (signal.aborted) return;
      if (waitMs === RETRY_MS.first)
        log.warn(`${member.name} is left out until it answers. ${messageOf(member.trouble)}`);
      change();
      await sleep(waitMs, undefined, { signal }).catch(() => {});
      if (!signal.aborted) await connect(member, capabilities);
      if (signal.aborted) return member.worker?.close();
      if (member.worker) log.info(`${member.name} is in use again.`);
      change();
    }
  }
  const keepers = members.map(keepConnected);

  /** Waits until `pick` finds something. Each failed attempt to reach a host is a change, so an outage is noticed. */
  async function when<T>(pick: () => T | undefined, signal?: AbortSignal): Promise<T> {
    for (;;) {
      signal?.throwIfAborted();
      const picked = pick();
      if (picked) return picked;
      if (members.every(({ worker }) => !worker) && Date.now() - lastLossAt > outageMs) {
        const message = `No host has answered for ${outageMs / 1000} s. Resume the job when one does.${troubles()}`;
        throw new TrialFailure("SSHAccessError", message, { blame: "outside", stopsJob: true });
      }
      await untilAborted(changed, signal);
    }
  }

  function takeSlot(evenIfFull: boolean) {
    const [emptiest] = live().sort((one, other) => one.used / one.slots - other.used / other.slots);
    if (!emptiest || (emptiest.used >= emptiest.slots && !evenIfFull)) return undefined;
    emptiest.used++;
    return { member: emptiest, worker: emptiest.worker };
  }

  let turn = 0;
  const fromEach = async <T>(ask: (worker: Worker) => Promise<T[]>) =>
    (await Promise.all(live().map(({ worker }) => ask(worker)))).flat();

  return {
    capabilities,
    ...imagesThrough((signal) => when(() => live()[turn++ % live().length]?.worker, signal)),
    async start(request) {
      // Were a trial's second sandbox to wait, trials that each hold a slot could wait for one another for ever.
      const pick = () => takeSlot(request.holdsAnother ?? false);
      const { member, worker } = pick() ?? (await request.whileQueued(() => when(pick, request.signal)));
      async function release() {
        member.used--;
        change();
      }
      try {
        return await worker.start(request, release);
      } catch (error) {
        // A host whose engine has died would fail at once, always have room, and so use up every trial's retries.
        if (!request.signal.aborted) await worker.leftovers().catch(() => worker.close());
        await release();
        throw error;
      }
    },
    leftovers: () => fromEach((worker) => worker.leftovers()),
    cached: () => fromEach((worker) => worker.cached()),
    checkup: async (signal) => [
      ...members.map(({ name: subject, worker, slots, trouble }): Finding => {
        if (worker) return { subject, status: "ok", detail: `connected, with ${slots} slots` };
        const remedy = "Bring it back or leave it out. Until then its trials go to the other hosts.";
        return { subject, status: "warning", detail: messageOf(trouble), remedy };
      }),
      ...(await fromEach((worker) => worker.checkup(signal))),
    ],
    async [Symbol.asyncDispose]() {
      lifetime.abort();
      await closeAll();
      await Promise.all(keepers);
    },
  };
}
