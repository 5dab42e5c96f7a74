// Even for `--network=none` an engine runs a copy of itself to register the container's namespace, which is two fifths of
// what a container costs. With `NetworkDisabled` it does not, and runc still raises loopback. Only /etc/hosts is then empty.
import type { SandboxInspection, SandboxSpec } from "../../index.ts";
import type { Engine } from "./engine.ts";

const HOSTS = "/etc/hosts";

/** A snapshot's container would take the original's hosts file, and one of the run's mounts could be in its place. */
export const suitsBareNetwork = ({ info, dialect }: Engine, { snapshots, mounts }: SandboxSpec) =>
  info.DefaultRuntime === "runc" && !dialect && !snapshots && !mounts?.length;

export const NAME_LOOPBACK = `printf '127.0.0.1\\tlocalhost\\n::1\\tlocalhost ip6-localhost ip6-loopback\\n' >>${HOSTS}`;

/** In any other container that file is a mount, and so is never among the changes. */
export const withoutHosts = (inspection: SandboxInspection): SandboxInspection => ({
  ...inspection,
  changes: async (signal) => (await inspection.changes(signal)).filter(({ path }) => path !== HOSTS),
});
