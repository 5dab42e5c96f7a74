import { TrialFailure } from "../../../index.ts";
import { composeKey } from "../container-spec.ts";
import type { EngineFacts } from "../engine.ts";
import { type ComposeSpec, resolveModel } from "./model.ts";
import { findCompose } from "./program.ts";

const MISSING =
  "It needs Docker Compose 2 or later, which is neither on PATH nor among the Docker CLI's plugins. Install it.";

/** The verdict on each task's Compose files. */
export async function composeModels(engine: EngineFacts) {
  const compose = await findCompose(engine.compose.hostEnv);
  const models = new Map<string, ReturnType<typeof resolveModel>>();

  /** The files are read once, so the model that starts is the one that was judged. */
  function modelOf(spec: ComposeSpec) {
    const key = composeKey(spec);
    const model =
      models.get(key) ?? (compose ? resolveModel(engine, compose, spec) : Promise.resolve({ refusal: MISSING }));
    models.set(key, model);
    return model;
  }

  async function accepted(spec: ComposeSpec) {
    const resolved = await modelOf(spec);
    if (compose && "model" in resolved) return { compose, ...resolved };
    throw new TrialFailure("SandboxStartFailedError", "refusal" in resolved ? resolved.refusal : MISSING, {
      blame: "outside",
    });
  }

  return {
    accepted,
    async refusals(spec: ComposeSpec) {
      const resolved = await modelOf(spec);
      return "refusal" in resolved ? [resolved.refusal] : [];
    },
  };
}
