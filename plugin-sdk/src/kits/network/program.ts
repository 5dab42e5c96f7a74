import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Image } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { asScript } from "../../function-source.ts";
import { cpuOf, nodeProgram, npmBinary, type PackedProgram, packProgram } from "../packs/index.ts";
import { captureMessages } from "./capture.ts";
import { doorway } from "./doorway.ts";
import { link } from "./link.ts";

const node = nodeProgram();
const source = npmBinary({
  package: "koffi",
  platformPackage: ({ cpu, version }) => `@koromix/koffi-linux-${cpu}@${version}`,
  bin: ({ cpu }) => `linux_${cpu}/koffi.node`,
  builds: node.source.builds,
});
const koffi = { name: "koffi", version: "3.5.0" };

/**
 * What makes Node 20 or later the doorway. It needs `CAP_NET_ADMIN` over the sandbox's network namespace, with its loopback
 * up, and must be in none of the sandbox's other namespaces or cgroups. The subnets of that namespace's interfaces stay
 * directly reachable, for sidecars. If a resolver on the loopback knows their names, add its address as a last argument.
 */
export function doorwayArguments(addonPath: string): string[] {
  const onFailure = "(error) => { console.error(error.message); process.exit(1); }";
  const script = asScript(`(${doorway})(require, ${link}, ${captureMessages}).catch(${onFailure})`);
  return ["-e", script, addonPath];
}

/** The doorway with a Node of its own, for a container of any image. See `doorwayArguments`. */
export async function packDoorway(image: Image, context: ProviderContext, signal: AbortSignal): Promise<PackedProgram> {
  const { packs, argv } = await packProgram(
    { ...koffi, source: { ...source, interpreter: node } },
    image,
    context,
    signal,
  );
  return { packs, argv: [...argv.slice(0, -1), ...argv.slice(-1).flatMap(doorwayArguments)] };
}

function packAddon(platform: string, context: ProviderContext, signal: AbortSignal) {
  return packProgram({ ...koffi, source: { ...source, builds: "static" } }, { platform } as Image, context, signal);
}

/** What `packDoorway`, or else `hostAddon`, would have to download on another machine. */
export async function gatePacks(platform: string, inContainer: boolean, context: ProviderContext, signal: AbortSignal) {
  const withGlibc = { platform, hasFile: async () => true } as unknown as Image;
  return (await (inContainer ? packDoorway(withGlibc, context, signal) : packAddon(platform, context, signal))).packs;
}

/** The file that the doorway loads, for a Node of the given platform and C library. */
export async function doorwayAddon(platform: string, isMusl: boolean, context: ProviderContext, signal: AbortSignal) {
  const { packs } = await packAddon(platform, context, signal);
  return join(packs[0]?.hostDir ?? "", `${isMusl ? "musl" : "linux"}_${cpuOf({ platform } as Image)}`, "koffi.node");
}

/** The path to give `doorwayArguments` when the Node is the one that runs Harbor. */
export async function hostAddon(context: ProviderContext, signal: AbortSignal): Promise<string> {
  const isMusl = (await readFile("/proc/self/maps", "utf8")).includes("/ld-musl-");
  return doorwayAddon(`linux/${process.arch.replace("x64", "amd64")}`, isMusl, context, signal);
}
