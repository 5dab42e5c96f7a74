import type { Sandbox, UpdateSandboxNetworkSettings } from "@daytona/api-client";
import { messageOf, type NetworkPolicy, type ProviderContext } from "@harbor/plugin-sdk";
import { type Instance, persist, pollUntil, splitEntries, type Vendor } from "@harbor/plugin-sdk/hosted";
import { type Account, call, classify, clientOf } from "./client.ts";
import type { DaytonaOptions } from "./options.ts";
import { snapshotImages } from "./snapshots.ts";

const COMMAND_TIMEOUT_SEC = 40;
const CLOCK_SLACK_MS = 30_000;
const WAITING_FOR_RUNNER = ["pending_build", "pulling_snapshot"];
const BOOTING = ["creating", "starting", "restoring", "unknown"];
const ENDED = ["destroyed", "destroying"];
/** Killing the daemon inside stops a sandbox or puts it in error. It takes Daytona's API to bring it to one of these. */
const ENDED_FROM_OUTSIDE = /^(paus|archiv)/;
/** A stopped sandbox that is kept for this long after its last renewal is still there to be asked about. */
const LONG_ENOUGH_MINS = 5;

function firewall({ mode, allowedHosts }: NetworkPolicy): UpdateSandboxNetworkSettings {
  const { names, ranges } = splitEntries(mode === "allowlist" ? allowedHosts : []);
  if (names.length > 0) return { domainAllowList: names.join() };
  // An empty list would mean no list.
  return ranges.length > 0 ? { networkAllowList: ranges.join() } : { networkBlockAll: mode !== "public" };
}

/** Some tiers have a policy of their own, and a change may leave part of the old one. */
function checkFirewall(sandbox: Sandbox, policy: NetworkPolicy) {
  const [found, wanted] = [sandbox, firewall(policy)].map(({ networkBlockAll, networkAllowList, domainAllowList }) =>
    JSON.stringify([
      networkBlockAll ?? false,
      ...[networkAllowList, domainAllowList].map((list) => (list ?? "").split(",").sort()),
    ]),
  );
  if (found !== wanted)
    throw Object.assign(new Error(`It did not apply the ${policy.mode} policy as asked.`), { status: 400 });
}

export function daytonaVendor(
  account: Account,
  options: DaytonaOptions,
  { log }: ProviderContext,
): Omit<Vendor, "keyRemedy"> {
  const client = clientOf(account);
  const { sandboxes } = client;

  function instance(created: Sandbox, network: NetworkPolicy): Instance {
    const { id, autoDestroyAt, autoDeleteInterval = 0 } = created;
    const staysOnRecord = autoDeleteInterval < 0 || autoDeleteInterval >= LONG_ENOUGH_MINS;
    const { process, files } = client.toolbox(created.toolboxProxyUrl, id);
    const get = (signal: AbortSignal) => call(sandboxes.getSandbox(id, undefined, undefined, { signal }));
    const leaves = (states: string[], signal: AbortSignal) =>
      pollUntil(async () => {
        const sandbox = await persist({ classify }, get, signal);
        return states.includes(`${sandbox.state}`) ? undefined : sandbox;
      }, signal);

    return {
      id,
      async ready({ whileQueued, signal }) {
        let sandbox = created;
        while (sandbox.state !== "started") {
          if (WAITING_FOR_RUNNER.includes(`${sandbox.state}`))
            sandbox = await whileQueued(() => leaves(WAITING_FOR_RUNNER, signal));
          else if (BOOTING.includes(`${sandbox.state}`)) sandbox = await leaves(BOOTING, signal);
          else throw new Error(`The sandbox ended: ${sandbox.errorReason ?? sandbox.state}.`);
        }
        checkFirewall(sandbox, network);
        if (options.expose_sandbox_id) log.info(`Daytona sandbox ${id} has started.`);
      },
      run: async (command, signal) =>
        (await call(process.executeCommand({ command, timeout: COMMAND_TIMEOUT_SEC }, { signal }))).result ?? "",
      put: async (path, content, signal) =>
        void (await call(files.uploadFile(path, new File([content], "file"), { signal }))),
      get: async (path, signal) =>
        (await call(
          files.downloadFile(path, { signal, responseType: "stream" }),
        )) as unknown as AsyncIterable<Uint8Array>,
      renew: (signal) => call(sandboxes.updateLastActivity(id, undefined, undefined, { signal })),
      async setNetwork(policy, signal) {
        checkFirewall(await call(sandboxes.updateNetworkSettings(id, firewall(policy), undefined, { signal })), policy);
      },
      async diagnose(signal) {
        const isPastItsTime = Date.now() > Date.parse(autoDestroyAt ?? "") - CLOCK_SLACK_MS;
        const found = await get(signal).catch((error) => {
          if (!(isPastItsTime || staysOnRecord) || classify(error).kind !== "gone") throw error;
        });
        if (found?.state === "started") return { state: "running", outOfMemory: false };
        if (isPastItsTime) return { state: "lost", outOfMemory: false, detail: "It reached ttl_minutes." };
        if (!found || (staysOnRecord && found.desiredState === "destroyed"))
          return { state: "lost", outOfMemory: false, detail: "It was removed from outside." };
        const state = found.spotEvictedAt || ENDED_FROM_OUTSIDE.test(`${found.state}`) ? "lost" : "exited";
        return { state, outOfMemory: false, detail: `Daytona says: ${found.errorReason ?? found.state}.` };
      },
    };
  }

  return {
    title: "Daytona",
    network: {
      modes: ["public", "no-network", "allowlist"],
      entries: ["hostnames", "wildcards", "IPv4 addresses", "IPv4 ranges"],
      changes: true,
      refusal({ mode, allowedHosts }) {
        const { names, ranges } = splitEntries(allowedHosts);
        const isMixed = mode === "allowlist" && names.length > 0 && ranges.length > 0;
        return isMixed ? "Daytona cannot allow both names and addresses." : undefined;
      },
    },
    resources: { cpus: ["request"], memoryMb: ["request"], storageMb: ["request"] },
    gpus: true,
    images: snapshotImages(client, account, options.snapshot_template_name),
    docker: {
      image: options.dind_snapshot ?? options.dind_image,
      isReady: options.dind_snapshot !== undefined,
      daemonArgs: options.registry_mirrors.map((url) => `--registry-mirror=${url}`),
      waitSec: options.dockerd_wait_sec,
    },
    async create({ name, labels, image, network }, signal) {
      const wanted = {
        name,
        snapshot: image,
        user: "root",
        labels: { ...options.labels, ...labels },
        target: account.region,
        autoStopInterval: options.auto_stop_interval_mins,
        ttlMinutes: options.ttl_minutes,
        secrets: Object.entries(options.secrets).map(([variable, secret]) => ({ [variable]: secret })),
        ...(network.mode !== "public" && firewall(network)),
      };
      const create = (autoDeleteInterval: number) =>
        call(sandboxes.createSandbox({ ...wanted, autoDeleteInterval }, undefined, { signal }));
      // A sandbox with a GPU, and any in some regions, must be deleted as soon as it stops.
      const created = await create(options.auto_delete_interval_mins).catch((error) =>
        classify(error).kind !== "passing" && /ephemeral/i.test(messageOf(error)) ? create(0) : Promise.reject(error),
      );
      return instance(created, network);
    },
    async list([key, value]) {
      const found = [];
      let cursor: string | undefined;
      do {
        const page = await call(
          sandboxes.listSandboxes(undefined, cursor, 100, undefined, undefined, JSON.stringify({ [key]: value })),
        );
        found.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      return found.filter(({ state, desiredState }) => !ENDED.includes(`${state}`) && desiredState !== "destroyed");
    },
    destroy: async (id, signal) => void (await call(sandboxes.deleteSandbox(id, undefined, { signal }))),
    classify,
  };
}
