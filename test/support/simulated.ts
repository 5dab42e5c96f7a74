// A sandbox that runs nothing, and a verifier that needs none, so that the kernel's rules can be tested by the
// thousand. Each task says in its metadata what is to happen. Real sandboxes are tested apart from these.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineAgent, defineEnvironment, definePlugin, defineVerifier, TrialFailure, z } from "@harbor/plugin-sdk";

const never = () => new Promise(() => {});
const scriptOf = (task) => task.definition.metadata;

/** Gives a list's items in turn, for each task apart, and then its last one for ever. */
function inTurn() {
  const counts = new Map();
  return (task, value) => {
    const index = counts.get(task) ?? 0;
    counts.set(task, index + 1);
    return Array.isArray(value) ? value[Math.min(index, value.length - 1)] : value;
  };
}

const environment = defineEnvironment({
  options: z.strictObject({}),
  create(_options, { cwd }) {
    const [nextImage, nextStart, nextHeld] = [inTurn(), inTurn(), inTurn()];
    // With `gather`, commands wait until that many sandboxes are alive at once.
    let [alive, release] = [0];
    const gathered = new Promise((resolve) => (release = resolve));
    return {
      capabilities: {
        networkModes: ["public", "no-network"],
        gpus: false,
        users: true,
        resources: { cpus: ["limit"], memoryMb: ["limit"], storageMb: [] },
      },
      imageKey: ({ task }) => task.name,
      leftovers: async () => [],
      async prepare({ spec: { task } }) {
        const image = nextImage(task, scriptOf(task).image);
        if (image === "missing" && !existsSync(`${cwd}/mended`))
          throw new TrialFailure("SandboxBuildFailedError", "No such image.", { blame: "outside" });
        if (image === "throttled") throw new TrialFailure("RuntimeError", "429", { blame: "outside", transient: true });
        return {
          digest: `sha256:${existsSync(`${cwd}/retagged`) ? "new" : "old"}`,
          platform: "linux/amd64",
          origin: "prebuilt",
          hasFile: async () => false,
        };
      },
      async start({ spec: { task } }) {
        const { hang, state = "running", start, gather, save_error } = scriptOf(task);
        const fault = nextStart(task, start);
        if (fault === "flaky") throw new Error("The engine hiccupped.");
        if (fault === "full") throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
        if (fault === "refused")
          throw new TrialFailure("AuthenticationError", "Bad key.", { blame: "outside", stopsJob: true });
        const heldMb = nextHeld(task, scriptOf(task).held_on_full_disk_mb);
        if (++alive === gather) release(0);
        return {
          info: { workdir: "/app", network: "no-network", enforcement: {} },
          exec: async () => (hang === "exec" ? never() : gather ? gathered : 0),
          upload: async () => {},
          async download(path, receive) {
            if (hang === "copy" && path === "/logs/agent") return never();
            if (!save_error || path !== "/logs/artifacts") return false;
            const error = Object.assign(new Error(save_error), { code: save_error, syscall: "open", path });
            const content = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) };
            await receive({ type: "file", path: "work", mode: 0o644, size: 1, content });
            return true;
          },
          ...(heldMb && { fullDisk: async () => ({ heldBytes: heldMb * 2 ** 20 }) }),
          diagnose: async () => ({ state, outOfMemory: false }),
          stop: async () => (hang === "stop" ? never() : void alive--),
        };
      },
    };
  },
});

const agent = defineAgent({
  options: z.looseObject({}),
  create() {
    const next = inTurn();
    return {
      version: "1.0.0",
      async run({ task, sandbox, signal, reportUsage }) {
        const { work_ms, usage } = scriptOf(task);
        const behaviour = next(task, scriptOf(task).agent);
        if (usage)
          reportUsage({
            model: { inputTokens: 100, cachedTokens: 40, outputTokens: 10, costUsd: usage === "priced" ? 0.5 : null },
          });
        await sandbox.exec({ argv: ["true"] });
        if (work_ms) await sleep(work_ms, undefined, { signal });
        if (behaviour === "bug") throw new TypeError("x is not a function");
        if (behaviour === "outage")
          throw new TrialFailure("ApiOverloadedError", "Overloaded.", { blame: "outside", transient: true });
        if (behaviour === "crash") throw new TrialFailure("NonZeroAgentExitCodeError", "Status 1.", { blame: "agent" });
      },
    };
  },
});

const verifier = defineVerifier({
  create() {
    const next = inTurn();
    return {
      async verify({ task }) {
        const verdict = next(task, scriptOf(task).reward ?? 1);
        if (verdict === "none") throw new TrialFailure("RewardFileNotFoundError", "No reward.", { blame: "agent" });
        if (verdict === "outage")
          throw new TrialFailure("ApiConnectionError", "The judge is down.", { blame: "outside", transient: true });
        return { rewards: typeof verdict === "number" ? { reward: verdict } : verdict };
      },
    };
  },
});

export default definePlugin({
  environments: { simulated: environment },
  agents: { simulated: agent },
  verifiers: { simulated: verifier },
});
