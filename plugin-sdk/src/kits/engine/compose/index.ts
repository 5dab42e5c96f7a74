import type { MountSettings } from "dockerode";
import type { PrepareRequest } from "../../../index.ts";
import type { Engine } from "../engine.ts";
import type { Request, Sandboxes } from "../sandbox.ts";
import { prepareServices } from "./images.ts";
import type { ComposeSpec } from "./model.ts";
import { composeModels } from "./models.ts";
import { startProject } from "./project.ts";

/** All that the environment does differently for a task with Compose files. */
export async function composeSupport(engine: Engine) {
  const { refusals, accepted } = await composeModels(engine);
  return {
    refusals,
    async prepare(request: PrepareRequest & { spec: ComposeSpec }) {
      const project = await accepted(request.spec);
      return prepareServices(engine, project.compose, project, request);
    },
    start: async (sandboxes: Sandboxes, request: Request & { spec: ComposeSpec }, packs: MountSettings[]) =>
      startProject(engine, sandboxes, request, { ...(await accepted(request.spec)), packs }),
  };
}
