// What the records of SWE-bench and its descendants have in common.
import { z } from "zod";
import { printable } from "../../../input.ts";
import { quote } from "../../../quote.ts";
import { badData, type RawRecord } from "../records/record.ts";
import { TEST_MARKERS } from "./grader.ts";
import type { LogFormat } from "./log-formats.ts";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The backslash escapes of C, Python and JSON. */
const unescaped = (text: string) =>
  text.replace(/\\(?:([0-7]{1,3})|(x\w{2}|u\w{4}|U\w{8})|(.))/gs, (_, octal, hex, other) =>
    other
      ? (ESCAPES[other] ?? other)
      : String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number(`0x${hex.slice(1)}`)),
  );

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;

function parseList(value: unknown): unknown {
  if (typeof value !== "string" || !/^\[(""(,"")*,?)?\]$/.test(value.replace(STRING, '""').replace(/\s/g, "")))
    return value;
  try {
    return (value.match(STRING) ?? []).map((literal) => unescaped(literal.slice(1, -1)));
  } catch {
    return value;
  }
}

/** A list of names, or text that holds one as JSON or Python writes it. */
export const nameList = z.preprocess(parseList, z.array(z.string(), "must be a list of names"));

const commitId = z.string().regex(/^[0-9a-f]{7,64}$/, "must be a commit's id");
export const instanceId = z
  .string()
  .regex(/^\w[\w.-]*$/, "may hold only letters, digits, dots, hyphens and underscores");
export const imageName = z.string().regex(/^\w[\w./:@-]*$/, "must be an image's name");

export const issueRecord = z.object({
  instance_id: instanceId,
  repo: z.string(),
  base_commit: commitId,
  problem_statement: z.string().regex(/\S/, "is empty"),
  patch: z.string(),
  test_patch: z.string(),
  FAIL_TO_PASS: nameList.refine((names) => names.length > 0, "must name a test"),
  PASS_TO_PASS: nameList,
});

/** Git quotes a path with odd characters, and writes its bytes in octal. */
const gitPath = (text: string) =>
  text.startsWith('"') ? Buffer.from(unescaped(text.slice(1, -1)), "latin1").toString() : text;

/** The path of each file of a git diff before and after it. They differ only for a copy or a rename. */
export function patchedFiles(patch: string): { from: string; to: string }[] {
  return [...patch.matchAll(/^diff --git ("a\/.*"|a\/.*) ("b\/.*"|b\/.*)/gm)].map(([, from = "", to = ""]) => ({
    from: gitPath(from).slice(2),
    to: gitPath(to).slice(2),
  }));
}

/** The files of a test patch that SWE-bench names on the runner's command line. */
export const testTargets = (testPatch: string) =>
  patchedFiles(testPatch)
    .map(({ to }) => to)
    .filter((path) => !/(\.(json|png|txt|md|jpe?g|pkl|ya?ml|toml)|csv)$/.test(path));

/** How one Python repository is tested. */
export interface PythonRecipe {
  /** Runs first. Its output and failure are ignored. */
  install?: string;
  test: string;
  logFormat: LogFormat;
}

/** Runs a recipe in the conda environment that these benchmarks' images have. */
export const condaTests = ({ install = "", test, logFormat }: PythonRecipe, targets: readonly string[]) => ({
  logFormat,
  script: `[ ! -f /opt/miniconda3/bin/activate ] || { . /opt/miniconda3/bin/activate; conda activate testbed; }
${install}
echo '${TEST_MARKERS.start}'
${[test, ...targets.map(quote)].join(" ")}
`,
});

/** A guessed command would give wrong scores. */
export const notCovered = ({ where }: RawRecord, what: string, hint: string) =>
  badData(printable(`${where}: this adapter does not know how to test ${what}.`), hint);
