import { setMaxListeners } from "node:events";
import { onAbort } from "@harbor/plugin-sdk";
import type { Job } from "../plan/plan.ts";
import { cancellation } from "../trial/failures.ts";
import { announceJob } from "./running-jobs.ts";
import { Supplies } from "./supplies.ts";

/** Aborts when any of these does, with the failure that a cancelled trial records. */
export function cancelSignal(...signals: (AbortSignal | undefined)[]): AbortSignal & Disposable {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const links = signals.map((signal) => onAbort(signal, () => controller.abort(cancellation())));
  const unlink = () => {
    for (const link of links) link[Symbol.dispose]();
  };
  return Object.assign(controller.signal, { [Symbol.dispose]: unlink });
}

/** What is held for as long as a job's trials run. Disposing of it closes the job's plugins. */
export function openRunner(job: Job, signal: AbortSignal | undefined) {
  const cancel = cancelSignal(signal);
  const announcement = announceJob(job.workshop.host);
  return {
    job,
    cancel,
    supplies: new Supplies(job, cancel),
    async [Symbol.asyncDispose]() {
      for (const held of [cancel, announcement]) held?.[Symbol.dispose]();
      await job.workshop[Symbol.asyncDispose]();
    },
  };
}

export type Runner = Pick<ReturnType<typeof openRunner>, "job" | "cancel" | "supplies">;
