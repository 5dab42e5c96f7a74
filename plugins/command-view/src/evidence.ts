// What a model is shown with a question: the same files as a judge in `harbor analyze`, cut to fit one prompt.
import type { Subject } from "@harbor/plugin-sdk/review";
import { excerptOf, isFile } from "./disk/files.ts";
import { stepText } from "./trials/steps.ts";
import type { Thread } from "./trials/threads.ts";

const LIMITS = { transcript: 120_000, step: 4000, files: 120_000, file: 16_000 };

const ends = (text: string, length: number) =>
  text.length <= length ? text : `${text.slice(0, length / 2)}\n[… left out …]\n${text.slice(-length / 2)}`;

const section = (name: string, text: string) => `<file name=${JSON.stringify(name)}>\n${text}\n</file>`;

function transcriptOf(threads: readonly Thread[]): string {
  const steps = threads
    .filter(({ document }) => document.role === "main")
    .flatMap(({ steps }) =>
      steps.map(({ step }, index) => `## Step ${index + 1} (${step.source})\n${ends(stepText(step), LIMITS.step)}`),
    );
  return ends(steps.join("\n\n"), LIMITS.transcript);
}

export function evidenceOf({ description, texts, files }: Subject, threads: readonly Thread[] = []): string {
  const transcript = transcriptOf(threads);
  const sections = Object.entries(texts ?? {}).map(([name, text]) => section(name, ends(text, LIMITS.file)));
  if (transcript) sections.push(section("trial/agent/transcript", transcript));
  let room = LIMITS.files;
  for (const [name, path] of files) {
    // The transcript says what the agent's own logs do, in less room.
    const isTold = transcript && /^trial\/(steps\/[^/]+\/)?agent\//.test(name);
    const text = room > 0 && !isTold && isFile(path) ? excerptOf(path, LIMITS.file).text : null;
    if (text === null) continue;
    sections.push(section(name, text));
    room -= name.length + text.length;
  }
  return [description, ...sections].join("\n\n");
}
