// From what a family says of a task to the task's files.
import { posix } from "node:path";
import { stringify } from "smol-toml";
import type { BenchmarkInfo, GeneratedFiles, GeneratedTask } from "../../contract/task-supply.ts";
import { quote } from "../../quote.ts";
import { badData } from "./records/record.ts";

export const WORKDIR = "/app";

export interface TaskImage {
  name: string;
  /** Dockerfile lines to follow `FROM name`. Avoid them: they need an engine, and a `rootfs` refuses `RUN`. */
  setup?: string;
  /** Programs of the host that can stand in for the image, so that `native` needs no engine or download. */
  hostPrograms?: readonly string[];
}

export const PYTHON_IMAGE: TaskImage = { name: "python:3.11-slim-bookworm", hostPrograms: ["python3"] };

type Table = Readonly<Record<string, unknown>>;

/** A task as a family describes it. An adapter may lay its own values over a family's. */
export interface TaskSpec {
  /** What the benchmark calls it. The folder and the task are named after it. */
  id: string | number;
  /** The benchmark's own id, where `id` has to say more, such as the split. */
  originalId?: string;
  instruction: string;
  image: TaskImage;
  /** Default: `/app`. */
  workdir?: string;
  /** What the agent finds in the working directory. */
  startingFiles?: GeneratedFiles;
  /** The absolute paths that go from the agent's sandbox to the verifier's. Nothing else does. */
  submission: readonly string[];
  /** `/tests` in the verifier's sandbox, with a `test.sh`. The agent never sees it. */
  tests: GeneratedFiles;
  /**
   * A shell script that fails if the image cannot grade, such as `requiring("python3")`. It runs before the agent, so
   * that the trial is void. A grader that gave up afterwards would be counted as the agent's 0.
   */
  precondition?: string;
  /** The oracle's shell script, where the benchmark has a reference. */
  solution?: string | undefined;
  /** More files in `/solution`, for the oracle and the wrong solutions. */
  solutionFiles?: GeneratedFiles;
  /** Shell scripts that must score 0, by what is wrong with them. */
  wrongSolutions?: Readonly<Record<string, string>>;
  /** Such as `difficulty`, `category` and `tags`. Null and undefined values are left out. */
  metadata?: Table;
  /** Laid over those tables of `task.toml`, such as `agent: { timeout_sec: 3000 }`. */
  agent?: Table;
  verifier?: Table;
  environment?: Table;
}

/** Upstream's rule: lower case, other characters turned into hyphens, and none at either end. */
export const slug = (text: string | number) =>
  String(text)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

/** A shell command that writes exactly this text to a file, whatever the text holds. */
export function writeFileCommand(path: string, text: string): string {
  const pieces = text.split(/(\0|\r)/).filter(Boolean);
  // A shell word cannot hold a NUL, and a script's CR may be taken for a Windows line ending.
  const format = pieces.map((piece) => ({ "\0": "\\000", "\r": "\\r" })[piece.charAt(0)] ?? "%s").join("");
  const words = pieces.filter((piece) => !/^[\0\r]/.test(piece)).map(quote);
  const makeFolder = posix.dirname(path) === WORKDIR ? "" : `mkdir -p ${quote(posix.dirname(path))}\n`;
  return `${makeFolder}printf ${[`'${format}'`, ...words].join(" ")} >${quote(path)}\n`;
}

/** A precondition that the image has these programs, and these absolute paths. */
export const requiring = (...needs: string[]) =>
  `for need in ${needs.map(quote).join(" ")}; do
  case $need in /*) [ -e "$need" ] ;; *) command -v "$need" >/dev/null ;; esac || { echo "The image has no $need, which grading needs."; exit 1; }
done
`;

/** In `environment/`, these would not be given to the agent, but obeyed. */
const DEFINES_SANDBOX = /^(Dockerfile|docker-compose\.ya?ml)$/i;

const script = (text: string) => (text.startsWith("#!") ? text : `#!/bin/sh\nset -e\n${text}`);

const under = (folder: string, files: GeneratedFiles = {}) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** Harbor drops leading lines that look like a canary comment, but stops at a blank one. */
const keepingFirstLine = (text: string) => (/^\s*(#|<!--).*canary/i.test(text) ? `\n${text}` : text);

export interface TaskOrigin extends Pick<BenchmarkInfo, "name" | "org" | "authors" | "homepage"> {
  /** The user's own image, which is taken to have all that the tasks need. */
  image?: string | undefined;
}

/** Unless the spec says otherwise, a task has no network and is graded in a sandbox of its own. */
export function buildTask(spec: TaskSpec, origin: TaskOrigin): GeneratedTask {
  const [prefix, own] = [slug(origin.name), slug(spec.id)];
  const id = own.startsWith(`${prefix}-`) ? own : `${prefix}-${own}`;
  const image: TaskImage = origin.image ? { name: origin.image } : spec.image;
  const { workdir = WORKDIR, startingFiles = {}, wrongSolutions = {} } = spec;
  const originalId = spec.originalId ?? String(spec.id);
  const defining = image.setup ? undefined : Object.keys(startingFiles).find((path) => DEFINES_SANDBOX.test(path));
  if (defining) throw badData(`The file ${defining} of ${id} would define its sandbox.`, "Rename it in the data.");
  const definition = {
    schema_version: "1.4",
    source: origin.homepage || undefined,
    artifacts: spec.submission,
    task: { name: `${slug(origin.org)}/${id}`, authors: origin.authors.map((name) => ({ name })) },
    metadata: { original_id: originalId, ...spec.metadata, host_programs: image.hostPrograms },
    agent: { timeout_sec: 600, ...spec.agent },
    verifier: { timeout_sec: 60, environment_mode: "separate", ...spec.verifier },
    environment: {
      docker_image: image.setup ? undefined : image.name,
      workdir,
      network_mode: "no-network",
      healthcheck: spec.precondition && { command: spec.precondition, retries: 1 },
      ...spec.environment,
    },
  };
  const copy = Object.keys(startingFiles).length > 0 ? `COPY files/ ${workdir}/\n` : "";
  return {
    id,
    originalId,
    files: {
      "task.toml": stringify(definition),
      "instruction.md": `${keepingFirstLine(spec.instruction.trimEnd())}\n`,
      ...(image.setup && { "environment/Dockerfile": `FROM ${image.name}\n${image.setup.trim()}\n${copy}` }),
      ...under(image.setup ? "environment/files" : "environment", startingFiles),
      ...under("tests", spec.tests),
      ...under("solution", spec.solutionFiles),
      ...(spec.solution !== undefined && { "solution/solve.sh": script(spec.solution) }),
    },
    wrongSolutions: Object.fromEntries(Object.entries(wrongSolutions).map(([flaw, text]) => [flaw, script(text)])),
  };
}
