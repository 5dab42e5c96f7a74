// What is done on an instance, over SSH.
import { text } from "node:stream/consumers";
import { messageOf, type ProviderContext, TrialFailure, untilAborted } from "@harbor/plugin-sdk";
import { type DockerHost, type HostCommand, pollUntil } from "@harbor/plugin-sdk/hosted";
import { imagesThrough, workerStarter } from "@harbor/plugin-sdk/remote";
import { type SshTarget, sshShell } from "@harbor/plugin-sdk/ssh";
import { BOOTED_FILE, LEASE_FILE } from "./user-data.ts";

async function run(target: SshTarget, context: ProviderContext, script: string, signal: AbortSignal) {
  const shell = await sshShell(target, context, signal);
  try {
    shell.output.end(`${script}\n`);
    return await untilAborted(text(shell.input), signal);
  } finally {
    await shell.close({ unresponsive: true });
  }
}

const READY = "harbor-ready\n";

/** The shell reads ahead, and a login may print. So the command's own streams begin only once the shell has answered. */
const streaming =
  (target: SshTarget, context: ProviderContext): HostCommand =>
  async (script, { stdin, stdout, signal }) => {
    const shell = await sshShell(target, context, signal);
    async function converse() {
      shell.output.on("error", () => {}).write(`echo ${READY.trim()}; read -r _; ${script}; exit\n`);
      let greeting = "";
      for await (const chunk of shell.input) {
        if (greeting === READY) await stdout(chunk);
        else {
          greeting = `${greeting}${chunk}`.slice(-READY.length);
          if (greeting !== READY) continue;
          shell.output.write("\n");
          stdin?.on("error", () => shell.output.end()).pipe(shell.output);
        }
      }
    }
    await untilAborted(converse(), signal).finally(() => shell.close({ unresponsive: true }));
  };

export async function renewLease(target: SshTarget, context: ProviderContext, signal: AbortSignal) {
  const answer = await run(target, context, `touch ${LEASE_FILE} 2>&1 && echo renewed`, signal);
  if (!answer.includes("renewed")) throw new Error(answer);
}

/** Until cloud-init is done, an instance may refuse the login or offer another host key. That key is never accepted. */
export async function untilBooted(target: SshTarget, context: ProviderContext, waitSec: number, signal: AbortSignal) {
  const giveUpAt = Date.now() + 1000 * waitSec;
  const failure = (message: string, transient: boolean) =>
    new TrialFailure("SSHAccessError", `${target.name} ${message}`, { blame: "outside", transient });
  // Only a login that begins after the mark is sure to be in the group `docker`.
  const ask = (script: string) =>
    pollUntil(async () => {
      let trouble = "cloud-init has not finished.";
      const answer = await run(target, context, script, signal).catch((error) => {
        trouble = messageOf(error);
      });
      if (answer?.includes("booted")) return answer;
      if (Date.now() < giveUpAt) return undefined;
      const remedy = `Its security group must let this machine reach port ${target.port}, and ssh_user must suit the image.`;
      throw failure(`was not ready in ${waitSec} s: ${trouble} ${remedy}`, true);
    }, signal);
  await ask(`[ -e ${BOOTED_FILE} ] && echo booted`);
  const answer = await ask("echo booted; docker version >/dev/null 2>&1 || echo no-docker");
  if (answer.includes("no-docker"))
    throw failure("has no working Docker. It needs a route to its package mirrors, or an ami_id with Docker.", true);
}

/** Harbor's own `docker` environment runs on the instance. */
export async function engineOn(
  target: SshTarget,
  context: ProviderContext,
  signal: AbortSignal,
): ReturnType<DockerHost["engine"]> {
  const { default: program } = await import("standalone:./worker.ts");
  const inner = { name: "docker", options: {} };
  const settings = { program, inner, cacheDir: ".harbor/cache", nodes: ["node"], silenceMs: 60_000 };
  const worker = await workerStarter(settings, context)(await sshShell(target, context, signal), { signal });
  return {
    engine: { ...imagesThrough(async () => worker), start: (request) => worker.start(request, async () => {}) },
    run: streaming(target, context),
    close: () => void worker.close(),
  };
}
