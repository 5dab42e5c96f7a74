import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  defineBenchmark,
  filesUnder,
  listFolder,
  readRecords,
  readSource,
  type SourceFiles,
} from "@harbor/plugin-sdk/adapters";
import { LANGUAGES } from "./languages.ts";

const origin = {
  git: "https://github.com/Aider-AI/polyglot-benchmark.git",
  commit: "7e0611e77b54e2dea774cdc0aa00cf9f7ed6144f",
};
const paths = z.array(z.string().regex(/^(?!.*\.\.)[\w.][\w./-]*$/, "must be a plain path inside the exercise")).min(1);

const IS_TEST = /(^|\/)tests?\/|_test\.\w+$|\.spec\.js$|(^|\/)test_\w+\.py$/;
/** The runners are our own, so the exercise's build files would only mislead. */
const IS_LEFT_BEHIND = /^\.|^gradle|^build\.gradle$|^CMakeLists|^package.*\.json$|^babel\.|^LICENSE$/;
const NEEDS_LIBRARY = {
  "Cargo.toml": /^\[(dev-)?dependencies\]\s*^\w/m,
  "build.gradle": /^\s*implementation /m,
  "CMakeLists.txt": /find_package\(Boost/,
};

/** Lays each example over the file that it stands for. Java's further classes join the first file. */
function reference(files: SourceFiles, examples: SourceFiles): SourceFiles {
  const laid: Record<string, string> = {};
  const targets = Object.keys(files);
  const named = (path: string) => targets.find((target) => basename(target) === basename(path));
  const inOrder = Object.entries(examples).sort(([a], [b]) => Number(!named(a)) - Number(!named(b)));
  for (const [path, text] of inOrder) {
    const target = named(path) ?? targets.find((target) => extname(target) === extname(path)) ?? path;
    const imports = text.match(/^import .*\n/gm) ?? [];
    const body = () => text.replace(/^import .*\n/gm, "").replace(/^public /gm, "");
    laid[target] = target in laid ? `${imports.join("")}${laid[target]}\n${body()}` : text;
  }
  return laid;
}

const aiderPolyglot = defineBenchmark({
  name: "aider-polyglot",
  title: "Aider Polyglot",
  description: "Exercism's harder exercises, in six languages.",
  family: "code with tests",
  org: "aider",
  authors: ["Paul Gauthier", "Exercism's contributors"],
  license: "MIT, by each Exercism track",
  homepage: "https://github.com/Aider-AI/polyglot-benchmark",
  splits: Object.fromEntries(["all", ...Object.keys(LANGUAGES)].map((name) => [name, { origin }])),
  record: z.object({ files: z.object({ solution: paths, test: paths, example: paths }) }),
  async *read({ source, split }) {
    for (const language of split === "all" ? Object.keys(LANGUAGES) : [split]) {
      const practice = join(source, language, "exercises/practice");
      if (split === "all" && !existsSync(practice)) continue;
      for (const dir of listFolder(practice)) yield* readRecords(join(dir, ".meta/config.json"));
    }
  },
  task({ files: listed }, { raw }) {
    const dir = dirname(dirname(raw.path));
    const language = basename(join(dir, "../../..")) as keyof typeof LANGUAGES;
    const read = (paths: string[]) => Object.fromEntries(paths.map((path) => [path, readSource(dir, path)]));
    const all = Object.keys(filesUnder(dir));
    const present = (...paths: string[]) => Object.values(read(paths.filter((path) => all.includes(path))));
    if (Object.entries(NEEDS_LIBRARY).some(([path, pattern]) => pattern.test(present(path).join()))) return undefined;

    const files = read(listed.solution.filter((path) => path !== "Cargo.toml"));
    const others = all.filter((path) => !(path in files) && !IS_LEFT_BEHIND.test(path));
    const tests = read([...listed.test, ...others.filter((path) => IS_TEST.test(path))]);
    const statement = [
      ...present(".docs/introduction.md"),
      readSource(dir, ".docs/instructions.md"),
      ...present(".docs/instructions.append.md"),
    ];
    const names = Object.keys(files).map((path) => `\`/app/${path}\``);
    const exampleNeedsLibrary = NEEDS_LIBRARY["Cargo.toml"].test(present(".meta/Cargo-example.toml").join());
    const task = {
      id: `${language}-${basename(dir)}`,
      instruction: `${statement.join("\n")}\nSolve this by editing ${names.join(" and ")}, and no other file. Keep the names that are there, since hidden tests use them. Use only the standard library.`,
      files,
      support: read(others.filter((path) => !(path in tests))),
      reference: exampleNeedsLibrary ? undefined : reference(files, read(listed.example)),
      seconds: 180,
      agent: { timeout_sec: 1800 },
      metadata: { category: "programming", tags: [language] },
    };
    return LANGUAGES[language](task, tests);
  },
});

export default definePlugin({ adapters: { "aider-polyglot": aiderPolyglot } });
