import type { Reply } from "./conversation.ts";

/** Well short of the time after which agents give up on a silent call. */
const MAX_HOLD_MS = 30_000;

/** OpenAI's Responses has parts only once each is whole. */
const hasWords = ({ parts }: Reply, text: string) => parts.length > 0 || text.includes('"response.output_item.added"');

/**
 * A reply of which the agent has seen nothing can be asked for again. Providers open a stream and only then report an
 * overload or a rate limit, so its opening events wait for its first words. Once a model has broken off in
 * mid-answer, its replies wait for their last.
 */
export class Holdback {
  breaksOff = false;

  /** For one attempt. What has not been released by the time that it is disposed of is dropped. */
  open(reply: Reply, forward: (text: string) => void) {
    let held = "";
    let isLive = false;
    let hasSpoken = false;
    const release = () => {
      isLive = true;
      if (held) forward(held);
      held = "";
    };
    const timer = setTimeout(release, MAX_HOLD_MS);
    return {
      add: (text: string) => {
        hasSpoken ||= hasWords(reply, text);
        held += text;
        if (isLive || (hasSpoken && !this.breaksOff)) release();
      },
      release,
      failed: () => {
        this.breaksOff ||= hasSpoken;
      },
      [Symbol.dispose]: () => clearTimeout(timer),
    };
  }
}
