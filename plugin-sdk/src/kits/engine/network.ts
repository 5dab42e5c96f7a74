import { TrialFailure } from "../../index.ts";
import type { Engine } from "./engine.ts";
import { reasonOf, unless } from "./failures.ts";
import { LABELS, uniqueName } from "./names.ts";

const MTU = "com.docker.network.driver.mtu";

/**
 * Finds or makes the bridge that all public sandboxes share, since an engine has subnets for only about thirty. Traffic
 * between its containers is dropped. Its name is unique because old engines accept duplicates and then refuse both.
 */
export async function publicNetwork(engine: Engine, signal: AbortSignal): Promise<string> {
  if (engine.dialect?.publicNetworkMode) return engine.dialect.publicNetworkMode;
  const find = async () => (await engine.docker.listNetworks({ filters: { label: [LABELS.network] } }))[0]?.Id;
  const existing = await find();
  if (existing) return existing;

  using _ = await engine.lock("network", signal);
  const options = {
    Name: uniqueName("harbor-public"),
    Driver: "bridge",
    Options: { "com.docker.network.bridge.enable_icc": "false", ...(await bridgeMtu(engine)) },
    Labels: { [LABELS.network]: "public" },
  };
  return (await find()) ?? (await engine.docker.createNetwork(options).catch(explainMissingFilter)).id;
}

/** A rootless engine cannot load the module itself, and advises a setting under which trials would reach each other. */
function explainMissingFilter(cause: unknown): never {
  if (!reasonOf(cause).includes("cannot restrict inter-container communication")) throw cause;
  const message = "The engine cannot keep trials apart. Run `sudo modprobe br_netfilter` on its machine.";
  throw new TrialFailure("SandboxStartFailedError", message, { blame: "outside", stopsJob: true, cause });
}

/** The engine's MTU setting applies only to its default bridge, and without it large packets vanish on a VPN. */
export async function bridgeMtu({ docker }: Engine): Promise<Record<string, string>> {
  const mtu = (await docker.getNetwork("bridge").inspect().catch(unless(404)))?.Options?.[MTU];
  return mtu ? { [MTU]: mtu } : {};
}
