import { join, resolve } from "node:path";
import { defineCommand, flag } from "@harbor/plugin-sdk";
import {
  Hub,
  hubFlag,
  listTree,
  parseReference,
  publishPackage,
  scratchFolder,
  sharingFlags,
  visibilityNote,
} from "@harbor/plugin-sdk/hub";
import { type Board, isFolder, readBoard, writeBoard } from "./board.ts";
import { BOARD, refuseExisting, reportBoard } from "./commands.ts";

const FILE = "leaderboard.json";

/** Paths, and reasons that may quote them, belong to one machine. A downloaded board must not point at this one's folders. */
const portable = ({ dataset, rows, ...rules }: Board): Board => ({
  ...rules,
  dataset: { ...dataset, reference: isFolder(dataset.reference) ? null : dataset.reference },
  rows: rows.map((row) => ({ ...row, job: null, pending_reason: row.result ? null : "It is not yet upgraded." })),
});

export const publish = defineCommand({
  args: { ...BOARD, "<name>": "org/name, with @version if it is not to be the next major one." },
  flags: {
    tag: flag.list("-t, --tag <tag>", "A tag besides latest."),
    ...sharingFlags,
  },
  async run({ harbor, args: [file = "", reference = ""], flags, signal, report }) {
    const board = portable(readBoard(resolve(harbor.cwd, file)));
    const { name, ref } = parseReference(reference);
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    using scratch = scratchFolder();
    const { dir } = scratch;
    writeBoard(join(dir, FILE), board);
    const published = await publishPackage(hub, {
      ...{ kind: "leaderboard", name, version: ref ?? undefined, entries: listTree(dir) },
      description: `A leaderboard of ${board.dataset.name} ${board.dataset.version ?? ""}`.trim(),
      tags: flags.tag,
      public: flags.public,
    });
    const note = await visibilityNote(hub, name, flags.public);
    report(published, `${published.fresh ? "Published" : "The hub already has"} ${name}@${published.version}.${note}`);
  },
});

export const download = defineCommand({
  args: { "<name>": "A published board, as org/name[@ref].", "<board>": "The file to write." },
  flags: { registry: hubFlag },
  async run(context) {
    const {
      harbor,
      args: [reference = "", file = ""],
      flags,
      signal,
    } = context;
    const path = resolve(harbor.cwd, file);
    refuseExisting(path);
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const { dir } = await hub.fetch(parseReference(reference), ["leaderboard"]);
    const board = portable(readBoard(join(dir, FILE)));
    writeBoard(path, board);
    await reportBoard(context, board);
  },
});
