import type { Finding, ProviderContext } from "@harbor/plugin-sdk";
import { commonSettings, type Dialect, engineEnvironment, engineOptions } from "@harbor/plugin-sdk/engine";
import type { ClientConfig } from "@harbor/plugin-sdk/images";
import type { PodmanOptions } from "./index.ts";
import { podmanInfo, wasStopped } from "./libpod.ts";
import type { Service } from "./service.ts";

const REMEDIES = {
  networkModes: "A public network needs pasta or slirp4netns. Install one.",
  users:
    "Install newuidmap (uidmap), give your user 65,536 ids in /etc/subuid and /etc/subgid, and run `podman system migrate`.",
  resources: "Podman limits only CPU and memory, and when rootless needs cgroup v2 with those controllers delegated.",
  compose: "On Podman's networks, one trial's services would be within another's reach. Use -e docker.",
  gpus: "Use -e docker or -e apptainer.",
  mounts: "Podman takes binds and volumes.",
};

/** The engine kit's environment, less what this Podman would accept and not enforce. */
export async function openEnvironment(
  service: Service,
  options: PodmanOptions,
  config: ClientConfig,
  context: ProviderContext,
): ReturnType<typeof engineEnvironment> {
  const { transport } = service;
  const { host, store, version } = await podmanInfo(transport);
  const { rootless } = host.security;
  // Podman's bridges cannot keep their containers apart. With one of these each has a network of its own.
  const route = (["pasta", "slirp4netns"] as const).find(
    (name) => host[name]?.executable && (rootless || name !== "pasta"),
  );
  const dialect: Dialect = {
    publicNetworkMode: route,
    // Given the options of `ps`, Podman would run the container's own, which an agent can replace.
    processColumns: "pid,ppid,pgid,state,args",
    tiesJoinedContainers: true,
    wasStopped: (id, signal) => wasStopped(transport, version.Version, id, signal),
  };
  const settings = {
    ...commonSettings(engineOptions.parse({ keep_containers: options.keep_containers }), transport, config, context),
    dialect,
    useBuildKit: false,
    gpus: false,
  };
  const environment = await engineEnvironment(transport, context, settings);

  const { capabilities } = environment;
  const users = !rootless || (host.idMappings.uidmap?.length ?? 0) > 1;
  const controllers = rootless && host.cgroupVersion !== "v2" ? [] : (host.cgroupControllers ?? []);
  const limit = (controller: string) => (controllers.includes(controller) ? (["limit"] as const) : []);

  const warningUnless = (holds: unknown, subject: string, detail: string, remedy: string): Finding[] =>
    holds ? [] : [{ subject, status: "warning", detail, remedy }];

  return {
    ...environment,
    capabilities: {
      ...capabilities,
      networkModes: capabilities.networkModes.filter((mode) => route || mode !== "public"),
      mounts: ["bind", "volume"],
      compose: false,
      users,
      resources: { cpus: limit("cpu"), memoryMb: limit("memory"), storageMb: [] },
      remedies: REMEDIES,
    },
    async refusals(spec) {
      // Without events, a container that someone killed would count against the agent.
      if (host.eventLogger === "none")
        return ['Podman records no events. Set events_logger = "file" in containers.conf.'];
      return spec.compose ? [] : ((await environment.refusals?.(spec)) ?? []);
    },
    checkup: async () => [
      {
        subject: "Podman",
        status: "ok",
        detail: `${version.Version}, ${rootless ? "rootless" : "rootful"}, with storage in ${store.graphRoot}`,
      },
      ...warningUnless(route, "network", "Public tasks are refused.", REMEDIES.networkModes),
      ...warningUnless(users, "users", "Containers have only root, and most images do not unpack.", REMEDIES.users),
      ...warningUnless(controllers.includes("memory"), "limits", "Memory is not limited.", REMEDIES.resources),
      ...warningUnless(
        store.graphDriverName !== "vfs",
        "storage",
        "With vfs, each trial copies its whole image.",
        'Set driver = "overlay" in storage.conf.',
      ),
    ],
    async [Symbol.asyncDispose]() {
      await environment[Symbol.asyncDispose]();
      await service[Symbol.asyncDispose]();
    },
  };
}
