import program from "standalone:./fetch-gate-packs.ts";
import { execa } from "execa";
import { packCacheDir } from "../agent-harness.ts";
import { canStandIn } from "./cloud.ts";

/** For a vendor whose tasks run on Docker. The packs come from a registry, so they are fetched in the runner's network. */
export async function withGatePacks(fixture) {
  const node = [process.execPath, "--input-type=module", "-", packCacheDir];
  if (canStandIn) await execa("nsenter", [`--net=/proc/${process.ppid}/ns/net`, ...node], { input: program });
  return { ...fixture, context: { ...fixture.context, cacheDir: packCacheDir }, concurrent: true };
}
