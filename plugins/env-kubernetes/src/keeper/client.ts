import { Duplex, PassThrough, type Readable, Transform } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, untilAborted } from "@harbor/plugin-sdk";
import { link, stayConnected } from "@harbor/plugin-sdk/resumable";
import type { Machine, MachineProcess } from "@harbor/plugin-sdk/shell-sandbox";
import type { Cluster } from "../cluster/cluster.ts";
import { launchArgv, NO_SUCH_USER } from "./launch.ts";
import { BRIDGE, BUSYBOX, CONTAINERS, type Purpose, SHARED_DIR } from "./program.ts";

const SLICE_BYTES = 64 << 10;
const RELAUNCH_MS = 500;

/** A link carries only small writes. */
const slicer = () =>
  new Transform({
    transform(chunk: Buffer, _, done) {
      for (let start = 0; start < chunk.length; start += SLICE_BYTES)
        this.push(chunk.subarray(start, start + SLICE_BYTES));
      done();
    },
    // So that slices are not joined again while they wait.
    readableObjectMode: true,
  });

export type Keeper = ReturnType<typeof connectKeeper>;

/** Runs programs in a pod, all over one exec stream that is replaced whenever it drops. `end` aborts when the keeper is out of reach. */
export function connectKeeper(cluster: Cluster, pod: string, end: AbortController) {
  const patienceMs = 1000 * cluster.settings.expiry_sec;
  const connect = () => cluster.connect(pod, CONTAINERS.keeper, BRIDGE);
  const wire = stayConnected({ connect, patienceMs, signal: end.signal });
  wire.on("error", (error) => end.abort(new Error(`Contact with the pod ${pod} was lost. ${error.message}`)));
  const streams = link({ Duplex }, wire, wire);
  let count = 0;

  async function open(argv: readonly string[] | undefined, signal: AbortSignal | undefined) {
    end.signal.throwIfAborted();
    const dir = `${SHARED_DIR}/${++count}`;
    const purposes: Purpose[] = [{ part: "io" }, { part: "stderr" }, { part: "status", argv, dir }];
    const opened = purposes.flatMap((purpose) => streams.open(purpose)?.on("error", () => {}) ?? []);
    const close = () => void opened.map((stream) => stream.destroy());
    const [io, errors, status] = opened;
    if (!io || !errors || !status) throw new Error("Too many processes are running in the sandbox.");

    const ready = new Promise((resolve) => status.once("data", resolve));
    let report = "";
    const exited = new Promise<number>((resolve, reject) => {
      status.on("data", (chunk) => (report += chunk)).end();
      status.on("end", () => resolve(Number(report.split(" ")[1])));
      status.on("close", () => reject(end.signal.reason ?? new Error("The pod could not start a process.")));
    });
    exited.catch(() => {});
    const [stdin, stdout, stderr] = [slicer(), new PassThrough(), new PassThrough()];
    stdin
      .pipe(io)
      .on("close", () => stdout.end())
      .pipe(stdout);
    errors
      .end()
      .on("close", () => stderr.end())
      .pipe(stderr);
    await untilAborted(Promise.race([ready, exited]), signal).catch((error) => {
      close();
      throw error;
    });
    return { process: { stdin, stdout, stderr, exited } satisfies MachineProcess, dir, close };
  }

  /** Nothing has been sent to the program when this returns, so an attempt of unknown outcome can be dropped. */
  const spawnInMain: Machine["spawn"] = async (argv, user, signal) => {
    for (const giveUpAt = Date.now() + patienceMs; ; await sleep(RELAUNCH_MS)) {
      const { process, dir, close } = await open(undefined, signal);
      const { status, stderr } = await cluster
        .run(pod, CONTAINERS.main, launchArgv(dir, user, argv), signal)
        .catch((error) => ({ status: undefined, stderr: messageOf(error) }));
      if (status?.status === "Success") return process;
      close();
      signal?.throwIfAborted();
      if (status?.details?.causes?.[0]?.message === `${NO_SUCH_USER}`)
        throw new Error(`The sandbox has no user ${user}.`);
      if (status) throw new Error(`No process could be started in the pod. ${stderr || status.message}`);
      if (Date.now() > giveUpAt) end.abort(new Error(`Contact with the pod ${pod} was lost. ${stderr}`));
    }
  };

  const spawn = async (argv: readonly string[], signal: AbortSignal) => (await open(argv, signal)).process;

  return {
    machine: { spawn: spawnInMain, busybox: BUSYBOX } satisfies Machine,
    /** Starts a program in the keeper's own container. */
    spawn,
    /** Runs a script there, which must succeed, and resolves with what it printed. */
    async script(script: string, signal: AbortSignal, input?: Readable): Promise<string> {
      const { stdin, stdout, stderr, exited } = await spawn(["/bin/sh", "-ec", script], signal);
      const fed = input ? pipeline(input, stdin) : void stdin.end();
      const finished = Promise.all([text(stdout), text(stderr), exited, fed]);
      const [printed, complaints, status] = await untilAborted(finished, signal).finally(() => stdin.destroy());
      if (status !== 0) throw new Error(`A step in the pod's keeper failed. ${complaints}`.trim());
      return printed.trim();
    },
  };
}
