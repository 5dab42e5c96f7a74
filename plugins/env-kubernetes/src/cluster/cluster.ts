import { PassThrough } from "node:stream";
import { lastBytes, type ProviderContext, untilAborted } from "@harbor/plugin-sdk";
import type { Connection } from "@harbor/plugin-sdk/resumable";
import { CoreV1Api, Exec, type V1Status } from "@kubernetes/client-node";
import type { Settings } from "../options.ts";
import { findConfig } from "./config.ts";
import { ask, askOnce, unless } from "./requests.ts";

export type Cluster = ReturnType<typeof openCluster>;

/** A client for one namespace of one cluster. */
export function openCluster(settings: Settings, context: ProviderContext) {
  const config = findConfig(settings, context);
  const namespace = settings.namespace ?? config.getContextObject(config.currentContext)?.namespace ?? "default";
  const core = config.makeApiClient(CoreV1Api);
  const told = new Set<string>();

  /** Starts a program in a container. `status` is undefined if the connection closed without one. */
  async function exec(pod: string, container: string, argv: readonly string[], stdin: PassThrough | null) {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    const complaints = lastBytes(2000);
    let status: V1Status | undefined;
    const opening = new Exec(config).exec(
      namespace,
      pod,
      container,
      [...argv],
      stdout,
      stderr,
      stdin,
      false,
      (last) => {
        status = last;
      },
    );
    for (const stream of [stdout, stderr.on("data", complaints.add)]) stream.on("error", () => {});
    const socket = await askOnce(() => opening).catch((cause) => {
      opening.then((late) => late.terminate()).catch(() => {});
      // What a WebSocket rejects with is an event, not an Error.
      throw new Error(`The pod could not be reached: ${cause.message}`);
    });
    const closed = new Promise((resolve) => socket.on("close", resolve));
    const ended = closed.then(() => ({ status, stderr: `${complaints.bytes()}`.trim() }));
    return { stdout, ended, close: () => socket.terminate() };
  }

  return {
    settings,
    context,
    config,
    core,
    namespace,
    server: config.getCurrentCluster()?.server,

    tellOnce(level: "info" | "warn", message: string, subject = message) {
      if (!told.has(subject)) context.log[level](message);
      told.add(subject);
    },

    /** At once, so that its quota is free. The node then ends its processes. */
    async deletePod(name: string, signal?: AbortSignal) {
      await ask(() => core.deleteNamespacedPod({ namespace, name, gracePeriodSeconds: 0 }), signal).catch(unless(404));
    },

    /** Runs a short program that reads nothing. */
    async run(pod: string, container: string, argv: readonly string[], signal?: AbortSignal) {
      const { stdout, ended, close } = await untilAborted(exec(pod, container, argv, null), signal);
      stdout.resume();
      return untilAborted(
        askOnce(() => ended),
        signal,
      ).finally(close);
    },

    /** A connection to a program's stdin and stdout. */
    async connect(pod: string, container: string, argv: readonly string[]): Promise<Connection> {
      const output = new PassThrough();
      const { stdout, ended, close } = await exec(pod, container, argv, output);
      void ended.then(() => stdout.destroy());
      return { input: stdout.on("close", close), output };
    },
  };
}
