import { SANDBOX_PATHS, type SandboxSpec } from "../../../index.ts";
import { BUILT_REPOSITORY } from "../names.ts";

/** Stands for the host's side of the log mounts that older tasks declare. Nothing is ever mounted from it. */
const LOG_SOURCE = "/harbor-trial-logs";
const LOG_PATHS = {
  VERIFIER_LOGS_PATH: SANDBOX_PATHS.verifierLogs,
  AGENT_LOGS_PATH: SANDBOX_PATHS.agentLogs,
  ARTIFACTS_PATH: SANDBOX_PATHS.artifacts,
};

/** These would steer the Compose process itself, which runs on the host. */
const STEERS_COMPOSE =
  /^(PATH|HOME|TMPDIR|GO(DEBUG|TRACEBACK)|GCONV_PATH|(LD|DYLD|GLIBC|COMPOSE|BUILDX|OTEL|XDG)_.*|DOCKER_(HOST|CONFIG|CONTEXT|CLI_.*))$/;

/** The folder in the sandbox that a bind's source stands for, if it is one of the log mounts. */
export const loggedPath = (source: string) =>
  Object.values(LOG_PATHS).find((path) => source === `${LOG_SOURCE}${path}`);

export const mainImageName = ({ image }: SandboxSpec) => `${BUILT_REPOSITORY}:${image.key}`;

/** What the task format offers to a Compose file, besides the host's variables. */
export function taskVariables(spec: SandboxSpec, projectDir: string, warn: (message: string) => void) {
  const { image, env, resources } = spec;
  const reserved: Record<string, string | undefined> = {
    CONTEXT_DIR: projectDir,
    MAIN_IMAGE_NAME: mainImageName(spec),
    PREBUILT_IMAGE_NAME: image.type === "prebuilt" ? image.reference : undefined,
    CPUS: resources.cpus && String(resources.cpus.amount),
    MEMORY: resources.memoryMb && `${resources.memoryMb.amount}M`,
  };
  for (const [name, path] of Object.entries(LOG_PATHS)) {
    reserved[`HOST_${name}`] = `${LOG_SOURCE}${path}`;
    reserved[`ENV_${name}`] = path;
  }
  for (const name of Object.keys(env).filter((name) => name in reserved))
    warn(`The variable ${name} is reserved, so Compose files get Harbor's value for it.`);
  const offered = Object.entries(env).filter(([name]) => !STEERS_COMPOSE.test(name));
  return { TEST_DIR: SANDBOX_PATHS.tests, ...Object.fromEntries(offered), ...reserved };
}
