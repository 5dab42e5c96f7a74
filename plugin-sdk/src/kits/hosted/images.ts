import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { untilAborted } from "../../abort.ts";
import { lastBytes } from "../../capture.ts";
import type { ImageSource, PrepareRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { HarborError } from "../../errors.ts";
import { acquireLock } from "../../file-lock.ts";
import { pullOrBuildFailure } from "../images/failures.ts";
import { contextEntries } from "../images/folders.ts";
import { parseReference } from "../images/reference.ts";
import { withRecordedSettings } from "./image-settings.ts";
import { persist, vendorFailure } from "./requests.ts";
import { BuildFailure, type Size, type Vendor, type VendorImages } from "./vendor.ts";

export type NamedSource = Exclude<ImageSource, { type: "none" }>;

export const sha256 = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export function dockerfileOf(source: NamedSource): string {
  if (source.type === "dockerfile") return readFileSync(join(source.contextDir, "Dockerfile"), "utf8");
  if (parseReference(source.reference)) return `FROM ${source.reference}`;
  throw new HarborError("TASK_INVALID", `${JSON.stringify(source.reference)} is not the name of an image.`, {
    hint: "Mend docker_image in task.toml.",
  });
}

export type ImageRequest = Pick<PrepareRequest, "inBuildSlot" | "output" | "signal">;

/** Finds the vendor's image of a source by a hash of all that goes into it, or builds it. */
export async function vendorImage(
  vendor: Vendor & { images: VendorImages },
  { cacheDir }: ProviderContext,
  source: NamedSource,
  { size, install, rebuild }: { size: Size; install: string | undefined; rebuild: boolean },
  { inBuildSlot, output, signal }: ImageRequest,
): Promise<string> {
  const { images, title } = vendor;
  const dockerfile = withRecordedSettings(dockerfileOf(source) + (install ? `\nRUN ${install}` : ""));
  const name = `harbor-${sha256([source.key, dockerfile, images.holdSize && size]).slice(0, 32)}`;
  const find = async () => (rebuild ? undefined : persist(vendor, (limit) => images.find(name, limit), signal));
  const printed = lastBytes(4000);

  async function build() {
    // At some vendors, two builds of one name cancel each other.
    using _ = await acquireLock(join(cacheDir, "hosted", `${title}-${name}.lock`), signal);
    const builtMeanwhile = await find();
    if (builtMeanwhile) return builtMeanwhile;
    const building = images.build({
      name,
      dockerfile,
      reference: source.type === "prebuilt" ? source.reference : undefined,
      context:
        source.type === "dockerfile"
          ? { dir: source.contextDir, entries: await contextEntries(source.contextDir) }
          : undefined,
      size,
      rebuild,
      output(text) {
        printed.add(Buffer.from(text));
        output(Buffer.from(text));
      },
      signal,
    });
    return await untilAborted(building, signal);
  }

  try {
    return (await find()) ?? (await inBuildSlot(build));
  } catch (cause) {
    signal.throwIfAborted();
    if (!(cause instanceof BuildFailure)) throw vendorFailure(vendor, "build the image", cause);
    const evidence = { reason: cause.message, answered: true, output: `${printed.bytes()}`, cause };
    throw pullOrBuildFailure(`${title} could not build the image`, evidence);
  }
}
