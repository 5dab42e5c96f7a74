import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { attempt } from "../../../errors.ts";
import type { MachineProcess } from "../../shell-sandbox/index.ts";

const GREETING = "harbor: inside";

const idsOf = (pid: string) =>
  /^NSpid:\s(.*)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]?.split("\t") ?? [];

/** Until its shell answers, the container may still have the host's root, and must not be entered. */
function greet({ stdin, stdout, stderr }: MachineProcess) {
  return new Promise<void>((resolve, reject) => {
    let heard = "";
    const failed = () =>
      text(stderr).then((reason) => reject(new Error(`Could not start the container: ${reason.trim()}`)), reject);
    const listen = (chunk: Buffer) => {
      heard = `${heard.slice(-GREETING.length)}${chunk}`;
      if (!heard.includes(`${GREETING}\n`)) return;
      stdout.off("data", listen).off("close", failed).pause();
      resolve();
    };
    stdout.on("data", listen).on("close", failed);
    stdin.write(`echo ${GREETING}\n`);
  });
}

/** The PID 1 of the container that a launcher made: its id on the host, its id beside the launcher, and its variables. */
export async function awaitContainer(streams: MachineProcess, launcherPid: number) {
  await greet(streams);
  const threads = `/proc/${launcherPid}/task`;
  const [ids] = readdirSync(threads)
    .flatMap((thread) => attempt(() => readFileSync(`${threads}/${thread}/children`, "utf8").match(/\d+/g)) ?? [])
    .map((child) => attempt(() => idsOf(child)) ?? [])
    .filter((ids) => ids.at(-1) === "1");
  if (!ids) throw new Error("The container has no PID namespace of its own.");
  const pairs = readFileSync(`/proc/${ids[0]}/environ`, "utf8").split("\0").filter(Boolean);
  const variables: Record<string, string> = Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2)));
  return { pid: Number(ids[0]), nestedPid: `${ids.at(-2)}`, variables };
}
