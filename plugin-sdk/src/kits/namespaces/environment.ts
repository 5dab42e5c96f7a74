import { existsSync } from "node:fs";
import {
  DiskWatch,
  type Environment,
  HarborError,
  messageOf,
  type NetworkPolicy,
  type ProviderContext,
  type SandboxSpec,
  type StartRequest,
} from "../../index.ts";
import { hostAddon, needsGate } from "../network/index.ts";
import { PipeSupply } from "./host/pipes.ts";
import { findProgram, run } from "./host/programs.ts";
import { ResidentShell } from "./host/resident-shell.ts";
import { Store } from "./host/store.ts";
import { UserNamespace } from "./host/user-namespace.ts";
import type { StoredImage } from "./images/image.ts";
import { imageSupply } from "./images/images.ts";
import { bindRefusals, canBind } from "./sandbox/binds.ts";
import { findCgroupParents } from "./sandbox/cgroups.ts";
import { listSandboxes } from "./sandbox/folders.ts";
import { canReachOut, networkCommands, openGatedRoute, openRoute } from "./sandbox/network.ts";
import { probe } from "./sandbox/probe.ts";
import { type NetworkPlan, startSandbox } from "./sandbox/start.ts";
import { DETACHED } from "./sandbox/supervisor.ts";
import type { NamespaceSettings } from "./settings.ts";

const PROGRAMS = ["unshare", "nsenter", "setsid", "mount", "find"];

const OFFLINE: NetworkPolicy = { mode: "no-network", allowedHosts: [] };

const REMEDIES = {
  networkModes: "A public network needs slirp4netns and access to /dev/net/tun.",
  mounts: "Bind mounts need Perl, on x86-64 or arm64. For volumes and images, use -e docker.",
  snapshots: "Install GNU tar.",
  gpus: "Use -e docker.",
  users: "Run as root, or install newuidmap (uidmap) and give your user 65,536 ids in /etc/subuid and /etc/subgid.",
  resources: "Limits need a cgroup of Harbor's own: start it with `systemd-run --user --scope -p Delegate=yes`.",
};

function unavailable(name: string, reason: string, remedy: string, cause?: unknown) {
  const hint = `${remedy}, or start an engine (\`sudo systemctl start docker\`) and use -e docker.`;
  return new HarborError("ENVIRONMENT_UNAVAILABLE", `The ${name} sandbox cannot work here: ${reason}`, { hint, cause });
}

async function openNamespace(name: string): Promise<UserNamespace> {
  let namespace: UserNamespace | undefined;
  try {
    namespace = await UserNamespace.open();
    // Some systems allow the namespace but no power in it, and a container may hide parts of /proc.
    await run([...namespace.enter, "unshare", "--mount", "--pid", "--fork", "--mount-proc", "true"]);
    return namespace;
  } catch (error) {
    namespace?.[Symbol.dispose]();
    const remedy =
      "Allow them (see user.max_user_namespaces, kernel.apparmor_restrict_unprivileged_userns, or a container's seccomp profile)";
    throw unavailable(name, `user namespaces are blocked (${messageOf(error)}).`, remedy, error);
  }
}

/** Refuses a host on which no sandbox could start safely, and says what a supervisor can do on any other. */
async function checkHost({ name, launcher }: NamespaceSettings, namespace: UserNamespace) {
  if (launcher) {
    await run([...namespace.enter, ...launcher.probe]).catch((error) => {
      const reason = `${launcher.probe[0]} does not run in a user namespace (${messageOf(error)}).`;
      throw unavailable(name, reason, "If Harbor runs as root, install it where every user can run it", error);
    });
  }
  const { hasOwnSysfs, afterMounts } = await probe(namespace).catch((error) => {
    const remedy = "Allow them (see user.max_net_namespaces, or a container's security profile)";
    throw unavailable(name, `network namespaces or mounts are blocked (${messageOf(error)}).`, remedy, error);
  });
  const { unshare, rm } = afterMounts;
  if (unshare) return { hasOwnSysfs, afterMounts: { unshare, rm } };
  const reason =
    "`unshare` or one of its libraries is behind a link that climbs to /, where an image could replace it.";
  throw unavailable(name, reason, "Make that link absolute");
}

export async function openEnvironment(
  settings: NamespaceSettings,
  context: ProviderContext,
): Promise<Environment<StoredImage> & AsyncDisposable> {
  const { name, offline, launcher } = settings;
  const missing = PROGRAMS.filter((program) => !findProgram(program));
  if (missing.length > 0)
    throw unavailable(name, `it lacks ${missing.join(", ")}.`, "Install util-linux and findutils");
  await run([...DETACHED, "true"]).catch((error) => {
    throw unavailable(name, "its `env` has no --default-signal.", "Install coreutils 8.31 or later", error);
  });
  const commands = networkCommands();
  if (!commands) throw unavailable(name, "nothing can raise a loopback interface.", "Install iproute2 or Perl");

  // First, while the runner has no children in its cgroup.
  const cgroupParents = findCgroupParents();
  const namespace = await openNamespace(name);
  const probed = await checkHost(settings, namespace).catch((error) => {
    namespace[Symbol.dispose]();
    throw error;
  });
  const store = new Store(context.cacheDir, namespace, name);
  await store.sweep().catch((error) => context.log.debug(`Could not tidy ${store.dir}. ${messageOf(error)}`));
  const shell = new ResidentShell();
  const host = {
    store,
    shell,
    disk: new DiskWatch(store.dir),
    pipes: new PipeSupply(shell),
    cgroupParents,
    networkCommands: commands,
    ...probed,
  };
  const images = imageSupply(host, context, settings);
  const hasRoute = canReachOut();
  const wantsRoute = ({ network }: SandboxSpec) => network.mode === "public" && (network.declared || !offline);
  const limit = (controller: "cpu" | "memory") => (host.cgroupParents[controller] ? (["limit"] as const) : []);

  function networkRefusals(spec: SandboxSpec) {
    if (hasRoute || !wantsRoute(spec)) return [];
    const otherwise = spec.network.declared
      ? ""
      : " It is public only by default: --ek offline=true runs it with no network.";
    return [`It has a public network, which needs slirp4netns and access to /dev/net/tun.${otherwise}`];
  }

  async function planNetwork({ spec, onRefusal, signal }: StartRequest): Promise<NetworkPlan> {
    const staysOffline = spec.network.mode === "public" && !wantsRoute(spec);
    const inForce = (asked: NetworkPolicy) => (staysOffline && asked.mode === "public" ? OFFLINE : asked);
    const policy = inForce(spec.network);
    if (needsGate({ ...spec.network, ...policy, later: (spec.network.later ?? []).map(inForce) })) {
      const addon = await hostAddon(context, signal);
      const request = { policy, signal, ...(onRefusal && { onRefusal }) };
      return { inForce, route: { isPlain: false, open: (netns) => openGatedRoute(namespace, netns, addon, request) } };
    }
    if (policy.mode !== "public") return { inForce, route: undefined };
    return { inForce, route: { isPlain: true, open: (netns) => openRoute(namespace, netns, signal) } };
  }

  return {
    capabilities: {
      networkModes: hasRoute || offline ? ["no-network", "allowlist", "public"] : ["no-network", "allowlist"],
      changesNetwork: true,
      mounts: canBind() ? ["bind"] : [],
      snapshots: findProgram("tar") !== undefined,
      gpus: false,
      users: namespace.hasUsers,
      resources: { cpus: limit("cpu"), memoryMb: limit("memory"), storageMb: [] },
      remedies: {
        ...REMEDIES,
        ...(hasRoute
          ? {}
          : {
              networkModes: `${REMEDIES.networkModes} --ek offline=true runs a task that is public only by default with no network.`,
            }),
      },
    },
    refusals: async (spec) => [
      ...(offline ? networkRefusals(spec) : []),
      ...bindRefusals(spec.mounts),
      ...(await images.refusals(spec)),
    ],
    imageKey: images.imageKey,
    prepare: images.prepare,
    prefetch: async ({ spec, signal }) => needsGate(spec.network) && hostAddon(context, signal),
    async start(request) {
      const [refusal] = networkRefusals(request.spec);
      if (refusal) throw new HarborError("TASK_UNSUPPORTED", `Cannot run ${request.spec.task.name}. ${refusal}`);
      return startSandbox(host, request, await planNetwork(request), launcher);
    },
    leftovers: async () => listSandboxes(store),
    async cached() {
      const remove = async () => {
        if (store.usedByOthers) return false;
        await store.clear();
        return true;
      };
      return existsSync(store.dir) ? [{ description: `unpacked images in ${store.dir}`, remove }] : [];
    },
    async [Symbol.asyncDispose]() {
      for (const resource of [host.pipes, shell, store, namespace]) resource[Symbol.dispose]();
    },
  };
}
