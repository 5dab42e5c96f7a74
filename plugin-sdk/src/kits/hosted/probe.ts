import type { Image } from "../../contract/environment.ts";

const LINGER_MS = 1_000;

export interface Probe {
  hasFile: Image["hasFile"];
  close(): Promise<void>;
}

/** No vendor shows an image's files. So one sandbox is started for a run of questions, and removed when they stop. */
export function lingeringProbe(open: (signal: AbortSignal) => Promise<Probe>) {
  const answers = new Map<string, boolean>();
  const closing: Promise<unknown>[] = [];
  let opened: Promise<Probe> | undefined;
  let asking = 0;
  let timer: NodeJS.Timeout | undefined;

  async function close() {
    clearTimeout(timer);
    // One that cannot be removed expires.
    if (opened) closing.push(opened.then((probe) => probe.close()).catch(() => {}));
    opened = undefined;
    await Promise.all(closing);
  }

  async function hasFile(path: string, signal: AbortSignal): Promise<boolean> {
    const known = answers.get(path);
    if (known !== undefined) return known;
    clearTimeout(timer);
    asking++;
    try {
      opened ??= open(signal);
      const answer = await (await opened).hasFile(path, signal);
      answers.set(path, answer);
      return answer;
    } catch (error) {
      await close();
      throw error;
    } finally {
      if (--asking === 0 && opened) timer = setTimeout(close, LINGER_MS);
    }
  }

  return { hasFile, close };
}
