// What a judge is told. The task's words go in the system prompt, and the agent's only ever inside a fence.
import { DATA_RULE, fence } from "@harbor/plugin-sdk/judges";
import { readSteps, type Step } from "../criteria/trajectory.ts";
import { NotEvaluable } from "../outcome.ts";
import { asText, type Submission, tooLarge } from "../sandbox/submission.ts";
import type { Asked, Judge } from "../suite/suite.ts";
import { scaleOf } from "./scale.ts";

const LIMITS = { bytes: 4 << 20, files: 1000 };
const MAX_TRAJECTORY_CHARACTERS = 200_000;
const MIN_STEP_CHARACTERS = 100;

const TEMPLATE =
  "You are grading the work that an agent did on a task. Judge it by each of these criteria.\n\n{criteria}";

const SHELL_RULE = `To look at the work, reply with nothing but {"run": "a shell command"}. You will be shown its output as data, and may then run another.`;

export const keyOf = (index: number) => `c${index + 1}`;

export function systemPrompt({ template = TEMPLATE, reference, isAgent }: Judge, questions: readonly Asked[]): string {
  const criteria = questions
    .map((question, index) => `${keyOf(index)}: ${question.description}\n  Its score is ${scaleOf(question).wording}`)
    .join("\n");
  const shape = questions.map((_, index) => `"${keyOf(index)}": {"reasoning": "…", "score": …}`).join(", ");
  return [
    template.replaceAll("{criteria}", () => criteria),
    reference !== undefined && `A reference answer, from the task's author:\n${reference}`,
    DATA_RULE,
    isAgent && SHELL_RULE,
    `Give your verdict as one JSON object with nothing before or after it: {${shape}}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const shortened = (text: string, limit: number) =>
  text.length <= limit
    ? text
    : `${text.slice(0, limit / 2)}\n(${text.length - limit} characters left out)\n${text.slice(-limit / 2)}`;

/** Every step is kept, and the longest are cut, so that padding cannot push a step out of sight. */
function trajectoryText(steps: readonly Step[]): string {
  let texts: string[];
  try {
    texts = steps.map((step) => JSON.stringify(step));
  } catch {
    throw new NotEvaluable("The trajectory is nested too deeply.");
  }
  let limit = MAX_TRAJECTORY_CHARACTERS;
  const total = () => texts.reduce((sum, { length }) => sum + Math.min(length, limit), 0);
  while (limit > MIN_STEP_CHARACTERS && total() > MAX_TRAJECTORY_CHARACTERS) limit = Math.floor(limit * 0.8);
  return texts.map((text) => shortened(text, limit)).join("\n");
}

/** The fenced blocks of one call. */
export async function exhibitsOf(judge: Judge, paths: readonly string[], submission: Submission): Promise<string> {
  const blocks: string[] = [];
  let length = 0;
  function add(block: string) {
    length += block.length;
    if (length > LIMITS.bytes) throw tooLarge("What the judge would be shown", LIMITS.bytes);
    blocks.push(block);
  }
  for (const path of paths) {
    const files = await submission.files(path, LIMITS);
    if (files.length === 0) add(`There is no file at ${path}.`);
    for (const [name, bytes] of files) {
      const isSkipped = name !== submission.resolve(path) && bytes.includes(0);
      add(fence(name, isSkipped ? `(a binary file of ${bytes.length} bytes)` : asText(bytes)));
    }
  }
  if (judge.trajectory) {
    const steps = readSteps(submission, judge.trajectory);
    add(steps ? fence("The agent's steps", trajectoryText(steps)) : "The agent left no trajectory.");
  }
  return blocks.join("\n\n");
}
