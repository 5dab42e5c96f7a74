import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type GeneratedFiles, type GeneratedTask, HarborError, parseInput, readText, z } from "@harbor/plugin-sdk";
import { badData, filesUnder, listFolder, readSource, slug, textField } from "@harbor/plugin-sdk/adapters";
import { parseDocument } from "@harbor/plugin-sdk/files";
import { stringify } from "smol-toml";
import { environmentFiles } from "./environment.ts";

/** Terminal-Bench 1 graded by the output, whatever the exit status. Each of these is an awk program that prints the reward. */
const PARSERS = {
  pytest: `/=+ *short test summary info *=+/ { summary = 1 }
summary && /^(PASSED|XFAIL):? / { passed = 1 }
summary && /^(FAILED|ERROR|XPASS):? / { failed = 1 }
END { print (passed && !failed) ? 1 : 0 }`,
  swebench: `/SWEBench results ends here/ { passed = (block == "PASSED") }
{ block = block $1 $2 }
/SWEBench results starts here/ { block = "" }
END { print passed ? 1 : 0 }`,
};

const testScript = (parser: keyof typeof PARSERS) => `#!/bin/sh
export TEST_DIR=/tests
log=$(mktemp)
bash /tests/run-tests.sh >"$log" 2>&1
cat "$log"
awk '{ gsub(/\\033\\[[0-9;]*m|\\r/, "") }
${PARSERS[parser]}' "$log" >/logs/verifier/reward.txt
`;

const or = <Schema extends z.ZodType>(schema: Schema, fallback: z.output<Schema>) =>
  schema.nullish().transform((value) => value ?? fallback);
const seconds = z.coerce.number().positive();

const taskSchema = z.object({
  instruction: textField,
  author_name: or(z.string(), "unknown"),
  author_email: or(z.string(), "unknown"),
  difficulty: or(z.string(), "unknown"),
  category: or(z.string(), "software_engineering"),
  tags: or(z.array(textField), []),
  estimated_duration_sec: z.coerce.number().nullish(),
  expert_time_estimate_min: z.coerce.number().nullish(),
  junior_time_estimate_min: z.coerce.number().nullish(),
  max_agent_timeout_sec: or(seconds, 360),
  max_test_timeout_sec: or(seconds, 60),
  parser_name: or(z.enum(["pytest", "swebench"]), "pytest"),
});

export const resourcesSchema = z.strictObject({
  cpus: z.number().positive().optional().describe("Give each task this many processors."),
  memory_mb: z.int().positive().optional().describe("Give each task this much memory."),
  storage_mb: z.int().positive().optional().describe("Give each task this much disk."),
  gpus: z.int().min(0).optional().describe("Give each task this many GPUs."),
});
type Resources = z.output<typeof resourcesSchema>;

const under = (folder: string, files: GeneratedFiles) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

async function convertTask(dir: string, resources: Resources): Promise<GeneratedTask> {
  const where = join(dir, "task.yaml");
  const text = readText(where);
  const { instruction, max_agent_timeout_sec, max_test_timeout_sec, parser_name, ...metadata } = parseInput(
    taskSchema,
    await parseDocument(where, text),
    { code: "DATA_INVALID", where },
  );
  const link = readdirSync(dir, { recursive: true, withFileTypes: true }).find((entry) => entry.isSymbolicLink());
  if (link)
    throw badData(`${join(link.parentPath, link.name)} is a link.`, "Replace it with a copy of what it leads to.");
  const files = filesUnder(dir);
  if (files["solution.yaml"] && !files["solution.sh"])
    throw badData(
      `${join(dir, "solution.yaml")} holds keystrokes, which an oracle cannot run.`,
      "Write it as solution.sh.",
    );

  if (files["tests/test.sh"])
    throw badData(`${join(dir, "tests/test.sh")} has the name of the script that Harbor runs.`, "Rename it.");

  const id = slug(basename(dir));
  const definition = {
    schema_version: "1.4",
    task: {
      name: `terminal-bench/${id}`,
      authors: metadata.author_name === "unknown" ? [] : [{ name: metadata.author_name }],
    },
    metadata,
    agent: { timeout_sec: max_agent_timeout_sec },
    verifier: { timeout_sec: max_test_timeout_sec },
    environment: resources,
  };
  // The benchmark's authors ask that this stay with their tasks, to keep them out of training data.
  const canary = text.match(/^#[ -~]*canary[ -~]*/gim) ?? [];
  const script = (name: string) => readSource(dir, name).replaceAll("\r\n", "\n");
  return {
    id,
    originalId: basename(dir),
    files: {
      "task.toml": [...canary, stringify(definition)].join("\n"),
      "instruction.md": `${instruction.trimEnd()}\n`,
      ...under("environment", environmentFiles(dir, files)),
      ...Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith("tests/"))),
      "tests/run-tests.sh": script("run-tests.sh"),
      "tests/test.sh": testScript(parser_name),
      ...(files["solution.sh"] && { "solution/solve.sh": script("solution.sh").replace(/^(?!#!)/, "#!/bin/bash\n") }),
    },
    wrongSolutions: { "only claims success": "#!/bin/sh\necho 'PASSED test_outputs.py'\n" },
  };
}

export const describeFailure = ({ message, hint }: HarborError) => [message, hint].filter(Boolean).join(" ");

/** Converts one task, or each in a folder. One that cannot be converted does not stop the rest. */
export async function* convertAll(
  source: string,
  resources: Resources,
  onFailure: (name: string, error: HarborError) => void,
) {
  const isTask = (dir: string) => existsSync(join(dir, "task.yaml"));
  const dirs = isTask(source) ? [source] : listFolder(source).filter(isTask);
  if (dirs.length === 0)
    throw badData(
      `${source} has no task.yaml, nor has any folder in it.`,
      "Name a Terminal-Bench 1 task, or a folder of them.",
    );
  for (const dir of dirs) {
    const task = await convertTask(dir, resources).catch((error) => {
      if (!HarborError.is(error)) throw error;
      onFailure(basename(dir), error);
    });
    if (task) yield task;
  }
}
