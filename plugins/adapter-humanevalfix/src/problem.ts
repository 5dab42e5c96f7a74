import { z } from "@harbor/plugin-sdk";
import { type CodeTask, fenced } from "@harbor/plugin-sdk/adapters";

const LANGUAGES = { Python: "python", JavaScript: "js", CPP: "cpp", Go: "go", Java: "java", Rust: "rust" } as const;
const NAME = /(\w+)\s*(?:=\s*|<[^>]*>)?\(/;

export const problem = z
  .object({
    task_id: z.string().regex(new RegExp(`^(${Object.keys(LANGUAGES).join("|")})/`), "must look like Python/0"),
    prompt: z.string(),
    declaration: z.string(),
    buggy_solution: z.string(),
    canonical_solution: z.string(),
    test: z.string(),
    signature: z.string().regex(NAME, "must be a function's signature"),
    bug_type: z.string().optional(),
  })
  .transform((record) => ({
    ...record,
    language: LANGUAGES[record.task_id.split("/")[0] as keyof typeof LANGUAGES],
    // In 15 records `entry_point` is not the function's name.
    name: NAME.exec(record.signature)?.[1] ?? "",
  }));

export type Problem = z.output<typeof problem>;

/** The signature of a function that the tests call, and that calls the solution. */
export const entrySignature = ({ signature, name }: Problem) =>
  signature.replace(new RegExp(`\\b${name}\\b`), "harbor_entry");

/** The parameters' names, in a language that writes them after their types. */
export const argumentsOf = ({ signature }: Problem) =>
  (signature.replace(/<[^()]*?>+/g, " ").match(/\w+(?=\s*[,)])/g) ?? []).join(", ");

/** What all languages share. `source` makes a whole file of the function's body. */
export function repair(problem: Problem, path: string, source = (body: string) => problem.declaration + body) {
  const { task_id, name, language, buggy_solution, canonical_solution, test, bug_type } = problem;
  return {
    id: task_id,
    instruction: [
      `Fix the bugs in \`${name}\`, in \`/app/${path}\`. Keep its signature, and add no library or test to the file.`,
      fenced(source(buggy_solution), language),
      "It must pass these tests:",
      fenced(test, language),
    ].join("\n\n"),
    files: { [path]: source(buggy_solution) },
    reference: { [path]: source(canonical_solution) },
    metadata: { category: "debugging", tags: [language], bug_type },
  } satisfies CodeTask;
}
