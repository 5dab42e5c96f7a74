import {
  type ExecRequest,
  messageOf,
  onAbort,
  type SandboxAccess,
  TrialFailure,
  untilAborted,
} from "@harbor/plugin-sdk";
import { failedCall } from "./failures.ts";

export interface PhaseDefaults {
  user: string | null;
  /** Laid over a request's own variables. */
  env: Readonly<Record<string, string>>;
  signal: AbortSignal;
  /** How long a call may take to wind down once it has been aborted. */
  graceMs: number;
}

/** The sandbox as one phase sees it. Every call ends soon after the phase's deadline, whatever the environment does. */
export function phaseSandbox(sandbox: SandboxAccess, { user, env, signal: phaseSignal, graceMs }: PhaseDefaults) {
  const commands = new Set<Promise<unknown>>();
  let unresponsive: TrialFailure | undefined;

  async function call<T>(
    own: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
    isCommand = false,
  ): Promise<T> {
    const controller = new AbortController();
    using _phase = onAbort(phaseSignal, () => controller.abort(phaseSignal.reason));
    using _own = onAbort(own, () => controller.abort(own?.reason));
    const { signal } = controller;
    signal.throwIfAborted();
    let settled = false;
    const working = work(signal).finally(() => {
      settled = true;
    });
    try {
      return await untilAborted(working, signal, graceMs);
    } catch (error) {
      if (isCommand && signal.aborted && (!settled || error !== signal.reason)) {
        unresponsive ??= new TrialFailure(
          "SandboxUnresponsiveError",
          `A command could not be killed. ${messageOf(error)}`,
          { blame: "agent" },
        );
      }
      throw signal.aborted ? signal.reason : failedCall(error);
    }
  }

  const access: SandboxAccess = {
    info: sandbox.info,
    exec(request: ExecRequest) {
      const complete = { ...request, user: request.user ?? user ?? undefined, env: { ...request.env, ...env } };
      const running = call(request.signal, (signal) => sandbox.exec({ ...complete, signal }), true);
      const ended: Promise<unknown> = running.catch(() => {}).then(() => commands.delete(ended));
      commands.add(ended);
      return running;
    },
    upload: (entries, own) => call(own, (signal) => sandbox.upload(entries, signal)),
    download: (path, receive, own) => call(own, (signal) => sandbox.download(path, receive, signal)),
  };

  return {
    access,
    /** After the deadline: waits until every command is dead, even those that the plugin did not wait for. */
    async settle(): Promise<void> {
      await Promise.all(commands);
      if (unresponsive) throw unresponsive;
    },
  };
}
