import { buffer } from "node:stream/consumers";
import {
  asUnixScript,
  type Grading,
  readTaskFile,
  SANDBOX_PATHS,
  type SandboxAccess,
  savedOnWindows,
  scriptCommand,
  scriptsToMend,
  TrialFailure,
  taskScript,
  type UploadEntry,
} from "@harbor/plugin-sdk";
import { readSandboxText } from "@harbor/plugin-sdk/tamper";

const { tests, verifierLogs } = SANDBOX_PATHS;
export const ENTRY = `${tests}/test.sh`;
export const OUTPUT = "test-stdout.txt";
const MAX_MENDED_BYTES = 16 << 20;

export const EMPTY_LOGS = { type: "directory", path: verifierLogs, mode: 0o777, empty: true } as const;

/** A step's tests, in place in a sandbox. */
export interface Suite {
  /** The text of its shell scripts. */
  scripts: readonly string[];
  /** The program that the first line of `test.sh` asks for. */
  interpreter: string | undefined;
  argv: readonly string[];
}

function textsOf({ task, step }: Grading, extension: string) {
  const isTest = (path: string) => step.testsFolders.some((folder) => path.startsWith(`${folder}/`));
  return task.files.flatMap((file) =>
    file.type === "file" && file.path.endsWith(extension) && isTest(file.path) ? [`${readTaskFile(task, file)}`] : [],
  );
}

/** Output streams to the host, where it is bounded and outlives the sandbox, unless the tests want to read it back. */
function suiteOf(grading: Grading, scripts: string[], { argv, interpreter }: Omit<Suite, "scripts">): Suite {
  const file = `${verifierLogs}/${OUTPUT}`;
  const throughFile = ["/bin/sh", "-c", `"$@" >${file} 2>&1; status=$?; cat ${file}; exit $status`, "sh", ...argv];
  const readsOwnOutput = [...scripts, ...textsOf(grading, ".py")].some((text) => text.includes(OUTPUT));
  return { scripts, interpreter, argv: readsOwnOutput ? throughFile : argv };
}

/** As uploaded tests are, those of an image are given Unix line endings. Left alone, they would give every agent a forfeit. */
async function mendBundledScripts(sandbox: SandboxAccess): Promise<void> {
  const texts = new Map<string, string>();
  const executable = new Set<string>();
  let room = MAX_MENDED_BYTES;
  await sandbox.download(tests, async ({ type, path, mode, size, content }) => {
    if (type !== "file" || !path.endsWith(".sh") || size > room) return;
    room -= size;
    const inSandbox = `${tests}/${path}`;
    texts.set(inSandbox, (await buffer(content)).toString("latin1"));
    if (mode & 0o111) executable.add(inSandbox);
  });
  const mended = scriptsToMend(texts.get(ENTRY) ?? "", texts).map(
    (path): UploadEntry => ({
      type: "file",
      path,
      // Any user may read it, since it will be root's whoever owned it.
      mode: executable.has(path) ? 0o755 : 0o644,
      content: Buffer.from(asUnixScript(texts.get(path) ?? ""), "latin1"),
    }),
  );
  await sandbox.upload(mended);
}

async function readyBundledTests(grading: Grading, sandbox: SandboxAccess): Promise<Suite> {
  await sandbox.upload([EMPTY_LOGS]);
  const makeExecutable = `[ -f ${ENTRY} ] || exit 1; chmod a+rx ${ENTRY}; exit 0`;
  if ((await sandbox.exec({ argv: ["/bin/sh", "-c", makeExecutable], user: "0" })) !== 0) {
    const message = `The verifier's image has no ${ENTRY}. Copy the tests there in its Dockerfile.`;
    // An artifact may have been laid over the tests, so only an image that lacks them by itself is no doing of the agent's.
    const covered = grading.step.artifacts.some(({ source }) => /^\/*(tests(\/|$)|$)/.test(source));
    throw new TrialFailure("AddTestsDirError", message, { blame: covered ? "agent" : "outside" });
  }
  const script = await readSandboxText(sandbox, ENTRY);
  const scripts = [script ?? "", ...textsOf(grading, ".sh")];
  if (scripts.some(savedOnWindows)) await mendBundledScripts(sandbox);
  // A link has no text to go by, and is run as it is.
  const command = script === undefined ? { argv: [ENTRY], interpreter: undefined } : scriptCommand(ENTRY, script);
  return suiteOf(grading, scripts, command);
}

/** Whatever the agent planted in the tests' folder or the reward's goes first. */
export async function placeSuite(grading: Grading, sandbox: SandboxAccess): Promise<Suite> {
  if (grading.testsBundled) return readyBundledTests(grading, sandbox);
  const { files, ...command } = taskScript(grading.task, grading.step.testsFolders, "test.sh", tests);
  await sandbox.upload([EMPTY_LOGS, { type: "directory", path: tests, mode: 0o755, empty: true }, ...files]);
  return suiteOf(grading, textsOf(grading, ".sh"), command);
}
