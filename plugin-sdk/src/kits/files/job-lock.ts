// A job's lock has an entry for every trial. Ours has one to a line, so that it can be written and read in little memory,
// and so that the attempts at one task, whose lines are equal, are parsed once.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type JobLock, jobLockSchema, parseInput, type TrialLock, trialLockSchema } from "../../index.ts";
import { interner, memoised } from "../../memoised.ts";
import { writeAtomically } from "./json-file.ts";
import { linesOf } from "./lines.ts";
import { syntaxError } from "./syntax.ts";

const TRIAL_INDENT = " ".repeat(8);
const CHUNK_BYTES = 1 << 20;

/** `trials` yields each entry as JSON on one line. */
export function writeLockFile(jobDir: string, head: object, trials: Iterable<string>): void {
  function* parts() {
    let part = `${JSON.stringify(head, null, 4).slice(0, -2)},\n    "trials": [`;
    let separator = "";
    for (const trial of trials) {
      part += `${separator}\n${TRIAL_INDENT}${trial}`;
      separator = ",";
      if (part.length < CHUNK_BYTES) continue;
      yield part;
      part = "";
    }
    yield `${part}\n    ]\n}\n`;
  }
  writeAtomically(join(jobDir, "lock.json"), parts());
}

/** The entries of a diff or a regrade each name a trial of their own, and share all the rest. */
function entryReader(invalid: Parameters<typeof parseInput>[2]) {
  const parsed = memoised((text: string) => parseInput(trialLockSchema, JSON.parse(text), invalid));
  const shared = interner();
  return (text: string): TrialLock => {
    if (!text.includes('"first_trial_id":')) return parsed(text);
    const { lineage: given, source_trial, ...rest } = JSON.parse(text);
    const lineage = parseInput(trialLockSchema.shape.lineage, given, invalid);
    for (const source of [lineage?.source, source_trial]) if (source?.task) source.task = shared(source.task);
    // A spread would give each entry a large shape of its own in V8.
    return Object.assign({}, parsed(JSON.stringify(rest)), { lineage }, source_trial && { source_trial });
  };
}

/** Equal entries are one object. With `headOnly`, `trials` may be left empty. Undefined if the job has no lock. */
export function readJobLock(jobDir: string, { headOnly = false } = {}): JobLock | undefined {
  const where = join(jobDir, "lock.json");
  if (!existsSync(where)) return undefined;
  const invalid = { code: "JOB_INVALID", where };
  try {
    const entryOf = entryReader(invalid);
    const trials: TrialLock[] = [];
    let head = "";
    for (const line of linesOf(where)) {
      const entry = line.startsWith(`${TRIAL_INDENT}{"`) && line.slice(TRIAL_INDENT.length, line.lastIndexOf("}") + 1);
      if (entry && headOnly) continue;
      if (entry) trials.push(entryOf(entry));
      else head += line;
    }
    // In a lock that is laid out in any other way, such as upstream's, all of it is head.
    const lock = parseInput(jobLockSchema, JSON.parse(head), invalid);
    return { ...lock, trials: lock.trials.concat(trials) };
  } catch (error) {
    throw syntaxError(where, error);
  }
}
