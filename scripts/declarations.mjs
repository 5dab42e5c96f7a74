// The type declarations of the SDK's package and of the library.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { root } from "./pnpm.mjs";
import { sdk } from "./workspace.mjs";

const SPECIFIER = /(?<=\bfrom "|\bimport\("|^import ")[^"]+(?=")/gm;
const FLAGS = [
  "--ignoreConfig --declaration --emitDeclarationOnly --noCheck --strict --allowImportingTsExtensions",
  // Without `dom`, an inferred AbortSignal cannot be named.
  "--target es2023 --lib es2023,esnext.disposable,dom --module nodenext --types node --rootDir .",
].flatMap((line) => line.split(" "));

const asDeclaration = (path) => path.replace(/(\.d)?\.[jt]s$/, ".d.ts");

/** The declarations that the entries need. `locate` maps those bare specifiers that are to become relative. */
function reachable(entries, read, locate = () => undefined) {
  const files = new Map();
  const visit = (path) => {
    if (files.has(path)) return;
    files.set(path, "");
    const text = read(path).replace(SPECIFIER, (specifier) => {
      const target = specifier.startsWith(".") ? join(dirname(path), specifier) : locate(specifier);
      if (!target || !/\.[jt]s$/.test(target)) return specifier;
      visit(asDeclaration(target));
      return `./${relative(dirname(path), target)}`.replace(/\.ts$/, ".js");
    });
    files.set(path, text);
  };
  for (const entry of entries) visit(asDeclaration(entry));
  return [...files];
}

/** Resolves with pairs of a path in `dist` and its text. */
export async function buildDeclarations() {
  const sdkEntries = Object.values(sdk.exports).map((source) => join("plugin-sdk", source));
  const library = "kernel/src/library.ts";
  const out = mkdtempSync(join(tmpdir(), "harbor-types-"));
  try {
    const tsc = [join(root, "node_modules/typescript/bin/tsc"), ...FLAGS, "--outDir", out, library, ...sdkEntries];
    await promisify(execFile)(process.execPath, tsc, { cwd: root });
    const read = (path) =>
      readFileSync(join(path.startsWith("zod/") ? `${root}plugin-sdk/node_modules` : out, path), "utf8");
    // The distribution has no dependencies, so it carries the types of the SDK and of zod.
    const kits = Object.entries(sdk.exports).map(([subpath, source]) => [
      sdk.name + subpath.slice(1),
      join("plugin-sdk", source),
    ]);
    const carried = { ...Object.fromEntries(kits), zod: "zod/index.js" };
    return [
      ...reachable(sdkEntries, read).map(([path, text]) => [path.replace("/src/", "/types/"), text]),
      ...reachable([library], read, (name) => carried[name]).map(([path, text]) => [join("types", path), text]),
    ];
  } catch (error) {
    // Harbor runs without them, so a type error in the sources need not stop the build.
    console.error(`Warning: no type declarations were built.\n${error.stdout || error}`);
    return [];
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
