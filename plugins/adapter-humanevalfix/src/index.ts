import { definePlugin } from "@harbor/plugin-sdk";
import { defineBenchmark, githubFile } from "@harbor/plugin-sdk/adapters";
import { cpp } from "./cpp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { problem } from "./problem.ts";
import { rust } from "./rust.ts";
import { js, python } from "./scripts.ts";

const LANGUAGES = { python, js, cpp, go, java, rust };

function split(language: string, sha256: string, size = 164) {
  const original = `evaluation/create/humaneval-x/data/${language}/data/humanevalpack.jsonl`;
  const url = githubFile("bigcode-project/octopack", "e17a8f6470264286bc6a52eb8263582083bf3bf6", original);
  const path = `${language}.jsonl`;
  return { size, path, origin: { files: { [path]: { url, sha256 } } } };
}

const humanevalfix = defineBenchmark({
  name: "humanevalfix",
  title: "HumanEvalFix",
  description: "Repair a function so that it passes its tests, in six languages.",
  family: "code with tests",
  org: "bigcode",
  authors: ["Niklas Muennighoff et al."],
  license: "MIT",
  homepage: "https://github.com/bigcode-project/octopack",
  splits: {
    python: split("python", "b1376d72be4bd016a62ad043d9de3846edb8d63edf1222da802a31330c14c3a7"),
    js: split("js", "04c86c1fac5f33818d9187cba278ed1dfc66cc259372dd8342126aa580fb7569"),
    cpp: split("cpp", "891a390c1b9d2cb85dd8fbebcf1d88dbdd565734a6b2b3259f9ddb3fe95e33d7"),
    go: split("go", "0ee2cdca46d70afb33d913a0d4b205624fe4ded2f28c2efdb241727221837993"),
    java: split("java", "a8d077d300bbdc2eda91e1a733deb2944678bce8fcc7eb272214626516768cc1"),
    rust: split("rust", "01ece28eaf490d7af037ce53095083dacfd38022cf5b82662ccb78024dc269a1", 163),
  },
  record: problem,
  // The record says its language, so a file can be named without its split.
  task: (record) => LANGUAGES[record.language](record),
});

export default definePlugin({ adapters: { humanevalfix } });
