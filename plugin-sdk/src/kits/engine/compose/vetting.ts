import { BlockList, isIPv6 } from "node:net";
import { isAbsolute, resolve } from "node:path";
import { isWithin } from "./references.ts";
import { type Model, type Network, replicasOf, type Service } from "./schema.ts";

const words = (text: string) => new Set(text.split(/\s+/));

// Whatever is not listed is refused, so that a field which Compose gains later is not let through unseen.
const SERVICE_FIELDS = words(`attach blkio_config build cap_add cap_drop cgroup command configs
  container_name cpu_count cpu_percent cpu_period cpu_quota cpu_shares cpus cpuset depends_on deploy develop dns dns_opt
  dns_search domainname entrypoint env_file environment expose extra_hosts gpus group_add healthcheck hostname image init
  ipc label_file labels links logging mac_address mem_limit mem_reservation mem_swappiness memswap_limit network_mode
  networks pid pids_limit platform ports post_start pre_stop profiles pull_policy read_only restart scale secrets
  security_opt shm_size stdin_open stop_grace_period stop_signal storage_opt sysctls tmpfs tty ulimits user volumes
  volumes_from working_dir`);
const BUILD_FIELDS = words(`additional_contexts args context dockerfile dockerfile_inline extra_hosts labels network
  no_cache platforms pull secrets shm_size target ulimits`);
/** The engine's defaults, and those that reach no further than the container. */
const CONFINED_CAPABILITIES = words(`AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID IPC_LOCK KILL MKNOD NET_BIND_SERVICE
  SETFCAP SETGID SETPCAP SETUID SYS_CHROOT SYS_NICE SYS_PTRACE`);
const NETWORK_CAPABILITIES = words("NET_ADMIN NET_RAW");

const PRIVATE = new BlockList();
for (const range of ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"])
  PRIVATE.addSubnet(range.replace(/\/.*/, ""), Number(range.replace(/.*\//, "")));

export interface Bounds {
  taskDir: string;
  /** Whether any phase has a policy other than `public`. */
  restricted: boolean;
  /** Sources of binds that Harbor replaces. */
  isLogPath(source: string): boolean;
}

/** Names each field of a task's Compose model that would give it something of the host's. */
export function hostAccess(model: Model, bounds: Bounds): string[] {
  const prefixed = <Entry>(section: string, entries: Record<string, Entry>, check: (entry: Entry) => unknown[]) =>
    Object.entries(entries).flatMap(([name, entry]) =>
      check(entry)
        .filter(Boolean)
        .map((finding) => `${section}.${name}.${finding}`),
    );
  const ofContent = ({ external, file }: Model["secrets"][string]) => [
    external && "external",
    file && !isWithin(bounds.taskDir, file) && `file (${file} is outside the task)`,
  ];
  return [
    ...prefixed("services", model.services, (service) => ofService(service, bounds)),
    ...prefixed("networks", model.networks, ofNetwork),
    ...prefixed("volumes", model.volumes, ({ external, driver = "local", driver_opts }) => [
      external && "external",
      driver !== "local" && `driver (${driver})`,
      driver_opts && driver_opts.type !== "tmpfs" && "driver_opts",
      /bind/.test(driver_opts?.o ?? "") && "driver_opts.o",
    ]),
    ...prefixed("secrets", model.secrets, ofContent),
    ...prefixed("configs", model.configs, ofContent),
  ];
}

const unknownFields = (fields: object, known: Set<string>) =>
  Object.entries(fields).flatMap(([key, value]) => (value && !known.has(key) && !key.startsWith("x-") ? [key] : []));

function ofService(service: Service, { taskDir, restricted, isLogPath }: Bounds): unknown[] {
  const { build = {}, cap_add = [], security_opt = [], volumes = [], volumes_from = [] } = service;
  const unless = (key: "network_mode" | "pid" | "ipc" | "cgroup", allowed: RegExp) =>
    service[key] && !allowed.test(service[key]) && `${key} (${service[key]})`;
  const outside = (key: string, path: string) =>
    !(isAbsolute(path) && isWithin(taskDir, path)) && `${key} (${path} is outside the task)`;
  const isConfined = (name: string) =>
    CONFINED_CAPABILITIES.has(name) || (!restricted && NETWORK_CAPABILITIES.has(name));

  return [
    ...unknownFields(service, SERVICE_FIELDS),
    unless("network_mode", /^(none|bridge|default|service:.*)$/),
    unless("pid", /^service:/),
    unless("ipc", /^(none|private|shareable|service:.*)$/),
    unless("cgroup", /^private$/),
    ...cap_add.map((name) => !isConfined(name.toUpperCase().replace(/^CAP_/, "")) && `cap_add (${name})`),
    ...security_opt.map((option) => !option.startsWith("no-new-privileges") && `security_opt (${option})`),
    ...volumes_from.map((source) => source.startsWith("container:") && `volumes_from (${source})`),
    ...(["post_start", "pre_stop"] as const).map(
      (key) => service[key]?.some(({ privileged }) => privileged) && `${key}.privileged`,
    ),
    service.deploy?.resources?.reservations?.devices?.some(({ driver = "nvidia" }) => driver !== "nvidia") &&
      "deploy.resources.reservations.devices",
    ...volumes.map(({ type, source = "", read_only }) => {
      if (type === "volume" || type === "tmpfs" || (type === "bind" && isLogPath(source))) return false;
      if (type !== "bind") return `volumes (the type ${type})`;
      return outside("volumes", source) || (!read_only && `volumes (${source} is writable; add :ro)`);
    }),
    ...unknownFields(build, BUILD_FIELDS).map((key) => `build.${key}`),
    build.network && !/^(none|default)$/.test(build.network) && `build.network (${build.network})`,
    build.context && outside("build.context", build.context),
    build.dockerfile && outside("build.dockerfile", resolve(build.context ?? "", build.dockerfile)),
    ...Object.values(build.additional_contexts ?? {}).map(
      (source) => !/^(service:|docker-image:\/\/)/.test(source) && outside("build.additional_contexts", source),
    ),
  ];
}

function ofNetwork({ external, driver = "bridge", driver_opts, ipam }: Network): unknown[] {
  // The engine's machine routes a network's addresses to it, and so would lose whatever else had them.
  const isPrivate = ([address = "", prefix]: string[]) =>
    isIPv6(address) ? /^fd..:/i.test(address) && Number(prefix) >= 48 : PRIVATE.check(address) && Number(prefix) >= 16;
  return [
    external && "external",
    driver !== "bridge" && `driver (${driver})`,
    driver_opts && "driver_opts",
    ipam?.driver && ipam.driver !== "default" && `ipam.driver (${ipam.driver})`,
    ...(ipam?.config ?? []).map(
      ({ subnet = "" }) => !isPrivate(subnet.split("/")) && `ipam (${subnet} is not a private range of /16 or less)`,
    ),
  ];
}

/** Names what no network policy could cover, whoever asked for it. */
export function beyondPolicy({ services, networks }: Model, isGuarded: boolean): string[] {
  return [
    ...Object.entries(services)
      .filter(([, service]) => isGuarded && replicasOf(service) > 1)
      .map(([name]) => `the replicas of ${name}`),
    ...Object.entries(services)
      .filter(([, { network_mode = "none" }]) => !/^(none|service:.*)$/.test(network_mode))
      .map(([name]) => `services.${name}.network_mode`),
    ...Object.entries(networks)
      .filter(([, { external, driver = "bridge" }]) => external || driver !== "bridge")
      .map(([name]) => `networks.${name}`),
  ];
}
