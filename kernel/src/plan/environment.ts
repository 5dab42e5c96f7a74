import { asLines, type Environment, type EnvironmentEntry, HarborError } from "@harbor/plugin-sdk";
import { distribution } from "../host.ts";
import type { Registry } from "../plugins/registry.ts";

/** The environment that the entry names, or else the first of the distribution's that works here and takes its options. */
export async function openEnvironment(
  registry: Registry,
  { type, import_path, kwargs }: Pick<EnvironmentEntry, "type" | "import_path" | "kwargs">,
  privateDirs: readonly string[] = [],
): Promise<{ name: string; instance: Environment }> {
  const named = import_path ?? type;
  if (named) return registry.create("environment", named, kwargs, { privateDirs });

  const reasons: string[] = [];
  for (const name of distribution.defaults.environments) {
    try {
      return await registry.create("environment", name, kwargs, { privateDirs });
    } catch (error) {
      if (!HarborError.is(error) || !["ENVIRONMENT_UNAVAILABLE", "OPTIONS_INVALID"].includes(error.code)) throw error;
      reasons.push(`${name}: ${[error.message, error.hint].filter(Boolean).join(" ").replaceAll("\n", "\n  ")}`);
    }
  }
  throw new HarborError(
    "ENVIRONMENT_UNAVAILABLE",
    `No sandbox can run here, and nothing runs outside one.${asLines(reasons)}`,
    {
      hint: "Start a Docker engine (Docker Desktop, colima or dockerd), or choose an environment with -e.",
    },
  );
}
