// Tasks that need Docker: a sandbox runs an engine, whose socket is carried here over the session.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, connect as dial, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withinMs } from "../../abort.ts";
import { capture } from "../../capture.ts";
import type { StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import type { Diagnosis, Sandbox } from "../../contract/sandbox.ts";
import { HarborError, TrialFailure } from "../../errors.ts";
import { quote } from "../../quote.ts";
import type { ComposeSpec } from "../engine/compose/model.ts";
import { engineEnvironment, openTransport } from "../engine/index.ts";
import { readClientConfig, registryCredentials } from "../images/index.ts";
import { type Connection, connect } from "./connection.ts";
import { withImageArchive } from "./image-archive.ts";
import type { Lease } from "./lease.ts";
import type { Probe } from "./probe.ts";
import { NEVER } from "./requests.ts";
import { SESSION_DIR } from "./session-scripts.ts";
import type { DockerHost, HostCommand, Vendor } from "./vendor.ts";

/** Well within the time after which Harbor takes an environment's silence for an outside fault. */
const ENGINE_ANSWER_MS = 10_000;

const composeSettings = ({ env }: ProviderContext, variables = {}) => ({
  hostEnv: env,
  clientEnv: { PATH: env.PATH, HOME: env.HOME, DOCKER_CONFIG: env.DOCKER_CONFIG, ...variables },
  sharedVariables: [],
  allowsHostAccess: false,
  subnetPool: "10.213.0.0/16",
});

/** Judging Compose files takes no engine, so no sandbox is rented for it. */
export async function composeRefusals(context: ProviderContext, spec: ComposeSpec) {
  const { composeModels } = await import("../engine/compose/models.ts");
  const engine = {
    compose: composeSettings(context),
    endpoint: { local: false },
    info: { NCPU: Infinity },
    warnOnce() {},
  };
  return (await composeModels(engine)).refusals(spec);
}

async function startDaemon({ title, docker }: Vendor, host: Connection, signal: AbortSignal) {
  const { setup = ":", daemonArgs = [], waitSec = 60 } = docker ?? {};
  const log = `${SESSION_DIR}/dockerd.log`;
  const script = `
    (${setup}
    ) || exit
    docker version >/dev/null 2>&1 && exit
    setsid $(command -v dockerd-entrypoint.sh) dockerd ${daemonArgs.map(quote).join(" ")} >${log} 2>&1 &
    turns=${Math.ceil(waitSec * 2)}
    until docker version >/dev/null 2>&1; do [ $((turns -= 1)) -gt 0 ] || { tail -n 20 ${log} >&2; exit 1; }; sleep 0.5; done`;
  const { exitCode, stderr } = await capture(host, { argv: ["/bin/sh", "-c", script], user: "0", signal });
  if (exitCode === 0) return;
  const message = `Docker did not start in the ${title} sandbox. ${stderr.slice(-2000)}`.trim();
  throw new TrialFailure("SandboxProviderError", message, { blame: "outside", transient: true });
}

/** A socket on this machine, for Compose as well as for us. Each connection to it is one command in the sandbox. */
async function tunnel(host: Connection) {
  const dir = mkdtempSync(join(tmpdir(), "harbor-"));
  const path = join(dir, "docker.sock");
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)));
    const stdout = (chunk: Buffer) =>
      new Promise<void>((resolve, reject) => socket.write(chunk, (error) => (error ? reject(error) : resolve())));
    host
      .exec({ argv: ["docker", "system", "dial-stdio"], user: "0", stdin: socket.on("error", () => {}), stdout })
      .then(
        () => socket.end(),
        () => socket.destroy(),
      );
  });
  await once(server.listen(path), "listening");
  return {
    path,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

async function tunnelledEngine(vendor: Vendor, context: ProviderContext, lease: Lease, signal: AbortSignal) {
  const host = await connect(lease.session, { env: {}, workdir: "/", signal });
  await startDaemon(vendor, host, signal);
  const { path, close } = await tunnel(host);
  try {
    const variables = { DOCKER_HOST: `unix://${path}` };
    const name = `${vendor.title} sandbox ${lease.instance.id}`;
    const transport = await openTransport({
      name,
      local: false,
      variables,
      dial: () => dial({ path, allowHalfOpen: true }),
    });
    const engine = await engineEnvironment(transport, context, {
      credentials: registryCredentials(readClientConfig(context.env), context),
      useBuildKit: true,
      gpus: false,
      keepContainers: false,
      servesOneTrial: true,
      compose: composeSettings(context, variables),
    });
    const run: HostCommand = (script, streams) => host.exec({ argv: ["/bin/sh", "-c", script], user: "0", ...streams });
    return { engine, run, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** The engine in a sandbox, with the task's images built or pulled in it. */
async function preparedEngine(vendor: Vendor, context: ProviderContext, lease: Lease, request: StartRequest) {
  const { spec, signal } = request;
  const { instance } = lease;
  const { engine, run, close }: Awaited<ReturnType<DockerHost["engine"]>> =
    "engine" in instance ? await instance.engine(signal) : await tunnelledEngine(vendor, context, lease, signal);
  try {
    const [refusal] = (await engine.refusals?.(spec)) ?? [];
    if (refusal) throw new HarborError("TASK_UNSUPPORTED", `Cannot run ${spec.task.name}. ${refusal}`);
    const output = (chunk: Buffer) => context.log.debug(`${chunk}`.trimEnd());
    const image = await withImageArchive(vendor.title, context, run, request, () =>
      engine.prepare({ spec, pinnedDigest: undefined, inBuildSlot: (work) => work(), output, signal }),
    );
    return { engine, image, close };
  } catch (error) {
    close();
    throw error;
  }
}

export async function startOnDocker(...args: Parameters<typeof preparedEngine>): Promise<Sandbox> {
  const [, , lease, request] = args;
  const { engine, image, close } = await preparedEngine(...args);
  const sandbox = await engine.start({ ...request, image }).catch((error) => {
    close();
    throw error;
  });
  return {
    ...sandbox,
    async diagnose(signal) {
      const host = await lease.diagnose(signal);
      if (host.state !== "running") return host;
      // A `DockerHost`'s own connection tells its faults from the agent's.
      if ("engine" in lease.instance) return sandbox.diagnose(signal);
      // The containers share the host's memory and disk with the engine, so an agent can stall it or bring it down.
      const found = await withinMs(ENGINE_ANSWER_MS, sandbox.diagnose, Error).catch((): Diagnosis => host);
      return found.state === "lost" ? { ...found, state: "exited" } : found;
    },
    async stop(options) {
      // This frees what the engine's sandbox holds on this machine. The rest goes with the host, whatever happens here.
      await sandbox.stop(options).catch(() => {});
      close();
      await lease.release({ ...options, signal: NEVER });
    },
  };
}

export async function probeOnDocker(...args: Parameters<typeof preparedEngine>): Promise<Probe> {
  const { image, close } = await preparedEngine(...args);
  return {
    hasFile: (path, signal) => image.hasFile(path, signal),
    close() {
      close();
      return args[2].release();
    },
  };
}
