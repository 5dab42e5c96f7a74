import type { ModelQuestion } from "@harbor/plugin-sdk";
import type { JudgeFile } from "@harbor/plugin-sdk/adapters";
import { DATA_RULE, fence } from "@harbor/plugin-sdk/judges";

/** The task's words go in the system prompt, and the agent's only inside a fence. */
export function questionFor({ question, reference, guidance, grades }: JudgeFile, answer: string): ModelQuestion {
  const meanings = Object.entries(grades).map(([grade, { meaning }]) => `${grade}: ${meaning}`);
  const parts = [
    "You are grading an agent's answer to a question. Take the reference answer as true, and do not solve the question yourself.",
    `The question:\n${question}`,
    `The reference answer:\n${reference}`,
    `The grades:\n${meanings.join("\n")}`,
    guidance,
    DATA_RULE,
    'Reason briefly, without quoting the answer. Then end your reply with a line of its own that holds "GRADE: " and one grade.',
  ];
  return {
    system: parts.filter(Boolean).join("\n\n"),
    messages: [{ role: "user", text: `${fence("The agent's answer", answer)}\n\nGrade this answer.` }],
  };
}

/** Only the last line counts, and only a reply that names one grade, since a judge may repeat a line that the answer planted. */
export function gradeIn(reply: string, grades: readonly string[]): string | undefined {
  const named = reply
    .trim()
    .split("\n")
    .map((line) =>
      /^GRADE:\s*([A-Z_ ]+)\.?$/.exec(line.replace(/[*`#]/g, "").trim().toUpperCase())?.[1]?.replaceAll(" ", "_"),
    );
  const last = named.at(-1);
  return last && grades.includes(last) && named.every((grade) => grade === undefined || grade === last)
    ? last
    : undefined;
}
