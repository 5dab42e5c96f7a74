import Docker, { type Container, type ContainerCreateOptions } from "dockerode";
import { currentRunner, type SandboxOwner } from "../../index.ts";
import type { Engine } from "./engine.ts";
import { reasonOf, statusOf, unless } from "./failures.ts";
import { CONTAINER_PREFIX, KEPT_SUFFIX, ownerLabels, uniqueName } from "./names.ts";

/** For a container whose streams Harbor reads itself. */
export const UNATTENDED = {
  Healthcheck: { Test: ["NONE"] },
  // PID 1 ignores the usual signal, which would hold up an engine that is shutting down.
  StopSignal: "SIGKILL",
  // Every command's output passes through PID 1's streams, and must not pile up on the engine's disk.
  HostConfig: { Init: false, LogConfig: { Type: "none", Config: {} } },
} satisfies ContainerCreateOptions;

/** Takes no signal, since the engine finishes a request that was abandoned, after any clean-up has come and gone. */
export async function createContainer(engine: Engine, owner: SandboxOwner, options: ContainerCreateOptions) {
  const name = uniqueName(CONTAINER_PREFIX);
  const Labels = ownerLabels(owner);
  try {
    // Given plainly, dockerode would also put the whole body, variables included, in the URL.
    const request = { _query: { name }, _body: { ...options, Labels } };
    return { name, container: await engine.docker.createContainer(request as ContainerCreateOptions) };
  } catch (error) {
    // The answer may be all that was lost.
    if (statusOf(error) === undefined) await removeContainer(engine.docker.getContainer(name)).catch(() => {});
    throw error;
  }
}

/** Also removes the volumes that its image's `VOLUME` lines made. */
export async function removeContainer(container: Container, abortSignal?: AbortSignal): Promise<void> {
  const remove = () => container.remove({ force: true, v: true, abortSignal } as object).catch(unless(404));
  try {
    await remove();
  } catch (error) {
    // Podman keeps a container for as long as others that joined its network exist.
    const dependents = /dependent containers.*/s.exec(reasonOf(error))?.[0].match(/[0-9a-f]{64}/g);
    if (dependents) {
      await Promise.all(
        dependents.map((id) => removeContainer(new Docker.Container(container.modem, id), abortSignal)),
      );
      return void (await remove());
    }
    // Podman fails to kill a container that is just then ending by itself.
    if (reasonOf(error).includes("could not be stopped")) return void (await remove());
    if (!(error instanceof Error && error.message.includes("already in progress"))) throw error;
    await container.wait({ condition: "removed", abortSignal }).catch(unless(404));
  }
}

/** Removes a container, or with `keep` ends its processes and marks it as kept. */
export async function endContainer(container: Container, name: string, keep: boolean, abortSignal?: AbortSignal) {
  if (!keep) return removeContainer(container, abortSignal);
  await container.rename({ name: `${name}${KEPT_SUFFIX}`, abortSignal }).catch(unless(400, 404));
  await container.kill({ abortSignal }).catch(unless(404, 409));
}

/** A container that never runs: the engine's only way to read an image's files or to write a volume's. */
export async function inertContainer(engine: Engine, options: ContainerCreateOptions, jobId = "") {
  const owner = { jobId, runner: currentRunner() };
  const { container } = await createContainer(engine, owner, { ...options, Cmd: ["never-run"], NetworkDisabled: true });

  async function hasFile(path: string, abortSignal: AbortSignal): Promise<boolean> {
    const response = await container.infoArchive({ path, abortSignal }).catch(unless(404));
    if (!response) return false;
    const stat = Buffer.from(response.resume().headers["x-docker-container-path-stat"], "base64");
    const { linkTarget } = JSON.parse(stat.toString());
    // The engine has followed the link to its end, but not looked whether anything is there. Podman says so of any path.
    return linkTarget && linkTarget !== path ? hasFile(linkTarget, abortSignal) : true;
  }
  return { container, hasFile, [Symbol.asyncDispose]: () => removeContainer(container) };
}
