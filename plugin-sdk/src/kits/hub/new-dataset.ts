import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { HarborError, plural } from "../../index.ts";
import { loadTask, writeAtomically } from "../files/index.ts";
import { entryFor, fileEntry, nearbyTaskDirs } from "./dataset.ts";
import { MANIFEST, readManifest, withLists } from "./manifest.ts";
import { checkPackageName } from "./package.ts";

export interface NewDataset {
  name: string;
  description?: string | undefined;
  /** Each as `Name <email>`. */
  author?: readonly string[] | undefined;
  withMetric?: boolean | undefined;
}

export function parseAuthor(text: string) {
  const [, name = text, email] = /^(.*?)\s*<(.+)>$/.exec(text) ?? [];
  return email ? { name, email } : { name };
}

const METRIC_SCRIPT = `"""Reads one JSON line per trial (its rewards, or null), and writes one JSON object of figures."""

import argparse
import json
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("-i", "--input-path", type=Path, required=True)
parser.add_argument("-o", "--output-path", type=Path, required=True)
args = parser.parse_args()

trials = [json.loads(line) or {} for line in args.input_path.read_text().splitlines()]
solved = sum(rewards.get("reward", 0) >= 1 for rewards in trials)
args.output_path.write_text(json.dumps({"solved": solved}))
`;

/** Writes a dataset.toml with the tasks that are in its folder already. */
export function initDataset(root: string, { name, description = "", author = [], withMetric }: NewDataset) {
  const path = join(root, MANIFEST);
  if (existsSync(path))
    throw new HarborError("DATASET_EXISTS", `${path} already exists.`, { hint: "Add tasks with `harbor add`." });
  const tasks = nearbyTaskDirs(root).map((dir) => entryFor(root, loadTask(dir)));
  const dataset = { name: checkPackageName(name), version: "1.0.0", description, authors: author.map(parseAuthor) };
  const heading =
    "# `harbor add` lists a task, `harbor sync` updates the digests, and `harbor publish` releases it all.";
  const empty = readManifest(path, `${heading}\n\n${stringify({ dataset }).trim()}\n`);
  mkdirSync(root, { recursive: true });
  if (withMetric && !existsSync(join(root, "metric.py"))) writeAtomically(join(root, "metric.py"), METRIC_SCRIPT);
  writeAtomically(path, withLists(empty, { tasks, files: withMetric ? [fileEntry(root, "metric.py")] : [] }));
  return {
    path,
    name,
    tasks: tasks.map((task) => task.name),
    text: `Wrote ${path}, with ${plural(tasks.length, "task")}.`,
  };
}
