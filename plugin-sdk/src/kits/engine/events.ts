import type { IncomingMessage } from "node:http";
import type { Engine } from "./engine.ts";
import { LABELS } from "./names.ts";
import { messages } from "./streams.ts";

/** `kill` is a signal sent through the API, which nothing in a container can cause. `oom` is any memory kill in it. */
type Action = "kill" | "oom";

export type EventLog = ReturnType<typeof eventLog>;

/** Follows the engine's events over one connection for all sandboxes: it remembers only its last few hundred. */
export function eventLog({ docker, dialect }: Engine) {
  const watched = new Map<string, Set<Action>>();
  const filters = { type: ["container" as const], event: ["kill", "oom"], label: [LABELS.job] };
  let following: Promise<void> | undefined;

  async function record(stream: NodeJS.ReadableStream) {
    for await (const { Action, Actor } of messages<{ Action: Action; Actor: { ID: string } }>(stream))
      watched.get(Actor.ID)?.add(Action);
  }

  function follow() {
    const forget = () => {
      following = undefined;
    };
    following ??= docker.getEvents({ filters }).then((stream) => {
      (stream as IncomingMessage).socket.unref();
      record(stream).then(forget, forget);
    }, forget);
    return following;
  }

  return {
    async watch(id: string) {
      const seen = new Set<Action>();
      watched.set(id, seen);
      if (!dialect?.wasStopped) await follow();
      return {
        seen,
        /** Adds what the engine remembers, for an event that is still on its way. */
        async catchUp(abortSignal: AbortSignal) {
          if (dialect?.wasStopped) {
            if (await dialect.wasStopped(id, abortSignal)) seen.add("kill");
            return;
          }
          // The engine's clock, not ours: it holds the request open until `until` has passed.
          const now = Date.parse((await docker.info()).SystemTime) / 1000;
          await record(await docker.getEvents({ filters, since: 1, until: now + 0.05, abortSignal }));
        },
        forget: () => void watched.delete(id),
      };
    },
  };
}
