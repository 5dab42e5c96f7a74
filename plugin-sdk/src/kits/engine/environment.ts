import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment, ProviderContext, Sandbox, SandboxSpec } from "../../index.ts";
import { needsGate } from "../network/index.ts";
import { suitsBareNetwork } from "./bare-network.ts";
import type { ComposeSpec } from "./compose/model.ts";
import { composeKey, mainProcess, resourceLimits } from "./container-spec.ts";
import { type Engine, type EngineSettings, openEngine } from "./engine.ts";
import { startFailure } from "./failures.ts";
import { enclosures } from "./guard.ts";
import { type EngineImage, prepareImage } from "./images.ts";
import { cached, leftovers } from "./inventory.ts";
import { engineMount } from "./mounts.ts";
import { publicNetwork } from "./network.ts";
import { packMounter } from "./packs.ts";
import { type Request, sandboxes } from "./sandbox.ts";
import type { Transport } from "./transport.ts";

const usesCompose = (spec: SandboxSpec): spec is ComposeSpec => spec.compose !== undefined;

export async function engineEnvironment(
  transport: Transport,
  context: ProviderContext,
  settings: EngineSettings,
): Promise<Environment<EngineImage> & AsyncDisposable> {
  const engine = await openEngine(transport, context, settings);
  const { CpuCfsQuota, MemoryLimit, OSType } = engine.info;
  const containers = sandboxes(engine);
  const mountPack = packMounter(engine);
  const loadCompose = async () => (await import("./compose/index.ts")).composeSupport(engine);
  let loaded: ReturnType<typeof loadCompose> | undefined;
  const compose = () => {
    loaded ??= loadCompose();
    return loaded;
  };

  const { enclose, guardProgram } = enclosures(engine, context, mountPack);

  async function startEnclosed(request: Request): Promise<Sandbox> {
    const enclosure = enclose(request);
    const sandbox = await start({ ...request, enclosure }).catch(async (error) => {
      await enclosure.close().catch(() => {});
      throw error;
    });
    const stop: Sandbox["stop"] = async (options) => {
      const outcomes = await Promise.allSettled([
        sandbox.stop(options),
        enclosure.close(options.signal, options.keep || engine.keepContainers),
      ]);
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    };
    return { ...sandbox, stop };
  }

  async function start(request: Request): Promise<Sandbox> {
    const { spec, image, enclosure, signal } = request;
    const packs = [];
    for (const pack of request.packs) packs.push(await mountPack(pack, request));
    if (usesCompose(spec)) return (await compose()).start(containers, { ...request, spec }, packs);

    const { servesCommands, options } = mainProcess(spec, image);
    const Mounts = [...(spec.mounts ?? []).map(engineMount), ...packs];
    const NetworkMode = await (enclosure?.guard() ??
      (spec.network.mode === "public" ? publicNetwork(engine, signal) : "none"));
    const HostConfig = { ...resourceLimits(engine, spec), Mounts, NetworkMode };
    // An entrypoint would start before loopback had its name.
    const NetworkDisabled = NetworkMode === "none" && servesCommands && suitsBareNetwork(engine, spec);
    return containers.launch(
      request,
      { ...options, Image: image.id, HostConfig, NetworkDisabled },
      { servesCommands, blame: "outside", hasBareNetwork: NetworkDisabled },
    );
  }

  return {
    capabilities: {
      networkModes: ["public", "no-network", "allowlist"],
      changesNetwork: true,
      mounts: ["bind", "volume", ...(engine.apiMinor >= 48 ? ["image" as const] : [])],
      snapshots: true,
      compose: true,
      gpus: settings.gpus ?? seemsToHaveGpus(engine, context),
      users: true,
      resources: { cpus: CpuCfsQuota ? ["limit"] : [], memoryMb: MemoryLimit ? ["limit"] : [], storageMb: [] },
      remedies: {
        gpus: "Install the NVIDIA Container Toolkit on the engine's machine, or pass `--ek gpus=true` if it has GPUs.",
        mounts: "Mounting an image needs Docker 28 or later.",
        resources: "An engine can only set limits, on CPU and memory; a rootless one needs cgroup v2 with delegation.",
      },
    },
    async refusals(spec) {
      if (OSType !== "linux") return [`The engine runs ${OSType} containers. Switch it to Linux containers.`];
      if (usesCompose(spec)) return (await compose()).refusals(spec);
      return spec.image.type === "none" ? ["It names no image. Add environment/Dockerfile, or set docker_image."] : [];
    },
    imageKey: (spec) => (usesCompose(spec) ? composeKey(spec) : spec.image.key),
    prepare: async ({ spec, ...request }) =>
      usesCompose(spec) ? (await compose()).prepare({ ...request, spec }) : prepareImage(engine, { ...request, spec }),
    prefetch: async (request) => needsGate(request.spec.network) && guardProgram(request),
    start: (request) =>
      (needsGate(request.spec.network) ? startEnclosed : start)(request).catch((error) => {
        request.signal.throwIfAborted();
        throw startFailure(error);
      }),
    leftovers: () => leftovers(engine),
    checkup: async () => (await import("./checkup.ts")).checkup(engine),
    cached: () => cached(engine),
    async [Symbol.asyncDispose]() {
      await containers.close();
      transport.agent.destroy();
    },
  };
}

/** No request asks this. An engine can use GPUs through a runtime, a CDI device, or a hook that it finds on its path. */
function seemsToHaveGpus({ info, endpoint }: Engine, { env }: ProviderContext): boolean {
  const names = [...Object.keys(info.Runtimes ?? {}), ...(info.DiscoveredDevices ?? []).map(({ ID }) => ID)];
  const hasHook = (dir: string) => existsSync(join(dir, "nvidia-container-runtime-hook"));
  return (
    // Not Docker Desktop's `docker.com/gpu=webgpu`, which it lists on any machine and which serves no request for a GPU.
    names.some((name) => /nvidia|amd/.test(name)) || (endpoint.local && (env.PATH ?? "").split(delimiter).some(hasHook))
  );
}
