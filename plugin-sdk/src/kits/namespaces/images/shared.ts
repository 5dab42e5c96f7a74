// For other environments that must apply a Dockerfile's steps themselves.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProviderContext } from "../../../contract/provider.ts";
import { HarborError } from "../../../errors.ts";
import { parseReference, readClientConfig, registryCredentials } from "../../images/index.ts";
import { factsOf } from "./oci.ts";
import { registryClient } from "./registry.ts";

export { assignments, beyondReach, jsonForm, parseSteps, type Step } from "./dockerfile.ts";
export { expand, splitWords, type Variables } from "./words.ts";

/** An image's user, folder and variables, from its registry. No layer is fetched. */
export async function readImageConfig(name: string, platform: string, context: ProviderContext, signal: AbortSignal) {
  const reference = parseReference(name);
  if (!reference) throw new HarborError("TASK_INVALID", `${JSON.stringify(name)} is not the name of an image.`);
  const login = await registryCredentials(readClientConfig(context.env), context).loginFor(reference.registry);
  const client = await registryClient(reference, login, context.env, signal);
  const spoolDir = await mkdtemp(join(tmpdir(), "harbor-"));
  try {
    return factsOf(await client.image((await client.manifest(undefined)).bytes, spoolDir, platform)).config;
  } finally {
    await rm(spoolDir, { recursive: true, force: true });
  }
}
