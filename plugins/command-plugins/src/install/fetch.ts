// Brings a package's own files into a folder. None of its scripts run here, whatever the version of npm.

import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join, relative } from "node:path";
import { codeOf, HarborError } from "@harbor/plugin-sdk";
import { type Installation, runProgram } from "./programs.ts";
import type { Origin } from "./request.ts";

const NOT_OF_THE_PACKAGE = new Set(["node_modules", ".git", "jobs"]);

async function copyFolder({ harbor }: Installation, from: string, to: string) {
  if (!existsSync(join(from, "package.json")))
    throw new HarborError("PLUGIN_MALFORMED", `${from} has no package.json.`, {
      hint: "`harbor plugin init` starts a package. A single file needs no installing: list it under `plugins`.",
    });
  for (const name of readdirSync(from).filter((name) => !NOT_OF_THE_PACKAGE.has(name))) {
    const holdsHome = !relative(join(from, name), harbor.home).startsWith("..");
    // Not `cpSync`, which on Node 26 fails at a link that it is to follow.
    if (!holdsHome) await cp(join(from, name), join(to, name), { recursive: true, dereference: true });
  }
}

async function unpack(file: string, cwd: string) {
  const { extract } = await import("tar");
  await extract({ file, cwd, strip: 1, strict: true, preserveOwner: false }).catch((cause) => {
    throw new HarborError("PLUGIN_MALFORMED", `${file} is not a package's tarball (${cause.message}).`, {
      hint: "`npm pack` makes one. A single file needs no installing: list it under `plugins` in a config.",
    });
  });
}

async function download(installation: Installation, dir: string, spec: string, registry?: string, suggestion = "") {
  const scratch = mkdtempSync(`${dir}-download-`);
  // A registry set for the package's scope would otherwise win over the one that was asked for.
  const scope = /^@[^/]+/.exec(spec)?.[0];
  const from = registry ? [`--registry=${registry}`, ...(scope ? [`--${scope}:registry=${registry}`] : [])] : [];
  // npm 12 fetches no URL by default. `pack` fetches only the one that the user named.
  const url = /^https?:/i.test(spec) ? ["--allow-remote=all"] : [];
  const pack = ["pack", "--ignore-scripts", "--prefer-online", `--pack-destination=${scratch}`, ...from, ...url];
  try {
    await runProgram(installation, installation.harbor.cwd, ["npm", ...pack, "--", spec]);
    await unpack(join(scratch, readdirSync(scratch)[0] ?? ""), dir);
  } catch (error) {
    if (codeOf(error) !== "PACKAGE_NOT_FOUND") throw error;
    throw new HarborError("PLUGIN_UNKNOWN", `${registry ? "The registry" : "npm"} has no ${spec}.${suggestion}`, {
      hint: `Check the name and the version.${registry ? " To take a package from npm instead, write npm:NAME." : ""}`,
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function checkOut(installation: Installation, { url, ref }: Origin & { type: "git" }, dir: string) {
  const git = (...args: string[]) => runProgram(installation, dir, ["git", ...args]);
  await git("init", "--quiet");
  // A server gives out a single commit only by its full name.
  if (/^[\da-f]{7,39}$/.test(ref)) {
    await git("fetch", "--quiet", "--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*");
    await git("checkout", "--quiet", ref);
  } else {
    await git("fetch", "--quiet", "--depth=1", "--", url, ref);
    await git("checkout", "--quiet", "FETCH_HEAD");
  }
  rmSync(join(dir, ".git"), { recursive: true });
}

/** Resolves with where the package was found. */
export async function fetchPackage(installation: Installation, origin: Origin, dir: string): Promise<Origin> {
  if (origin.type === "catalogue" || origin.type === "folder") await copyFolder(installation, origin.where, dir);
  else if (origin.type === "tarball") await unpack(origin.where, dir);
  else if (origin.type === "git") await checkOut(installation, origin, dir);
  else if (origin.type !== "registry") await download(installation, dir, origin.where);
  else {
    try {
      await download(installation, dir, origin.spec, origin.where, origin.suggestion);
    } catch (error) {
      if (codeOf(error) !== "PLUGIN_UNKNOWN" || !origin.otherwise) throw error;
      return fetchPackage(installation, { type: "catalogue", where: origin.otherwise }, dir);
    }
  }
  return origin;
}
