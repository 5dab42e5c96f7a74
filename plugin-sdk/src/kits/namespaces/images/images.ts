import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { HarborError, type PrepareRequest, type ProviderContext, quote, type SandboxSpec, z } from "../../../index.ts";
import { keyOf } from "../host/store.ts";
import { bootAlone, type Host } from "../sandbox/boot.ts";
import type { NamespaceSettings } from "../settings.ts";
import { applyDockerfile } from "./build.ts";
import { readDockerfile } from "./dockerfile.ts";
import type { fetchedImages } from "./fetched.ts";
import { hasHostProgram, hiddenDirs, hostImage } from "./host.ts";
import type { StoredImage, Unpacked } from "./image.ts";
import { localImage } from "./local.ts";

const hostProgramsSchema = z.array(z.string().min(1)).optional();

/** Decides where each task's image comes from, and gets it. */
export function imageSupply(host: Host, context: ProviderContext, settings: NamespaceSettings) {
  const { rootfs, imageFiles } = settings;
  const { store } = host;
  const path = rootfs && !["host", "image"].includes(rootfs) ? resolve(context.cwd, rootfs) : undefined;
  if (path && !existsSync(path)) {
    throw new HarborError("CONFIG_INVALID", `The ${settings.name} environment's rootfs, ${path}, does not exist.`, {
      hint: "Give a folder, an archive, host or image.",
    });
  }

  let fetching: Promise<ReturnType<typeof fetchedImages>> | undefined;
  const fetched = () => {
    fetching ??= import("./fetched.ts").then((module) =>
      module.fetchedImages(store, context, settings.pullsAfresh === true),
    );
    return fetching;
  };

  const hostPrograms = ({ task }: SandboxSpec) => task.definition.metadata.host_programs;
  const usesHost = (spec: SandboxSpec) => (rootfs ? rootfs === "host" : hostPrograms(spec) !== undefined);
  const dockerfileOf = ({ image }: SandboxSpec) =>
    image.type === "dockerfile" ? readDockerfile(image.contextDir) : undefined;

  function missingPrograms(spec: SandboxSpec): string[] {
    const listed = hostProgramsSchema.safeParse(hostPrograms(spec));
    if (!listed.success) return ['[metadata] host_programs must be a list of names, such as ["bash", "git"].'];
    const hidden = hiddenDirs(context, spec.task);
    return (listed.data ?? [])
      .filter((name) => !hasHostProgram(name, hidden))
      .map(
        (name) =>
          `It needs the host's ${name}, which is not in /usr or /bin. Install it, or use the task's image with --ek rootfs=image.`,
      );
  }

  async function refusals(spec: SandboxSpec): Promise<string[]> {
    const dockerfile = dockerfileOf(spec);
    const needsEngine = dockerfile?.needsEngine;
    const standIn = usesHost(spec) ? "the host's programs" : path;
    if (standIn && needsEngine) {
      return [
        `Its Dockerfile has ${needsEngine}, which cannot be applied to ${standIn}. Start an engine, and use --ek rootfs=image or -e docker.`,
      ];
    }
    if (standIn) return usesHost(spec) ? missingPrograms(spec) : [];
    if (spec.image.type === "none")
      return ["It names no image. Give one with --ek rootfs=DIR, or use --ek rootfs=host."];
    if (!needsEngine)
      return (
        imageFiles?.refusals(spec.image.type === "prebuilt" ? spec.image.reference : `${dockerfile?.base}`, spec) ?? []
      );
    if (await (await fetched()).canBuild(spec.image)) return [];
    return [
      `Its Dockerfile has ${needsEngine}, which only an engine can build, and none answers the docker command. Start one.`,
    ];
  }

  async function named(name: string, pinnedDigest: string | undefined, request: PrepareRequest): Promise<Unpacked> {
    const file = await imageFiles?.locate(name, request);
    if (!file) return (await fetched()).prebuilt(name, pinnedDigest, request);
    return request.inBuildSlot(() => localImage(store, realpathSync(file), request.signal, imageFiles));
  }

  async function unpack(request: PrepareRequest): Promise<Unpacked> {
    const { spec, signal } = request;
    const { image: source } = spec;
    const standIn = usesHost(spec)
      ? await hostImage(store, hiddenDirs(context, spec.task), signal)
      : path && (await localImage(store, realpathSync(path), signal, imageFiles));
    if (source.type !== "dockerfile") {
      const name = source.type === "prebuilt" ? source.reference : "";
      return standIn || named(name, request.pinnedDigest, request);
    }
    const dockerfile = readDockerfile(source.contextDir);
    if (dockerfile.needsEngine) return (await fetched()).built(source, request);
    // The pin names what was built; the store remembers which base that was built on.
    const pinnedBase = request.pinnedDigest && store.recall(`base of ${request.pinnedDigest}`);
    const base = standIn || (await named(dockerfile.base, pinnedBase, request));
    if (base.config.hasTriggers && !standIn) return (await fetched()).built(source, request);
    return applyDockerfile(host, dockerfile, source.key, base, signal);
  }

  return {
    refusals,
    imageKey: (spec: SandboxSpec) => keyOf(spec.image.key, usesHost(spec) ? hiddenDirs(context, spec.task) : rootfs),
    async prepare(request: PrepareRequest): Promise<StoredImage> {
      const [refusal] = await refusals(request.spec);
      if (refusal) throw new HarborError("TASK_UNSUPPORTED", `Cannot run ${request.spec.task.name}. ${refusal}`);
      const image = await unpack(request);
      const known = new Map<string, boolean>();
      async function hasFile(file: string, signal: AbortSignal) {
        if (!known.has(file)) {
          await using box = await bootAlone(host, image, signal, `[ -e ${quote(file)} ]`);
          known.set(file, box.holds);
        }
        return known.get(file) === true;
      }
      return { ...image, hasFile };
    },
  };
}
