// Builds `dist`: the kernel, the SDK and the bundled plugins as one set of shared chunks, and every plugin again as an
// ordinary npm package under `dist/catalogue`. The SDK is a package too, in `dist/plugin-sdk`.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { buildDeclarations } from "./declarations.mjs";
import { root } from "./pnpm.mjs";
import { embedViewer, viewerSources } from "./viewer.mjs";
import { distribution, plugins, sdk } from "./workspace.mjs";

const dist = join(root, "dist");
const stampFile = join(root, "node_modules", ".harbor-build-hash");
const EMBEDDED = join(root, "examples", "plugins");
const embeddedFiles = () => readdirSync(EMBEDDED).filter((name) => name.endsWith(".ts"));

/** Makes the example plugins' sources a module, for `plugin init`. */
const embedExamples = {
  name: "embedded",
  setup(build) {
    build.onResolve({ filter: /^embedded:examples\/plugins$/ }, ({ path }) => ({ path, namespace: "embedded" }));
    build.onLoad({ filter: /./, namespace: "embedded" }, () => {
      const texts = embeddedFiles().map((name) => [name, readFileSync(join(EMBEDDED, name), "utf8")]);
      return { contents: `export default ${JSON.stringify(Object.fromEntries(texts))}` };
    });
  },
};

// CommonJS dependencies expect these.
const banner = {
  js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url),__dirname=import.meta.dirname;',
};

const common = {
  plugins: [embedExamples, embedViewer],
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  splitting: true,
  write: false,
  logLevel: "warning",
};

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());

function hashOfSources() {
  const packages = ["plugin-sdk", "kernel", ...plugins.map(({ folder }) => `plugins/${folder}`)].map((folder) =>
    join(root, folder),
  );
  const files = [
    ...[
      join(root, "scripts"),
      join(root, "registry"),
      viewerSources,
      ...packages.map((dir) => join(dir, "src")),
    ].flatMap(filesIn),
    ...[root, ...packages]
      .flatMap((dir) => ["package.json", "README.md"].map((name) => join(dir, name)))
      .filter(existsSync),
    ...embeddedFiles().map((name) => join(EMBEDDED, name)),
    join(root, "pnpm-lock.yaml"),
  ];
  const hash = createHash("sha256");
  for (const path of files.sort()) hash.update(path).update(readFileSync(path));
  return hash.digest("hex");
}

/** The SDK's entry points that run inside Harbor, by specifier. The testing kit runs in a plugin author's own project. */
const sdkEntries = Object.entries(sdk.exports)
  .filter(([subpath]) => subpath !== "./testing")
  .map(([subpath, source]) => ({
    specifier: sdk.name + subpath.slice(1),
    name: `sdk${subpath.slice(1).replace("/", "-")}`,
    source: join("plugin-sdk", source),
  }));

const entryOf = ({ folder, json }) => join("plugins", folder, json.exports["."] ?? json.exports);

/** dockerode loads gRPC and an SSH client as it starts, for two features that the engine kit does by other means. */
const withoutUnusedClients = {
  name: "without-unused-clients",
  setup(build) {
    const filter = /[/](dockerode[/]lib[/](session|buildkit)|docker-modem[/]lib[/]ssh)\.js$/;
    const contents = 'module.exports = () => { throw new Error("This part of dockerode is not bundled."); };';
    build.onLoad({ filter }, () => ({ contents }));
  },
};

/** For a build that takes in its dependencies, but for `external` and optional extras that they do without. */
const withDependencies = (external) => ({
  external: [...external, "typescript", "cpu-features", "*.node"],
  plugins: [...common.plugins, withoutUnusedClients],
  banner,
});

/** The text of one module that holds all that it imports, to be run on another machine. */
export async function standaloneProgram(entry) {
  const { build } = await import("esbuild");
  const settings = {
    ...common,
    ...withDependencies([]),
    splitting: false,
    minifyWhitespace: true,
    legalComments: "eof",
  };
  return (await build({ ...settings, entryPoints: [entry] })).outputFiles[0].text;
}

/** `import text from "standalone:./program.ts"`. The tests' config does the same. */
const embedPrograms = {
  name: "standalone",
  setup(build) {
    build.onResolve({ filter: /^standalone:/ }, ({ path, resolveDir }) => ({
      path: relative(root, join(resolveDir, path.slice("standalone:".length))),
      namespace: "standalone",
    }));
    build.onLoad({ filter: /./, namespace: "standalone" }, async ({ path }) => ({
      contents: await standaloneProgram(path),
      loader: "text",
    }));
  },
};

const unmarked = (library) => (library.__esModule && typeof library === "object" ? { ...library } : library);

/**
 * A CommonJS library that is loaded by `import()` becomes a chunk's default export. If it is marked `__esModule`, tsx gives it
 * in place of the chunk, where our code would find no `default`. A copy lacks the mark.
 */
const fileOf = ({ path, text }) => [path, text.replace(/(?<=export default )require_\w+\(\)/, `(${unmarked})($&)`)];

async function buildHost(esbuild) {
  const { outputFiles } = await esbuild.build({
    ...common,
    outdir: dist,
    entryPoints: {
      cli: "kernel/src/cli/main.ts",
      library: "kernel/src/library.ts",
      "resolve-hook": "kernel/src/plugins/resolve-hook.ts",
      ...Object.fromEntries(sdkEntries.map(({ name, source }) => [name, source])),
      ...Object.fromEntries(
        plugins.filter(({ bundled }) => bundled).map((plugin) => [`plugin-${plugin.folder}`, entryOf(plugin)]),
      ),
    },
    ...withDependencies([]),
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: "eof",
  });
  return outputFiles.map(fileOf);
}

function packageFiles(outdir, outputFiles, json, sourceFolder) {
  const readme = join(root, sourceFolder, "README.md");
  return [
    ...outputFiles.map(fileOf),
    [join(outdir, "package.json"), `${JSON.stringify(json, null, 2)}\n`],
    ...(existsSync(readme) ? [[join(outdir, "README.md"), readFileSync(readme)]] : []),
  ];
}

async function buildSdk(esbuild) {
  const outdir = join(dist, "plugin-sdk");
  const entries = Object.entries(sdk.exports).map(([subpath, source]) => ({
    subpath,
    in: join("plugin-sdk", source),
    out: subpath.slice(2) || "index",
    types: source.replace("./src/", "./types/").replace(/\.ts$/, ".d.ts"),
  }));
  const entryPoints = entries.map((entry) => ({ in: entry.in, out: entry.out }));
  // Its other dependencies are bundled: they would add a few hundred packages to a plugin author's install.
  const dependencies = { zod: sdk.dependencies.zod };
  const external = Object.keys({ ...dependencies, ...sdk.peerDependencies });
  const { outputFiles } = await esbuild.build({ ...common, ...withDependencies(external), outdir, entryPoints });
  const exports = Object.fromEntries(
    entries.map(({ subpath, out, types }) => [subpath, { types, default: `./${out}.js` }]),
  );
  return packageFiles(outdir, outputFiles, { ...sdk, dependencies, devDependencies: undefined, exports }, "plugin-sdk");
}

async function buildCatalogue(esbuild) {
  const packages = await Promise.all(
    plugins.map(async (plugin) => {
      const outdir = join(dist, "catalogue", plugin.folder);
      const json = publishedJson(plugin);
      const { outputFiles } = await esbuild.build({
        ...common,
        outdir,
        entryPoints: { index: entryOf(plugin) },
        plugins: [...common.plugins, embedPrograms],
        external: [sdk.name, "zod", ...Object.keys({ ...json.dependencies, ...json.optionalDependencies })],
      });
      return packageFiles(outdir, outputFiles, json, join("plugins", plugin.folder));
    }),
  );
  return packages.flat();
}

/** A plugin that builds on another of ours holds a copy of its code, so that it installs with no registry. */
function outsideDependencies({ dependencies = {} }) {
  return Object.entries(dependencies).flatMap(([name, range]) => {
    const ours = plugins.find(({ json }) => json.name === name);
    return ours ? outsideDependencies(ours.json) : [[name, range]];
  });
}

function publishedJson({ json }) {
  return {
    ...json,
    exports: "./index.js",
    dependencies: Object.fromEntries(outsideDependencies(json)),
    devDependencies: undefined,
    peerDependencies: { ...json.peerDependencies, [sdk.name]: `^${sdk.version}` },
  };
}

function describeDistribution() {
  const hostModules = Object.fromEntries(sdkEntries.map(({ specifier, name }) => [specifier, `${name}.js`]));
  return JSON.stringify({
    version: distribution.version,
    sdkVersion: sdk.version,
    hostModules: { ...hostModules, [distribution.name]: "library.js", zod: "sdk-zod.js", "zod/v4": "sdk-zod.js" },
    defaults: distribution.distribution.defaults,
    plugins: plugins.map((plugin) => {
      const { name, version, description, harbor, peerDependencies } = publishedJson(plugin);
      return { name, version, description, harbor, peerDependencies, folder: plugin.folder, bundled: plugin.bundled };
    }),
  });
}

/** Without `prune`, the chunks of earlier builds stay, since a running job may yet import them. */
export async function build({ prune }) {
  const stamp = hashOfSources();
  const upToDate =
    existsSync(join(dist, "cli.js")) && existsSync(stampFile) && readFileSync(stampFile, "utf8").startsWith(stamp);
  if (upToDate && (!prune || readFileSync(stampFile, "utf8").endsWith("pruned"))) return;

  const esbuild = await import("esbuild");
  const built = await Promise.all([
    buildDeclarations().then((files) => files.map(([path, text]) => [join(dist, path), text])),
    ...[buildHost, buildSdk, buildCatalogue].map((part) => part(esbuild)),
  ]);
  const outputs = new Map([...built.flat(), [join(dist, "distribution.json"), describeDistribution()]]);
  const fresh = !existsSync(dist);
  for (const [path, contents] of outputs) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
  }
  for (const path of (prune ? [dist] : [join(dist, "catalogue"), join(dist, "plugin-sdk")]).flatMap(filesIn))
    if (!outputs.has(path)) rmSync(path);
  writeFileSync(stampFile, `${stamp}${prune || fresh ? " pruned" : ""}`);
}
