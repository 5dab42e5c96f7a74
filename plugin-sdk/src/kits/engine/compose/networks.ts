import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { runnerState, type StartRequest, withinMs } from "../../../index.ts";
import { rangesOverlap } from "../../network/index.ts";
import type { Engine } from "../engine.ts";
import { reasonOf } from "../failures.ts";
import { LABELS } from "../names.ts";
import { bridgeMtu } from "../network.ts";
import type { Network } from "./schema.ts";

const TRIES_WITHOUT_WAITING = 20;
const WAIT_MS = 500;
/** For the engine to answer, and for a subnet to pass from one running trial to the next. */
const PATIENCE_MS = 60_000;
const SMALLEST_SUBNET_BITS = 4;

export interface NetworkRequest extends Pick<StartRequest, "whileQueued" | "holdsAnother" | "signal"> {
  labels: Record<string, string>;
  /** Whether nothing may leave by it, even to the engine's own machine. */
  closed: boolean;
  /** How many containers may join. */
  size: number;
}

/**
 * Makes one of a project's networks. The engine's own pools hold about thirty, so each takes a small subnet at random
 * and lets the engine say if that is taken. A network with a fixed subnet waits its turn for it.
 */
export async function createNetwork(engine: Engine, network: Network, request: NetworkRequest): Promise<void> {
  const { labels, closed, size, whileQueued, holdsAnother, signal } = request;
  const fixed = (network.ipam?.config ?? []).map(({ subnet, gateway, ip_range, aux_addresses }) => ({
    Subnet: subnet,
    Gateway: gateway,
    IPRange: ip_range,
    AuxiliaryAddresses: aux_addresses,
  }));
  const hasIpv4 = fixed.some(({ Subnet }) => !Subnet?.includes(":"));
  const wanted = [...fixed.flatMap(({ Subnet }) => Subnet ?? []), ...(hasIpv4 ? [] : [engine.compose.subnetPool])];
  const Options = {
    ...(await bridgeMtu(engine)),
    ...network.driver_opts,
    // An internal network still reaches whatever listens on the bridge's own address, so the bridge gets none.
    ...(closed && { "com.docker.network.bridge.inhibit_ipv4": "true" }),
  };

  async function create(): Promise<boolean> {
    signal.throwIfAborted();
    const Config = hasIpv4 ? fixed : [{ Subnet: randomSubnet(engine.compose.subnetPool, size) }, ...fixed];
    try {
      await engine.docker.createNetwork({
        Name: network.name ?? "",
        Driver: network.driver ?? "bridge",
        Internal: closed || network.internal,
        EnableIPv6: network.enable_ipv6 ?? false,
        IPAM: { Driver: network.ipam?.driver ?? "default", Config: Config as Record<string, string>[] },
        Options,
        Labels: { ...network.labels, ...labels },
      });
      return true;
    } catch (error) {
      if (!/overlap|already used/i.test(reasonOf(error))) throw error;
      return false;
    }
  }

  // Only a wait that is sure to end may stop the clock. A trial with another sandbox may be waiting for itself.
  const isQueued = async () => !holdsAnother && (await isHeldByRunningTrial(engine, wanted));
  const inTime = <T>(ask: () => Promise<T>) =>
    withinMs(PATIENCE_MS, ask, () => new Error("The engine did not answer."));
  async function createInTurn(): Promise<boolean> {
    for (let queuedAt = Date.now(); Date.now() - queuedAt < PATIENCE_MS; ) {
      await sleep(WAIT_MS, undefined, { signal });
      if (await inTime(create)) return true;
      if (await inTime(isQueued)) queuedAt = Date.now();
    }
    return false;
  }

  for (let tries = 1; !(await create()); tries++) {
    if (tries < TRIES_WITHOUT_WAITING) continue;
    if (tries === TRIES_WITHOUT_WAITING)
      engine.warnOnce(
        `Trials are waiting for ${hasIpv4 ? `the subnet ${fixed[0]?.Subnet}, which their Compose file fixes` : "a free subnet. Give a larger range with `--ek subnet_pool`"}.`,
      );
    if (!(await isQueued())) await sleep(WAIT_MS, undefined, { signal });
    else if (await whileQueued(createInTurn)) return;
  }
}

/** This runner's projects that no trial uses any more. One that could not be removed stays, and holds its subnets for good. */
const ending = new Set<string>();

export async function endProject(project: string, end: () => Promise<void>): Promise<void> {
  ending.add(project);
  await end();
  ending.delete(project);
}

/** A project that is kept, abandoned or itself still waiting for a subnet has no live runner, or nothing running. */
async function isHeldByRunningTrial({ docker }: Engine, subnets: readonly string[]): Promise<boolean> {
  const filters = { label: [LABELS.project] };
  const [networks, running] = await Promise.all([docker.listNetworks({ filters }), docker.listContainers({ filters })]);
  const live = running.filter(({ Labels }) => runnerState(Labels[LABELS.runner] ?? "") === "alive");
  const projects = new Set(live.map(({ Labels }) => Labels[LABELS.project]));
  for (const project of ending) projects.delete(project);
  return networks
    .filter(({ Labels }) => projects.has(Labels?.[LABELS.project]))
    .flatMap(({ IPAM }) => IPAM?.Config ?? [])
    .some(({ Subnet }) => Subnet && subnets.some((subnet) => rangesOverlap(subnet, Subnet)));
}

function randomSubnet(pool: string, containers: number): string {
  const [address = "", prefix] = pool.split("/");
  // Besides the containers: the network's own address, the gateway and broadcast.
  const hostBits = Math.max(SMALLEST_SUBNET_BITS, Math.ceil(Math.log2(containers + 3)));
  const poolSize = 2 ** (32 - Number(prefix));
  const bytes = Buffer.from(address.split(".").map(Number));
  const first = bytes.readUInt32BE() - (bytes.readUInt32BE() % poolSize);
  bytes.writeUInt32BE(first + randomInt(Math.max(1, poolSize / 2 ** hostBits)) * 2 ** hostBits);
  return `${bytes.join(".")}/${32 - hostBits}`;
}
