// A new plugin starts as a copy of the example of its kind, so what is scaffolded is what the tests run.
import examples from "embedded:examples/plugins";
import { API_VERSION } from "@harbor/plugin-sdk";
import { NO_REGISTRY } from "../install/programs.ts";
import { SCOPE, SDK } from "../names.ts";

/** How a job uses each kind. */
export const USES = {
  agent: (name: string) => `harbor run -p TASK -a ${name}`,
  environment: (name: string) => `harbor run -p TASK -e ${name}`,
  verifier: (name: string) => `harbor run -p TASK --verifier ${name}`,
  metric: (name: string) => `harbor run -c CONFIG  # with metrics: [{ type: ${name} }]`,
  adapter: (name: string) => `harbor adapter run ${name} --source DATA --output-dir tasks`,
  source: (name: string) => `harbor run -d ${name}:DATASET`,
  model: (name: string) => `harbor run -p TASK -a AGENT -m ${name}/MODEL`,
  linter: () => "harbor lint TASK",
  command: (name: string) => `harbor ${name} JOB`,
  hooks: (_name: string, packageName: string) => `harbor run -p TASK --plugin ${packageName}`,
};
export type ScaffoldKind = keyof typeof USES;

export const SDK_TARBALL = "vendor/plugin-sdk.tgz";

export interface Scaffold {
  kind: ScaffoldKind;
  name: string;
  packageName: string;
  sdkVersion: string;
}

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

function manifestOf({ kind, name }: Scaffold) {
  if (kind === "hooks") return { hooks: true };
  return kind === "command"
    ? { commands: { [name]: "List the trials of a job that fell short." } }
    : { [`${kind}s`]: [name] };
}

/** Where an example says what it is called. */
const OWN_NAME = /(?<=^export default definePlugin\(\{ \w+: \{ )[^:]+|(?<=defineBenchmark\(\{\s+name: )"[^"]+"/gm;

const PACKAGE_TEST = `import { describePackage } from "${SDK}/testing";
import json from "../package.json" with { type: "json" };
import plugin from "../src/index.ts";

describePackage(json, plugin);
`;

export function scaffoldFiles(scaffold: Scaffold): Record<string, string> {
  const { kind, name, packageName, sdkVersion } = scaffold;
  const { [`${kind}.ts`]: source = "", [`${kind}.test.ts`]: test = "" } = examples;
  const description = `A Harbor plugin: the ${kind} ${name}.`;
  return {
    "package.json": json({
      name: packageName,
      version: "0.1.0",
      description,
      keywords: ["harbor-plugin"],
      type: "module",
      exports: "./src/index.ts",
      files: ["src"],
      scripts: { test: "tsc && vitest run" },
      harbor: { api: API_VERSION, ...manifestOf(scaffold), verified: "with the SDK's conformance kit" },
      peerDependencies: { [SDK]: `^${sdkVersion}` },
      devDependencies: {
        [SDK]: `file:${SDK_TARBALL}`,
        "@types/node": "^20.19.0",
        typescript: "^7.1.2",
        vitest: "^4.1.12",
      },
    }),
    "src/index.ts": source.replace(OWN_NAME, JSON.stringify(name)),
    "test/plugin.test.ts": test.replace(`./${kind}.ts`, "../src/index.ts"),
    "test/package.test.ts": PACKAGE_TEST,
    "tsconfig.json": json({
      compilerOptions: {
        target: "es2023",
        lib: ["es2023", "esnext.disposable"],
        module: "nodenext",
        types: ["node"],
        strict: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
        noEmit: true,
      },
      include: ["src", "test"],
    }),
    ".npmrc": `# The SDK is in vendor/. Whatever npm has under this scope is not Harbor's.\n${SCOPE}:registry=${NO_REGISTRY}\n`,
    ".gitignore": "node_modules/\njobs/\n",
    "README.md": `# ${packageName}

${description} Harbor runs its TypeScript as it is, so there is nothing to build.

\`\`\`sh
npm install && npm test
harbor add-plugin .
${USES[kind](name, packageName)}
\`\`\`

After an edit, \`harbor update-plugin ${packageName}\`. To share it, \`npm publish --registry URL\`.
`,
  };
}
