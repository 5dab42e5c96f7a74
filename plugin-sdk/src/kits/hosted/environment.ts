import type { Environment, Finding, Image, SandboxSpec, StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { HarborError, messageOf } from "../../errors.ts";
import { quote } from "../../quote.ts";
import { currentRunner } from "../../runner.ts";
import { fleetOf, sizeOf } from "./fleet.ts";
import { instructions } from "./image-settings.ts";
import { dockerfileOf, type ImageRequest, type NamedSource, sha256, vendorImage } from "./images.ts";
import type { Lease } from "./lease.ts";
import { networkRefusals } from "./network.ts";
import { lingeringProbe, type Probe } from "./probe.ts";
import { NEVER, persist } from "./requests.ts";
import { startDirectly } from "./sandbox.ts";
import type { Vendor } from "./vendor.ts";

const LEASE_SEC = 900;
const PUBLIC = { mode: "public", allowedHosts: [] } as const;

export interface HostedImage extends Image {
  /** What the vendor starts: the task's image, or one that runs Docker. */
  handle: string;
  /** Its replacement, if the vendor turned out not to have it. */
  remade?: Promise<string> | undefined;
  onDocker: boolean;
  entrypoint: readonly string[];
  /** Where the vendor's image has lost it. */
  user: string | undefined;
}

/** The whole environment, from what is particular to a vendor. */
export function hostedEnvironment(
  vendor: Vendor,
  context: ProviderContext,
  { leaseSec = LEASE_SEC } = {},
): Environment<HostedImage> & AsyncDisposable {
  const { title, images, docker, network, platform = "linux/amd64" } = vendor;
  const fleet = fleetOf(vendor, context, leaseSec);
  const probes: { close(): Promise<void> }[] = [];

  /** Why the vendor's own kind of sandbox will not do for the task. */
  function needsDocker(spec: SandboxSpec): string | undefined {
    if (spec.compose || !images) return "It has a Compose file";
    if (spec.task.definition.environment.use_image_command) return "It runs its image's command";
    const isRestricted = [spec.network, ...(spec.network.later ?? [])].some(({ mode }) => mode !== "public");
    if (isRestricted && docker && network.modes.join() === "public") return "It restricts its network";
    if (spec.image.type !== "dockerfile" || images.given?.(spec)) return undefined;
    const dockerfile = dockerfileOf(spec.image);
    const entrypoint = instructions(dockerfile, "ENTRYPOINT").at(-1);
    if (entrypoint && !/^\[\s*(""\s*)?\]$/.test(entrypoint)) return "Its Dockerfile has an ENTRYPOINT";
    return images.cannotBuild?.(dockerfile);
  }

  function refusals(spec: SandboxSpec) {
    const reasons = [...(vendor.refusals?.(sizeOf(spec), spec) ?? [])];
    if (spec.image.type === "none" && !spec.compose && !images?.given?.(spec))
      return [...reasons, "It names no image. Add environment/Dockerfile, or set docker_image."];
    const need = needsDocker(spec);
    if (!need) return [...reasons, ...networkRefusals(vendor, spec)];
    if (!docker) reasons.push(`${need}, which needs Docker, and ${title} runs none. Use -e docker.`);
    else if (spec.gpus > 0) reasons.push(`${need}, which needs Docker, and Docker on ${title} has no GPUs.`);
    const { compose } = spec;
    if (reasons.length > 0 || !compose || docker?.isHost) return reasons;
    // Only this takes a while, so only this is a promise.
    return import("./docker.ts").then(({ composeRefusals }) => composeRefusals(context, { ...spec, compose }));
  }

  async function handleOf(spec: SandboxSpec, onDocker: boolean, request: ImageRequest, isMissing = false) {
    const host = docker?.image ?? "";
    if (!images || (onDocker && docker?.isReady)) return host;
    const source = onDocker ? ({ type: "prebuilt", reference: host, key: host } as const) : spec.image;
    const given = onDocker ? undefined : images.given?.(spec);
    const rebuild = isMissing || (source.type === "dockerfile" && source.rebuild);
    const recipe = { size: sizeOf(spec), install: onDocker ? docker?.install : undefined, rebuild };
    return given ?? vendorImage({ ...vendor, images }, context, source as NamedSource, recipe, request);
  }

  async function openLease({ spec, image, owner, whileQueued, signal }: StartRequest<HostedImage>) {
    // An engine must reach registries, and enforces the task's policy on the containers itself.
    const network = image.onDocker ? PUBLIC : spec.network;
    const open = (handle: string) =>
      fleet.open({ spec, image: handle, forDocker: image.onDocker, network, owner, whileQueued, signal });
    return open(await (image.remade ?? image.handle)).catch(async (error) => {
      // A build that failed or was cancelled can leave a name with no image behind it.
      if (!images || signal.aborted || vendor.classify(error.cause).kind !== "gone") throw error;
      const request: ImageRequest = { inBuildSlot: (work) => work(), output() {}, signal };
      image.remade ??= handleOf(spec, image.onDocker, request, true).catch((failure) => {
        image.remade = undefined;
        throw failure;
      });
      return open(await image.remade);
    });
  }

  /** Starts a sandbox and works on it, and removes it if that fails. */
  async function withLease<T>(request: StartRequest<HostedImage>, work: (lease: Lease) => Promise<T>): Promise<T> {
    const lease = await openLease(request);
    try {
      return await work(lease);
    } catch (error) {
      await lease.release().catch((cause) => context.log.warn(messageOf(cause)));
      request.signal.throwIfAborted();
      throw error;
    }
  }

  /** Docker runs it by itself, and a user's ready-made image need not be the task's. */
  async function entrypointOf(spec: SandboxSpec, onDocker: boolean, signal: AbortSignal) {
    const { image } = spec;
    const given = images?.given?.(spec);
    if (onDocker || image.type === "none" || (given && (image.type !== "prebuilt" || given !== image.reference)))
      return [];
    return (await import("./entrypoint.ts")).inheritedEntrypoint(image, platform, context, signal);
  }

  /** How to keep a `USER` that the vendor's builder ignores. A Dockerfile's steps must run as that user too. */
  async function routeOf(spec: SandboxSpec, signal: AbortSignal) {
    const { image } = spec;
    const onDocker = needsDocker(spec) !== undefined;
    if (onDocker || !images?.ignoresUser || image.type === "none") return { onDocker, user: undefined };
    const user = await (await import("./entrypoint.ts")).inheritedUser(image, platform, context, signal);
    if (!user || image.type === "prebuilt") return { onDocker, user };
    if (docker && spec.gpus === 0) return { onDocker: true, user: undefined };
    const message = `Cannot run ${spec.task.name}. Its base image has the USER ${user}, which ${title}'s builder ignores.`;
    throw new HarborError("TASK_UNSUPPORTED", message, { hint: "Build and push its image, and set docker_image." });
  }

  async function probe(spec: SandboxSpec, image: HostedImage, signal: AbortSignal): Promise<Probe> {
    const owner = { jobId: "image-probe", runner: currentRunner() };
    const request: StartRequest<HostedImage> = { spec, image, packs: [], owner, whileQueued: (wait) => wait(), signal };
    return withLease(request, async (lease) => {
      if (image.onDocker) return (await import("./docker.ts")).probeOnDocker(vendor, context, lease, request);
      const ask = (path: string, limit: AbortSignal) =>
        lease.session.ask(`[ -e ${quote(path)} ]; echo harbor $?`, limit);
      return { hasFile: async (path, limit) => (await ask(path, limit)) === "0", close: lease.release };
    });
  }

  return {
    capabilities: {
      networkModes: docker ? ["public", "no-network", "allowlist"] : network.modes,
      changesNetwork: network.changes || !images,
      compose: docker !== undefined,
      gpus: vendor.gpus ?? false,
      users: true,
      resources: vendor.resources,
      remedies: Object.fromEntries(
        ["changesNetwork", "compose", "mounts", "snapshots", "gpus"].map((name) => [name, "Use -e docker."]),
      ),
    },
    refusals,
    // The probe and, on Docker, the build itself depend on more than the image's source.
    imageKey: (spec) =>
      needsDocker(spec)
        ? sha256([spec.task.digest, spec.image, spec.compose, sizeOf(spec)])
        : sha256([images?.given?.(spec) ?? spec.image.key, images?.holdSize && sizeOf(spec), spec.gpus > 0]),
    async prepare({ spec, ...request }) {
      const { onDocker, user } = await routeOf(spec, request.signal);
      const handle = await handleOf(spec, onDocker, request);
      const files = lingeringProbe((signal) => probe(spec, image, signal));
      probes.push(files);
      const image: HostedImage = {
        // Vendors tell no digest, so this is of what the image was made from.
        digest: `sha256:${sha256([images?.given?.(spec) ?? spec.image.key, spec.compose && spec.task.digest])}`,
        platform,
        origin: spec.image.type === "prebuilt" ? "prebuilt" : "built",
        hasFile: files.hasFile,
        handle,
        onDocker,
        user,
        entrypoint: await entrypointOf(spec, onDocker, request.signal),
      };
      return image;
    },
    start: (request) =>
      withLease(request, async (lease) =>
        request.image.onDocker
          ? (await import("./docker.ts")).startOnDocker(vendor, context, lease, request)
          : startDirectly(vendor, context, lease, request),
      ),
    leftovers: () => fleet.leftovers(),
    async checkup(signal): Promise<Finding[]> {
      try {
        const { length } = await fleet.leftovers(signal);
        return [
          {
            subject: "credentials",
            status: "ok",
            detail: `${title} accepts them, and has ${length} of Harbor's sandboxes.`,
          },
        ];
      } catch (error) {
        const cause = (error instanceof Error && error.cause) || error;
        const [subject, remedy] =
          vendor.classify(cause).kind === "key"
            ? ["credentials", vendor.keyRemedy]
            : ["connection", `Check the network, and whether ${title} is up.`];
        return [{ subject, status: "failed", detail: `${title}: ${messageOf(cause)}`, remedy }];
      }
    },
    async cached() {
      const found = await persist(vendor, async (limit) => (await images?.list?.(limit)) ?? [], NEVER);
      return found.map(({ name, remove }) => ({
        description: `${title} image ${name}`,
        remove: () =>
          remove().then(
            () => true,
            () => false,
          ),
      }));
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(probes.map(({ close }) => close()));
      await vendor.close?.();
    },
  };
}
