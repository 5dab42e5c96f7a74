import { lastBytes, type OutputSink, type PrepareRequest, type ProviderContext } from "../../../index.ts";
import { buildArguments, pullOrBuildFailure } from "../../images/index.ts";
import { launch, statusOf } from "../host/programs.ts";
import { randomName } from "../host/store.ts";

const PROBE_TIMEOUT_MS = 10_000;
const CLEAN_UP_TIMEOUT_MS = 30_000;

/** An engine, through the `docker` command, which knows the user's contexts, logins and builders. */
export function dockerCommand({ env, cwd }: ProviderContext) {
  async function docker(args: string[], options: { signal?: AbortSignal; timeout?: number }, output?: OutputSink) {
    const child = launch(["docker", ...args], { env, cwd, stdio: ["ignore", "pipe", "pipe"], ...options });
    const [stdout, stderr] = [lastBytes(4000), lastBytes(4000)];
    const tee = (tail: typeof stdout) => (chunk: Buffer) => {
      tail.add(chunk);
      return output?.(chunk);
    };
    const [status] = await Promise.all([
      statusOf(child),
      child.stdout?.forEach(tee(stdout)),
      child.stderr?.forEach(tee(stderr)),
    ]);
    if (status === 0) return `${stdout.bytes()}`.trim();
    const lines = `${stdout.bytes()}${stderr.bytes()}`.trim().split("\n");
    const verdict =
      Math.max(
        0,
        lines.findLastIndex((line) => /^error/i.test(line)),
      ) || -1;
    const reason = lines.splice(verdict).join("\n");
    const evidence = {
      reason,
      answered: !/(cannot|failed to) connect to the docker (daemon|API)/i.test(reason),
      output: lines.join("\n"),
    };
    throw pullOrBuildFailure(`docker ${args[0]} failed`, evidence);
  }

  const ask = (...args: string[]) => docker(args, { timeout: PROBE_TIMEOUT_MS }).catch(() => undefined);
  let answering: Promise<boolean> | undefined;

  return {
    answers() {
      answering ??= ask("version").then((reply) => reply !== undefined);
      return answering;
    },
    /** The image's id, if there is an engine and it has the image. */
    idOf: (name: string) => ask("image", "inspect", "--format={{.Id}}", "--", name),
    save: (name: string, file: string, signal: AbortSignal) =>
      docker(["save", `--output=${file}`, "--", name], { signal }),
    /** The image stays in the engine until the result is disposed of. */
    async build(contextDir: string, rebuild: boolean, { signal, output }: PrepareRequest) {
      const tag = `harbor-native:${randomName()}`;
      const { build, remove } = buildArguments("docker", "native", tag, rebuild);
      await docker([...build, "--force-rm", contextDir], { signal }, output);
      const untag = async () => void (await docker(remove, { timeout: CLEAN_UP_TIMEOUT_MS }).catch(() => {}));
      return { tag, [Symbol.asyncDispose]: untag };
    },
  };
}
