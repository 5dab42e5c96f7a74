import { messageOf, type NetworkPolicy, quote, type Sandbox, type StartRequest } from "../../../index.ts";
import { connectShell } from "../../shell-sandbox/index.ts";
import { startMainProcess } from "../../shell-sandbox/main-process.ts";
import { randomName } from "../host/store.ts";
import type { Unpacked } from "../images/image.ts";
import type { Launcher } from "../settings.ts";
import { type BootRequest, type Box, boot, type Host } from "./boot.ts";

/** A sandbox's network, with the run's options applied. */
export interface NetworkPlan {
  /** The policy that will hold when one is asked for. */
  inForce(asked: NetworkPolicy): NetworkPolicy;
  route: BootRequest["route"];
}

export async function startSandbox(
  host: Host,
  request: StartRequest & { image: Unpacked },
  network: NetworkPlan,
  launcher: Launcher | undefined,
): Promise<Sandbox> {
  const { spec, image, packs, owner } = request;
  const workdir = spec.workdir ?? image.config.workdir;
  const user = image.config.user || "0";
  const { cpus, memoryMb, storageMb } = spec.resources;
  const enforcement = Object.entries({ cpus, memoryMb, storageMb }).flatMap(([name, resource]) =>
    resource ? [[name, resource.enforcement]] : [],
  );
  // Snapshots share it, as they share the network.
  const info = { workdir, network: network.inForce(spec.network).mode, enforcement: Object.fromEntries(enforcement) };
  const common = {
    image,
    packs,
    owner,
    resources: spec.resources,
    mounts: spec.mounts ?? [],
    launcher,
    gpus: spec.gpus,
  };
  const first = await boot(host, { ...common, workdir, route: network.route, signal: request.signal });
  const env = { ...(launcher?.variables(first.variables, image.config.env) ?? image.config.env), ...spec.env };

  async function setNetwork(asked: NetworkPolicy) {
    const policy = network.inForce(asked);
    if (first.route?.setPolicy) first.route.setPolicy(policy);
    else if (policy.mode !== info.network)
      throw new Error(`The sandbox was not started for a change to ${policy.mode}.`);
    info.network = policy.mode;
  }

  async function connect(box: Box, signal: AbortSignal): Promise<Sandbox> {
    const copies: Sandbox[] = [];
    void first.route?.lost.then(box.lose);
    try {
      const connection = await connectShell(box.machine, { user, workdir, env, hasFolders: box.hasFolders, signal });
      if (box === first) await startMainProcess(connection, image.config, spec, signal);
      return {
        ...connection,
        info,
        setNetwork,
        diagnose: box.diagnose,
        fullDisk: box.fullDisk,
        inspection: box.inspection,
        async snapshot(signal) {
          const copy = await connect(await boot(host, { ...common, original: box, signal }), signal);
          copies.push(copy);
          return copy;
        },
        async stop(options) {
          await Promise.all([box.stop(options.keep), ...copies.map((copy) => copy.stop(options))]);
        },
        async attach({ argv, user: asUser = user }) {
          // Variables may be secret, so they go by way of the sandbox's memory rather than a command line.
          const path = `/dev/shm/.${randomName()}`;
          const variables = Object.entries({ TERM: "xterm", ...env }).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
          const stdin = variables.map(([name, value]) => `export ${name}=${quote(value)}\n`).join("");
          const save = `while IFS= read -r line; do printf '%s\\n' "$line"; done >${path}`;
          await connection.exec({ argv: ["/bin/sh", "-c", save], user: asUser, stdin });
          return box.onTerminal(
            ["/bin/sh", "-c", `. ${path}; : >${path}; cd ${quote(workdir)} && exec "$@"`, "sh", ...argv],
            asUser,
          );
        },
      };
    } catch (error) {
      await box.stop(false);
      signal.throwIfAborted();
      throw new Error(`Could not start /bin/sh in the image: ${messageOf(error)}`, { cause: error });
    }
  }
  return connect(first, request.signal);
}
