import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  badData,
  type Comparison,
  defineBenchmark,
  exactAnswer,
  readRecords,
  textField,
  wrongTexts,
} from "@harbor/plugin-sdk/adapters";

/** The leaderboard's rule. The expected answer decides whether a number, a list or a text is wanted. */
const quasiExact: Comparison = {
  format:
    "a number, or as few words as possible, or a list of these with commas between. Write numbers in digits with no thousands separator or unit, and words with no article or abbreviation, unless the question says otherwise",
  python: `import string
def is_number(text):
    try:
        float(text)
        return True
    except ValueError:
        return False
def same_item(given, expected, ignored):
    if is_number(expected):
        return float(re.sub("[$%,]", "", given)) == float(expected)
    plain = lambda text: [c for c in "".join(text.split()).lower() if c not in ignored]
    return plain(given) == plain(expected)
def matches(given, expected):
    if not re.search("[,;]", expected):
        return same_item(given, expected, string.punctuation)
    ours, theirs = re.split("[,;]", given), re.split("[,;]", expected)
    return len(ours) == len(theirs) and all(same_item(a, b, "") for a, b in zip(ours, theirs))`,
  wrong: wrongTexts,
};

export const gaia = defineBenchmark({
  name: "gaia",
  title: "GAIA",
  description: "Assistant questions that need the web and attached files.",
  org: "gaia-benchmark",
  authors: ["Grégoire Mialon et al."],
  license: "gated; not to be republished",
  homepage: "https://huggingface.co/datasets/gaia-benchmark/GAIA",
  family: "exact answer",
  splits: { validation: { size: 165, path: "2023/validation" } },
  record: z.object({
    task_id: textField,
    Question: textField,
    Level: textField,
    "Final answer": textField.refine((answer) => answer !== "?", "is withheld, as in the test split"),
    file_name: z
      .string()
      .regex(/^(?!\.)[^/\\]*$/, "must be a file's name, with no folder")
      .nullish(),
  }),
  // Attachments lie beside the records, and some of them are data files too.
  read({ source }) {
    const listings = ["metadata.parquet", "metadata.jsonl"].map((name) => join(source, name));
    return readRecords(
      statSync(source).isDirectory() ? (listings.find(existsSync) ?? join(source, "metadata.jsonl")) : source,
    );
  },
  task({ task_id, Question, Level, "Final answer": answer, file_name }, { raw }) {
    const copyOf = join(dirname(raw.path), file_name ?? "");
    if (!existsSync(copyOf))
      throw badData(`${raw.where}: file_name: ${copyOf} does not exist.`, "Keep the attachments beside the records.");
    return exactAnswer({
      id: task_id,
      question: file_name ? `${Question}\n\nThe attached file is \`/app/${file_name}\`.` : Question,
      startingFiles: file_name ? { [file_name]: { copyOf } } : {},
      answer,
      compare: quasiExact,
      metadata: { category: "assistant", level: Level },
      agent: { timeout_sec: 1800 },
      environment: { network_mode: "public" },
    });
  },
});

export default definePlugin({ adapters: { gaia } });
