// An engine does not say how much room it has. For one on another machine, a small container looks and tells.
import { withinMs } from "../../abort.ts";
import { currentRunner, roomOf } from "../../index.ts";
import { Contact } from "./contact.ts";
import { createContainer, removeContainer, UNATTENDED } from "./containers.ts";
import type { Engine } from "./engine.ts";

const SCRIPT = "while read -r _ && stat -f -c '%S %a %b %c %d' /; do :; done";
const ANSWER_MS = 5000;
/** With this much room at the last look, no trial waits for another. */
const AMPLE = { bytes: 1 << 30, forMs: 1000 };

/** It runs a task's image, since the engine may have no other. No agent's files are in it, and it has no rights. */
async function startGauge(engine: Engine, Image: string) {
  const owner = { jobId: "", runner: currentRunner() };
  const { container } = await createContainer(engine, owner, {
    ...UNATTENDED,
    Image,
    Entrypoint: ["/bin/sh", "-c", SCRIPT],
    User: "65534",
    WorkingDir: "/",
    // So it ends with its runner.
    OpenStdin: true,
    StdinOnce: true,
    HostConfig: {
      ...UNATTENDED.HostConfig,
      NetworkMode: "none",
      ReadonlyRootfs: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
    },
  });
  const contact = new Contact(engine, container);
  const stop = () => {
    contact.close();
    return removeContainer(container, AbortSignal.timeout(ANSWER_MS)).catch(() => {});
  };
  const { stdin, stdout, stderr } = await contact.start(true).catch(async (error) => {
    await stop();
    throw error;
  });
  stderr.resume();
  stdin.on("error", () => {});
  const answers = stdout[Symbol.asyncIterator]();
  async function read(): Promise<number | undefined> {
    stdin.write("\n");
    const { done, value } = await answers.next();
    if (done) return undefined;
    const [bsize = 0, bavail = 0, blocks = 0, files = 0, ffree = 0] = `${value}`.split(" ", 5).map(Number);
    return roomOf({ bsize, bavail, blocks, files, ffree });
  }
  return { read, stop };
}

/** One container serves all of a run's sandboxes. */
export function diskGauge(engine: Engine) {
  let gauge: Promise<Awaited<ReturnType<typeof startGauge>> | undefined> | undefined;
  let reading: Promise<number | undefined> | undefined;
  let ample: { room: number; until: number } | undefined;
  let stopped: Promise<unknown> | undefined;
  /** Those that never answered, for want of `stat`, say. */
  const unfit = new Set<string>();
  let unproven: string | undefined;

  async function read() {
    const current = await gauge;
    const room = await current?.read().catch(() => undefined);
    if (room === undefined && unproven && current) unfit.add(unproven);
    unproven = undefined;
    if (room === undefined) close();
    ample = room && room >= AMPLE.bytes ? { room, until: Date.now() + AMPLE.forMs } : undefined;
    return room;
  }

  function close() {
    stopped = Promise.all([stopped, gauge?.then((current) => current?.stop())]).then(() => {});
    gauge = undefined;
    return stopped;
  }

  return {
    /** Starts it, unless it is running. Nothing waits for that. */
    open(image: string) {
      if (gauge || unfit.has(image)) return;
      unproven = image;
      gauge = startGauge(engine, image).catch(() => undefined);
    },
    async room(recentWillDo = false) {
      if (!gauge) return Infinity;
      if (recentWillDo && ample && Date.now() < ample.until) return ample.room;
      reading ??= read().finally(() => {
        reading = undefined;
      });
      const late = () => new Error("The gauge did not answer.");
      return (await withinMs(ANSWER_MS, async () => reading, late).catch(() => undefined)) ?? Infinity;
    },
    close,
  };
}
