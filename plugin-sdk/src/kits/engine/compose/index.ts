import type { MountSettings } from "dockerode";
import { type PrepareRequest, TrialFailure } from "../../../index.ts";
import { composeKey } from "../container-spec.ts";
import type { Engine } from "../engine.ts";
import type { Request, Sandboxes } from "../sandbox.ts";
import { prepareServices } from "./images.ts";
import { type ComposeSpec, resolveModel } from "./model.ts";
import { findCompose } from "./program.ts";
import { startProject } from "./project.ts";

const MISSING =
  "It needs Docker Compose 2 or later, which is neither on PATH nor among the Docker CLI's plugins. Install it.";

/** All that the environment does differently for a task with Compose files. */
export async function composeSupport(engine: Engine) {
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
    async refusals(spec: ComposeSpec) {
      const resolved = await modelOf(spec);
      return "refusal" in resolved ? [resolved.refusal] : [];
    },
    async prepare(request: PrepareRequest & { spec: ComposeSpec }) {
      const project = await accepted(request.spec);
      return prepareServices(engine, project.compose, project, request);
    },
    start: async (sandboxes: Sandboxes, request: Request & { spec: ComposeSpec }, packs: MountSettings[]) =>
      startProject(engine, sandboxes, request, { ...(await accepted(request.spec)), packs }),
  };
}
