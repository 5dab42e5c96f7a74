import { messageOf, type NetworkPolicy, type ProviderContext } from "@harbor/plugin-sdk";
import { readImageConfig } from "@harbor/plugin-sdk/dockerfile";
import {
  BuildFailure,
  faultOfStatus,
  type Instance,
  persist,
  type Vendor,
  type VendorImages,
} from "@harbor/plugin-sdk/hosted";
import type { Connection, EgressRules, Sdk, SdkSandbox } from "./sdk.ts";
import { addSteps, baseOf, cannotBuild } from "./steps.ts";

const COMMAND_TIMEOUT_MS = 40_000;
const CLOCK_SLACK_MS = 30_000;
const STATUS_OF_ERROR: Record<string, number> = {
  AuthenticationError: 401,
  RateLimitError: 429,
  NotFoundError: 404,
  SandboxNotFoundError: 404,
  FileNotFoundError: 404,
  InvalidArgumentError: 400,
  NotEnoughSpaceError: 400,
};

/** Other errors carry their status only at the start of their message. */
const statusOf = (error: unknown) =>
  (error instanceof Error && STATUS_OF_ERROR[error.name]) || Number(/^(\d{3}): /.exec(messageOf(error))?.[1]);

const classify = (error: unknown) => faultOfStatus(statusOf(error));

function egress({ mode, allowedHosts }: NetworkPolicy): EgressRules {
  if (mode === "public") return {};
  return {
    ...(mode === "allowlist" && allowedHosts.length > 0 && { allowOut: [...allowedHosts] }),
    denyOut: ["0.0.0.0/0"],
  };
}

export function e2bVendor(
  sdk: Sdk,
  connection: Connection,
  context: ProviderContext,
): Omit<Vendor, "title" | "keyRemedy"> {
  const { Sandbox, Template } = sdk;

  const images: VendorImages = {
    holdSize: true,
    cannotBuild,
    find: async (name, signal) => ((await Template.exists(name, { ...connection, signal })) ? name : undefined),
    async build({ name, dockerfile, context: files, size, rebuild, output, signal }) {
      const { image } = baseOf(dockerfile);
      const template = sdk.fromImage(image, files ? { fileContextPath: files.dir } : {});
      addSteps(template, dockerfile, await readImageConfig(image, "linux/amd64", context, signal));
      const options = {
        ...connection,
        // It takes one CPU or an even number, and an even number of MiB.
        cpuCount: size.cpus && (size.cpus <= 1 ? 1 : 2 * Math.ceil(size.cpus / 2)),
        memoryMB: size.memoryMb && 2 * Math.ceil(size.memoryMb / 2),
        skipCache: rebuild,
        onBuildLogs: ({ message }: { message: string }) => output(`${message}\n`),
        signal,
      };
      await Template.build(template as never, name, options).catch((cause) => {
        throw cause.name === "BuildError" && !statusOf(cause) ? new BuildFailure(cause.message, { cause }) : cause;
      });
      return name;
    },
  };

  function instance({ sandboxId: id, commands, files }: SdkSandbox, leaseSec: number): Instance {
    let endsAt = Number.POSITIVE_INFINITY;
    // The plan's limit on a sandbox's life cuts a renewal short without a word.
    const noteEnd = async (signal: AbortSignal) => {
      endsAt = (await Sandbox.getInfo(id, { ...connection, signal })).endAt.getTime();
    };
    return {
      id,
      ready: ({ signal }) => persist({ classify }, noteEnd, signal),
      run: (command, signal) =>
        commands.run(command, { user: "root", cwd: "/", timeoutMs: COMMAND_TIMEOUT_MS, signal }).then(
          ({ stdout }) => stdout,
          (error) => (error.name === "CommandExitError" ? error.stdout : Promise.reject(error)),
        ),
      put: async (path, content, signal) =>
        void (await files.write(path, new Blob([content]), { user: "root", signal })),
      get: (path, signal) => files.read(path, { format: "stream", user: "root", signal }),
      async renew(signal) {
        await Sandbox.setTimeout(id, leaseSec * 1000, { ...connection, signal });
        await noteEnd(signal);
      },
      setNetwork: (policy, signal) => sdk.setNetwork(id, egress(policy), { ...connection, signal }),
      async diagnose(signal) {
        try {
          const { state } = await Sandbox.getInfo(id, { ...connection, signal });
          if (state === "running") return { state, outOfMemory: false };
          return { state: "lost", outOfMemory: false, detail: `It was ${state} from outside.` };
        } catch (error) {
          if (statusOf(error) !== 404) throw error;
          if (Date.now() >= endsAt - CLOCK_SLACK_MS)
            return {
              state: "lost",
              outOfMemory: false,
              detail: "It reached the end of the life that the plan allows.",
            };
          const reason = await sdk.killReason?.(id, { ...connection, signal });
          if (!reason) throw error;
          return { state: "lost", outOfMemory: false, detail: `It was killed from outside (${reason}).` };
        }
      },
    };
  }

  return {
    network: {
      modes: ["public", "no-network", "allowlist"],
      entries: ["hostnames", "wildcards", "IPv4 addresses", "IPv4 ranges"],
      changes: true,
    },
    resources: { cpus: ["request"], memoryMb: ["request"], storageMb: [] },
    images,
    async create({ image, labels, network, leaseSec }, signal) {
      const wanted = { timeoutMs: leaseSec * 1000, metadata: labels, network: egress(network) };
      return instance(await Sandbox.create(image, { ...connection, ...wanted, signal }), leaseSec);
    },
    async list([key, value], signal) {
      const pages = Sandbox.list({ ...connection, query: { metadata: { [key]: value } }, signal });
      const found = [];
      while (pages.hasNext) found.push(...(await pages.nextItems()));
      return found.map(({ sandboxId, metadata }) => ({ id: sandboxId, labels: metadata }));
    },
    destroy: async (id, signal) => void (await Sandbox.kill(id, { ...connection, signal })),
    classify,
  };
}
