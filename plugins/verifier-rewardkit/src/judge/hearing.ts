// One conversation with a judge, from the first prompt to a verdict.
import type { ModelQuestion, ModelSession, TokenUsage } from "@harbor/plugin-sdk";
import { askJudge, fence } from "@harbor/plugin-sdk/judges";
import { NotEvaluable, type Outcome } from "../outcome.ts";
import type { Ran } from "../sandbox/worker.ts";
import type { Asked, Judge } from "../suite/suite.ts";
import { keyOf, shortened, systemPrompt } from "./prompt.ts";
import { parseReply, verdictsOf } from "./reply.ts";

const MAX_TRIES = 3;
const MAX_COMMANDS = 30;
const MAX_OUTPUT_CHARACTERS = 20_000;

export interface Hearing {
  judge: Judge;
  questions: readonly Asked[];
  exhibits: string;
  session: ModelSession;
  /** For an agent judge. */
  shell?: (command: string) => Promise<Ran>;
  onUsage(usage: TokenUsage): void;
  signal: AbortSignal;
}

async function outputOf(command: string, shell: NonNullable<Hearing["shell"]>): Promise<string> {
  try {
    const { exitCode, stdout, stderr } = await shell(command.replaceAll("\0", ""));
    return `Exit status ${exitCode}.\n${fence("Output", shortened(stdout + stderr, MAX_OUTPUT_CHARACTERS))}`;
  } catch (error) {
    if (error instanceof NotEvaluable) return error.message;
    throw error;
  }
}

/** An outcome for each question. One that never got a valid answer has an `error`. */
export async function hear(hearing: Hearing): Promise<Outcome[]> {
  const { judge, questions, exhibits, shell } = hearing;
  const system = systemPrompt(judge, questions);
  const opening = `${exhibits}\n\nGrade the work by the criteria that you were given.`.trimStart();
  const messages: ModelQuestion["messages"][number][] = [{ role: "user", text: opening }];
  let verdicts: (Outcome | undefined)[] = questions.map(() => undefined);
  let [shown, error] = [exhibits, ""];

  for (let tries = 0, commands = 0; tries < MAX_TRIES && verdicts.includes(undefined); ) {
    const answer = await askJudge(
      { system, messages, reasoningEffort: judge.reasoningEffort },
      { ...hearing, ...judge },
    );
    if (!answer) {
      tries++;
      error = `The judge took more than ${judge.timeoutMs / 1000} s.`;
      continue;
    }
    const say = (text: string) =>
      messages.push({ role: "assistant", text: answer.text.trim() || "(nothing)" }, { role: "user", text });
    const reply = parseReply(answer.text, shown) ?? {};
    if (shell && typeof reply.run === "string" && commands < MAX_COMMANDS) {
      const output = await outputOf(reply.run, shell);
      shown += output;
      say(++commands < MAX_COMMANDS ? output : `${output}\nThat was your last command. Give your verdict.`);
      continue;
    }
    const given = verdictsOf(reply, questions);
    verdicts = verdicts.map((earlier, index) => earlier ?? given[index]);
    const open = verdicts.flatMap((verdict, index) => (verdict ? [] : [keyOf(index)]));
    tries++;
    error = `The judge gave no valid answer. Its last reply: ${shortened(answer.text, 500)}`;
    say(`That held no valid score for ${open.join(", ")}. Reply with the JSON object alone, in your own words.`);
  }
  return verdicts.map((verdict) => verdict ?? { value: 0, error });
}
