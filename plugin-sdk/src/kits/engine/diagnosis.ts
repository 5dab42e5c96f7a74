import type { Container } from "dockerode";
import type { Diagnosis } from "../../index.ts";
import type { Contact } from "./contact.ts";
import type { EventLog } from "./events.ts";
import { reasonOf, statusOf } from "./failures.ts";

type Events = Awaited<ReturnType<EventLog["watch"]>>;

/**
 * Says what became of a container, from the engine's word alone. An exit status proves nothing, since 137 is what
 * both `docker kill` and a program inside can produce.
 */
export async function diagnose(
  container: Container,
  contact: Contact,
  events: Events,
  signal: AbortSignal,
): Promise<Diagnosis> {
  const lost = (detail: string): Diagnosis => ({ state: "lost", outOfMemory: events.seen.has("oom"), detail });
  try {
    const { State } = await container.inspect({ abortSignal: signal });
    await events.catchUp(signal);
    if (contact.lostBecause) return lost(contact.lostBecause);
    if (State.Paused) return lost("The container was paused from outside.");
    const ended = !State.Running || contact.hasExited;
    if (ended && events.seen.has("kill")) return lost("The container was stopped from outside.");

    const outOfMemory = State.OOMKilled || events.seen.has("oom");
    if (!ended) return { state: "running", outOfMemory };
    return {
      state: "exited",
      outOfMemory,
      detail: `The container's main process ended with status ${State.ExitCode}.`,
    };
  } catch (error) {
    signal.throwIfAborted();
    if (statusOf(error) === 404) return lost("The container was removed from outside.");
    return lost(contact.lostBecause ?? `The engine does not answer: ${reasonOf(error)}.`);
  }
}
