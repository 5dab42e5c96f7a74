import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, resolve } from "node:path";
import { lastBytes, type PrepareRequest } from "../../../index.ts";
import { folderEntries, pullOrBuildFailure } from "../../images/index.ts";
import { buildImage } from "../build.ts";
import type { Engine } from "../engine.ts";
import { unless } from "../failures.ts";
import { type EngineImage, prepareImage } from "../images.ts";
import { BUILT_REPOSITORY, LABELS } from "../names.ts";
import { type ComposeSpec, PROJECT_MARK, type Resolved } from "./model.ts";
import type { ComposeProgram } from "./program.ts";
import type { Service } from "./schema.ts";
import { mainImageName } from "./variables.ts";

/** The main service's image, with the id of every service's. */
export interface ProjectImage extends EngineImage {
  services?: Record<string, string>;
}

/** Pulls or builds each service's image. A built one is named for its contents, whatever the file calls it. */
export async function prepareServices(
  engine: Engine,
  compose: ComposeProgram,
  { model, contents }: Resolved,
  request: PrepareRequest & { spec: ComposeSpec },
): Promise<ProjectImage> {
  const { spec, output, signal } = request;
  const { services } = structuredClone(model);
  if (spec.image.type === "prebuilt" && services.main?.image === spec.image.reference) delete services.main.build;
  const rebuild = spec.image.type === "dockerfile" && spec.image.rebuild;
  const isPlain = ({ build }: Service) =>
    spec.image.type === "dockerfile" &&
    JSON.stringify(build) === JSON.stringify({ context: spec.image.contextDir, dockerfile: "Dockerfile" });

  const keys = new Map<string, string>();
  const built = Object.entries(services).filter(([, { build }]) => build);
  for (const [name, service] of built)
    keys.set(name, isPlain(service) ? spec.image.key : await buildKey(name, services));
  const buildable = Object.fromEntries(
    built.map(([name, { build, platform }]) => {
      const labels = { ...build?.labels, [LABELS.image]: keys.get(name) };
      return [name, { image: `${BUILT_REPOSITORY}:${keys.get(name)}`, platform, build: { ...build, labels } }];
    }),
  );

  /** Without the buildx plugin Compose has only the classic builder, which refuses many Dockerfiles that BuildKit takes. */
  function build(name: string) {
    const { build: { context = "", dockerfile, args, target, ...others } = {}, platform } = services[name] ?? {};
    if (dockerfile !== "Dockerfile" || !isAbsolute(context) || platform || Object.keys(others).length > 0)
      return buildWithCompose(name);
    const key = keys.get(name) ?? "";
    return buildImage(
      engine,
      { contextDir: context, key, tag: `${BUILT_REPOSITORY}:${key}`, rebuild, args, target },
      request,
    );
  }

  async function buildWithCompose(name: string) {
    const tail = lastBytes(4000);
    let stepContainer: string | undefined;
    const { failed } = await compose(["build", ...(rebuild ? ["--no-cache"] : []), name], {
      model: { services: buildable, secrets: model.secrets },
      project: PROJECT_MARK,
      projectDir: spec.compose.projectDir,
      env: { ...engine.compose.clientEnv, ...contents, ...(!engine.useBuildKit && { DOCKER_BUILDKIT: "0" }) },
      output(chunk) {
        tail.add(chunk);
        stepContainer = [...`${chunk}`.matchAll(/^ ---> Running in ([0-9a-f]{12})$/gm)].at(-1)?.[1] ?? stepContainer;
        return output(chunk);
      },
      signal,
    });
    if (!failed) return;
    const printed = tail.bytes().toString().trim();
    // The classic builder, as Compose calls it, keeps the container of the step that failed.
    if (stepContainer) await engine.docker.getContainer(stepContainer).remove().catch(unless(404, 409));
    const evidence = { reason: printed.split("\n").at(-1) ?? "", answered: true, output: printed };
    throw pullOrBuildFailure(`The image of the service ${name} did not build`, evidence);
  }

  const images = new Map<string, Promise<EngineImage>>();
  function imageOf(name: string): Promise<EngineImage> {
    const service = services[name] as Service;
    const { image: reference = "" } = service;
    const key = keys.get(name);
    // A service may run the image that another one builds.
    const builder = key
      ? undefined
      : built.find(
          ([other, { image }]) => reference === image || (other === "main" && reference === mainImageName(spec)),
        );
    if (builder) return imageOf(builder[0]);
    const image = key
      ? ({ type: "dockerfile", key, contextDir: service.build?.context ?? "", rebuild } as const)
      : ({ type: "prebuilt", key: reference, reference } as const);
    const pinnedDigest = name === "main" ? request.pinnedDigest : undefined;
    const ownRequest = { ...request, spec: { ...spec, image }, pinnedDigest };
    const prepared = images.get(name) ?? prepareImage(engine, ownRequest, () => build(name));
    images.set(name, prepared);
    return prepared;
  }

  // One at a time, since a Dockerfile may start from what the main service builds, and the first failure ends it.
  const main = await imageOf("main");
  const ids: Record<string, string> = {};
  for (const name of Object.keys(services)) ids[name] = (await imageOf(name)).id;
  return { ...main, services: ids };
}

/** A digest of all that goes into a service's build, which does not depend on where the task lies. */
async function buildKey(name: string, services: Record<string, Service>): Promise<string> {
  const { build: { context = "", dockerfile, additional_contexts = {}, ...settings } = {}, platform } =
    services[name] ?? {};
  const hash = createHash("sha256").update(JSON.stringify([settings, platform, Object.keys(additional_contexts)]));
  const file = resolve(context, dockerfile ?? "Dockerfile");
  hash.update(existsSync(file) ? await readFile(file) : (dockerfile ?? ""));
  for (const source of [context, ...Object.values(additional_contexts)]) {
    if (source.startsWith("service:")) hash.update(await buildKey(source.slice("service:".length), services));
    else if (!isAbsolute(source) || !existsSync(source)) hash.update(source);
    else
      for (const entry of await folderEntries(source)) {
        const content = entry.type === "file" ? (entry.content as { hostPath: string; size: number }) : undefined;
        hash.update(JSON.stringify({ ...entry, content: content?.size }));
        if (content) for await (const chunk of createReadStream(content.hostPath)) hash.update(chunk);
      }
  }
  return hash.digest("hex");
}
