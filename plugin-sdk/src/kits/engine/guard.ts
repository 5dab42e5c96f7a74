import type { Container, EndpointSettings, HostConfig } from "dockerode";
import { codeOf, type Diagnosis, type NetworkPolicy, type ProviderContext } from "../../index.ts";
import { type Gate, NAME_SERVER, openGate, packDoorway } from "../network/index.ts";
import type { PackedProgram } from "../packs/index.ts";
import { tarOf } from "../shell-sandbox/index.ts";
import { Contact } from "./contact.ts";
import { createContainer, endContainer, UNATTENDED } from "./containers.ts";
import type { Engine } from "./engine.ts";
import { unless } from "./failures.ts";
import { BUILT_REPOSITORY, LABELS, uniqueName } from "./names.ts";
import type { PackMounter } from "./packs.ts";
import type { Request } from "./sandbox.ts";
import { messages } from "./streams.ts";

const EMPTY_KEY = "empty";
const ENGINE_RESOLVER = "127.0.0.11";

/** What the containers in a network namespace would have set for themselves, had they not been made to join it. */
export interface Namespace {
  hostname?: string;
  domainname?: string;
  /** Closed networks to join, by name. With none there is only a loopback. */
  networks?: Record<string, EndpointSettings>;
  settings?: Pick<HostConfig, "ExtraHosts" | "DnsSearch" | "DnsOptions" | "Sysctls">;
}

export type Enclosure = ReturnType<ReturnType<typeof enclosures>["enclose"]>;

/**
 * Enforces policies that are more than on or off. A guard is a container that holds a network namespace with no way out,
 * for a sandbox's containers to join. It runs the network kit's doorway, and shares nothing else with them.
 */
export function enclosures(engine: Engine, context: ProviderContext, mountPack: PackMounter) {
  const platform = `linux/${engine.architecture}`;
  let selfContained: PackedProgram | undefined;

  /** No task's files run with a guard's privileges: its image is empty, and its packs bring all that it needs. */
  async function emptyImage(signal: AbortSignal): Promise<string> {
    const name = `${BUILT_REPOSITORY}:${EMPTY_KEY}`;
    const exists = () => engine.docker.getImage(name).inspect().catch(unless(404));
    if (await exists()) return name;
    using _ = await engine.lock(name, signal);
    if (await exists()) return name;
    const options = { repo: name, changes: `LABEL ${LABELS.image}=${EMPTY_KEY}` };
    const root = tarOf([{ type: "directory", path: "/tmp", mode: 0o755 }]);
    for await (const _message of messages(await engine.docker.importImage(root, options)));
    return name;
  }

  async function guardProgram({ image, signal }: Pick<Request, "image" | "signal">) {
    try {
      selfContained ??= await packDoorway({ ...image, platform, hasFile: async () => false }, context, signal);
    } catch (error) {
      // This machine has no C library to lend, as on macOS, nor a way to fetch one. The task's image may have its own.
      if (codeOf((error as Error).cause) !== "INSTALLER_MISSING") throw error;
      return { program: await packDoorway(image, context, signal), image };
    }
    return { program: selfContained, image: { ...image, id: await emptyImage(signal) } };
  }

  /** One sandbox's guards. */
  function enclose(request: Request) {
    const { spec, owner, onRefusal, signal } = request;
    const guards: { container: Container; name: string; contact: Contact }[] = [];
    const gates: Gate[] = [];
    const failure = new AbortController();
    let fault: Diagnosis | undefined;
    let closed = false;
    // Engines switch IPv6 off in a container, and switching it on fails where the kernel has none.
    const listsIpv6 = [spec.network, ...(spec.network.later ?? [])].some(({ allowedHosts }) =>
      allowedHosts.join().includes(":"),
    );

    async function guard({ hostname = uniqueName("sandbox"), domainname, networks = {}, settings }: Namespace = {}) {
      const { program, image } = await guardProgram(request);
      const Mounts = [];
      for (const pack of program.packs) Mounts.push(await mountPack(pack, { ...request, image }));
      const [first, ...others] = Object.entries(networks);
      signal.throwIfAborted();
      const { container, name } = await createContainer(engine, owner, {
        ...UNATTENDED,
        Image: image.id,
        Entrypoint: program.argv,
        Cmd: first ? [ENGINE_RESOLVER] : [],
        User: "0",
        Env: ["NODE_OPTIONS="],
        Hostname: hostname,
        Domainname: domainname,
        OpenStdin: true,
        // So that it ends with its runner.
        StdinOnce: true,
        NetworkingConfig: { EndpointsConfig: Object.fromEntries(first ? [first] : []) },
        HostConfig: {
          ...UNATTENDED.HostConfig,
          ...settings,
          DnsSearch: settings?.DnsSearch ?? ["."],
          ExtraHosts: [...(settings?.ExtraHosts ?? []), ...(first ? [] : [`${hostname}:127.0.1.1`])],
          Sysctls: { ...(listsIpv6 && { "net.ipv6.conf.lo.disable_ipv6": "0" }), ...settings?.Sysctls },
          Dns: [NAME_SERVER],
          NetworkMode: first?.[0] ?? "none",
          CapDrop: ["ALL"],
          CapAdd: ["NET_ADMIN"],
          Mounts,
        },
      });
      const contact = new Contact(engine, container);
      guards.push({ container, name, contact });
      for (const [network, EndpointConfig] of others)
        await engine.docker.getNetwork(network).connect({ Container: container.id, EndpointConfig });
      const doorway = await contact.start(true);
      const gate = await openGate({ doorway, policy: spec.network, onRefusal, signal });
      gates.push(gate);

      void gate.lost.then(async (detail) => {
        const details = await container.inspect().catch(() => undefined);
        // Running the machine out of memory is the one way in which an agent could have done it.
        if (closed || details?.State.OOMKilled) return;
        fault ??= { state: "lost", outOfMemory: false, detail };
        failure.abort();
      });
      return `container:${container.id}`;
    }

    return {
      /** Starts a guard, and resolves with the network mode that joins its namespace. */
      guard,
      /** Aborts if a guard is ended from outside. */
      failed: failure.signal,
      fault: () => fault,
      setPolicy(policy: NetworkPolicy) {
        if (fault) throw new Error(fault.detail);
        for (const gate of gates) gate.setPolicy(policy);
      },
      async close(signal?: AbortSignal, keepsSandbox = false) {
        closed = true;
        for (const gate of gates) gate[Symbol.dispose]();
        for (const { contact } of guards) contact.close();
        const keep = keepsSandbox && engine.dialect?.tiesJoinedContainers === true;
        await Promise.all(guards.map(({ container, name }) => endContainer(container, name, keep, signal)));
      },
    };
  }

  return { enclose, guardProgram };
}
