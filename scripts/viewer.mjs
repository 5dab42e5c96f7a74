// Builds the viewer's front end for the browser, and makes it a module of texts by file name.
import { basename, join } from "node:path";
import { root } from "./pnpm.mjs";

export const viewerSources = join(root, "plugins", "command-view", "web");

async function buildViewer(esbuild) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: viewerSources,
    entryPoints: ["app.tsx", "index.html", "icon.svg"],
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "/",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    write: false,
    logLevel: "warning",
  });
  return JSON.stringify(Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])));
}

// Both the distribution and the catalogue ask for it.
let built;

export const embedViewer = {
  name: "embedded-viewer",
  setup(build) {
    build.onResolve({ filter: /^embedded:viewer$/ }, () => ({ path: "viewer", namespace: "viewer" }));
    build.onLoad({ filter: /./, namespace: "viewer" }, async () => {
      built ??= buildViewer(build.esbuild);
      return { contents: `export default ${await built}` };
    });
  },
};
