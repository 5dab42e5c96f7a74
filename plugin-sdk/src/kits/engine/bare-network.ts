// Even for `--network=none` an engine runs a copy of itself to register the container's namespace, which is two fifths of
// what a container costs. With `NetworkDisabled` it does not, and runc still raises loopback. But some files stay empty.
import type { SandboxInspection, SandboxSpec } from "../../index.ts";
import type { Engine } from "./engine.ts";

const hostsLines = ({ apiMinor }: Engine) => [
  "127.0.0.1\\tlocalhost",
  // Before Docker 26 any other container has no ::1, so its servers on `localhost` take 127.0.0.1.
  `::1\\t${apiMinor >= 45 ? "localhost " : ""}ip6-localhost ip6-loopback`,
  "fe00::0\\tip6-localnet",
  "ff00::0\\tip6-mcastprefix",
  "ff02::1\\tip6-allnodes",
  "ff02::2\\tip6-allrouters",
];

/** Each with a command that prints what it should hold. */
const NETWORK_FILES: Record<string, (engine: Engine) => string> = {
  "/etc/hosts": (engine) => `printf '${hostsLines(engine).join("\\n")}\\n'`,
  "/etc/hostname": () => '{ read -r name </proc/sys/kernel/hostname; echo "$name"; }',
  // Some resolvers cannot be made without a server. This one is out of reach, as any would be.
  "/etc/resolv.conf": () => "echo nameserver 192.0.2.53",
};

/** A snapshot's container would take the original's network files, and one of the run's mounts could be in their place. */
export const suitsBareNetwork = ({ info, dialect }: Engine, { snapshots, mounts }: SandboxSpec) =>
  info.DefaultRuntime === "runc" && !dialect && !snapshots && !mounts?.length;

export const networkFilesScript = (engine: Engine) =>
  Object.entries(NETWORK_FILES)
    .map(([path, print]) => `${print(engine)} >${path}`)
    .join(" && ");

/** In any other container they are mounts, and so are never among the changes. */
export const withoutNetworkFiles = (inspection: SandboxInspection): SandboxInspection => ({
  ...inspection,
  changes: async (signal) => (await inspection.changes(signal)).filter(({ path }) => !(path in NETWORK_FILES)),
});
