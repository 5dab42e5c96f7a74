import { buffer } from "node:stream/consumers";
import {
  definePlugin,
  defineVerifier,
  type Grading,
  HarborError,
  parseInput,
  readTaskFile,
  TrialFailure,
  type Verifier,
  type VerifierContext,
  z,
} from "@harbor/plugin-sdk";
import { type JudgeFile, judgeFileSchema } from "@harbor/plugin-sdk/adapters";
import { syntaxError } from "@harbor/plugin-sdk/files";
import { askJudge } from "@harbor/plugin-sdk/judges";
import { gradeIn, questionFor } from "./prompt.ts";

const MAX_ANSWER_BYTES = 256 << 10;
const MAX_TRIES = 3;
const TIMEOUT_MS = 240_000;

function judgeFileOf({ task, step }: Grading): JudgeFile {
  const paths = step.testsFolders.map((folder) => `${folder}/judge.json`);
  const file = paths.map((path) => task.files.find((each) => each.path === path)).findLast(Boolean);
  const about = {
    code: "TASK_INVALID",
    where: `${task.dir}/${file?.path ?? paths.at(-1)}`,
    hint: "Generate the task again.",
  };
  if (file?.type !== "file") throw new HarborError(about.code, `${about.where} is missing.`, about);
  const text = readTaskFile(task, file).toString();
  try {
    return parseInput(judgeFileSchema, JSON.parse(text), about);
  } catch (error) {
    throw syntaxError(about.where, error, text);
  }
}

/** Empty where there is no plain file. */
async function readAnswer({ sandbox }: VerifierContext, path: string): Promise<string> {
  let answer = "";
  await sandbox.download(path, async (entry) => {
    if (entry.path !== "" || entry.type !== "file") return;
    if (entry.size > MAX_ANSWER_BYTES)
      throw new TrialFailure("AnswerTooLongError", `${path} is larger than ${MAX_ANSWER_BYTES >> 10} KiB.`, {
        blame: "agent",
      });
    answer = (await buffer(entry.content)).toString().trim();
  });
  return answer;
}

async function hear(context: VerifierContext, file: JudgeFile, modelName: string, answer: string) {
  const call = {
    session: await context.openModel(modelName),
    modelName,
    timeoutMs: TIMEOUT_MS,
    signal: context.signal,
  };

  /** A grade, or a failure that the text could have caused. */
  async function gradeOf(text: string, log: string): Promise<string | TrialFailure> {
    try {
      for (let tries = 1; tries <= MAX_TRIES; tries++) {
        const reply = await askJudge(questionFor(file, text), call);
        context.logs.write(`${log}-${tries}.txt`, reply?.text ?? "");
        const grade = reply && !reply.truncated && gradeIn(reply.text, Object.keys(file.grades));
        if (grade) return grade;
      }
    } catch (error) {
      if (TrialFailure.is(error) && error.blame === "agent") return error;
      throw error;
    }
    const message = `The judge ${modelName} gave no grade in ${MAX_TRIES} tries.`;
    return new TrialFailure("VerifierOutputParseError", message, { blame: "agent" });
  }

  const grade = await gradeOf(answer, "judge-reply");
  if (typeof grade === "string") return grade;
  // An answer can make a judge ramble or refuse, so the fault is the judge's only if it cannot grade the reference either.
  const control = await gradeOf(file.reference, "judge-control");
  if (typeof control === "string") throw grade;
  throw new TrialFailure(control.name, `Not even the reference can be graded. ${control.message}`, {
    blame: "outside",
  });
}

/** The last percentage that follows the word. An answer that states none is taken to be certain. */
function confidenceIn(answer: string): number {
  const stated = [...answer.matchAll(/confidence\W{0,20}?(\d+(?:\.\d+)?) ?%/gi)].at(-1)?.[1];
  return Math.min(Number(stated ?? 100), 100) / 100;
}

export const answerJudge = defineVerifier({
  options: z.strictObject({ judge: z.string().min(1).optional().describe("Replaces the model that each task names.") }),
  create: ({ judge }): Verifier => ({
    models: (grading) => [judge ?? judgeFileOf(grading).model],
    async verify(context) {
      const file = judgeFileOf(context);
      const answer = await readAnswer(context, file.answer_file);
      const grade = answer ? await hear(context, file, judge ?? file.model, answer) : file.unanswered;
      const rewards = { ...file.grades[grade]?.rewards, ...(file.confidence && { confidence: confidenceIn(answer) }) };
      context.logs.write("reward.json", `${JSON.stringify(rewards)}\n`);
      return { rewards };
    },
  }),
});

export default definePlugin({ verifiers: { "answer-judge": answerJudge } });
