import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ProviderContext } from "../../contract/provider.ts";
import { installerRunner, type RunInstaller } from "./installer.ts";
import type { Builds } from "./platform.ts";
import { inspectFile } from "./seal.ts";
import { forRelease, type PerRelease, type ProgramSource, type Release } from "./source.ts";

type FetchText = (url: string) => Promise<string>;

export interface VendorDownload {
  name: string;
  /** Finds the newest version, such as in the vendor's install script. That script is read, never run. */
  latest(fetchText: FetchText): Promise<string | undefined>;
  url(release: Release): string;
  /** The download's checksum, where the vendor publishes one. A text that holds it, such as a list of sums, will do. */
  sha256?(release: Release, fetchText: FetchText): string | Promise<string>;
  /** Without it, the download is the program itself. `tar` may be compressed. */
  archive?: "tar" | "zip";
  /** The program's path in the archive, or the name to give it. */
  bin: PerRelease<string>;
  builds: Builds;
}

/** Through curl, which follows the user's proxy and certificate settings. */
export function curl(run: RunInstaller, url: string, ...args: string[]): Promise<string> {
  const { protocol, hostname } = new URL(url);
  if (protocol !== "https:" && hostname !== "127.0.0.1") throw new Error(`${url} is not an https address.`);
  const checked = ["--fail", "--silent", "--show-error", "--location", "--proto-redir", "=https"];
  // Left to itself, curl waits for ever on a transfer that has stalled.
  const impatient = ["--speed-limit", "1", "--speed-time", "60"];
  return run(["curl", ...checked, ...impatient, "--globoff", ...args, "--url", url]);
}

export const fetchText = async (url: string, context: ProviderContext) =>
  curl(installerRunner(context, context.cwd, new AbortController().signal), url, "--max-time", "60");

/** A program that its vendor offers as a file or an archive for each platform. */
export function vendorDownload({ name, latest, url, sha256, archive, bin, builds }: VendorDownload): ProgramSource {
  return {
    id: `download of ${name}`,
    builds,
    async resolve(wanted, run) {
      return wanted === "latest" ? ((await latest((page) => curl(run, page)))?.trim() ?? "") : wanted;
    },
    recipe: url,
    async fill(release, { dir, scratchDir, run }) {
      const file = join(scratchDir, "download");
      await curl(run, url(release), "--output", file);
      if (sha256) {
        const published = await sha256(release, (page) => curl(run, page));
        const actual = (await inspectFile(file)).sha256;
        if (!published.toLowerCase().includes(actual))
          throw new Error(`${url(release)} has the SHA-256 ${actual}, which is not the published one.`);
      }
      if (archive === "tar") await run(["tar", "-xf", file, "--no-same-owner", "-C", dir]);
      else if (archive === "zip") await run(["unzip", "-q", file, "-d", dir]);
      else {
        const program = join(dir, forRelease(bin, release));
        await mkdir(dirname(program), { recursive: true });
        await rename(file, program);
      }
    },
    entry: (release) => forRelease(bin, release),
  };
}
