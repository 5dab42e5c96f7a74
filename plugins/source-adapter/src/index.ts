import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  acquireLock,
  type DatasetEntry,
  definePlugin,
  defineSource,
  HarborError,
  parseInput,
  z,
} from "@harbor/plugin-sdk";
import { datasetName, draftFolder, writeTask } from "@harbor/plugin-sdk/adapters";
import { readContents } from "@harbor/plugin-sdk/files";

/** `--dk split=2024` arrives as a number. */
const word = z.union([z.string(), z.number()]).transform(String).optional();
const kwargsSchema = z.looseObject({ source: word, split: word, image: word });

/** A task's place follows from its contents, so a resumed job finds it again, and changed data never meets a stale one. */
async function keep(draft: string, id: string, store: string): Promise<string> {
  const { checksum } = readContents(draft);
  const dir = join(store, checksum.slice(0, 32), id);
  using _ = await acquireLock(`${dirname(dir)}.lock`);
  if (existsSync(dir) && readContents(dir).checksum === checksum) rmSync(draft, { recursive: true });
  else {
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(dirname(dir), { recursive: true });
    renameSync(draft, dir);
  }
  return dir;
}

export const adapter = defineSource({
  create: (_, { cacheDir, cwd, openAdapter }) => ({
    async fetch(entry: DatasetEntry, select) {
      const name = entry.name?.replace(/^adapter:/, "") ?? "";
      if (entry.version ?? entry.ref)
        throw new HarborError("CONFIG_INVALID", `${entry.name} has no versions.`, {
          hint: "Choose a split with --dk split=NAME, or pin the adapter's version under a config's plugins.",
        });
      const where = `The kwargs of ${entry.name}`;
      const { source, split, image, ...options } = parseInput(kwargsSchema, entry.kwargs ?? {}, {
        code: "CONFIG_INVALID",
        where,
      });
      const request = { source: source && resolve(cwd, source), split, image, signal: new AbortController().signal };
      const generator = await openAdapter(name, options);

      // Filters need every name, and only the tasks that pass them are worth writing.
      const names = [];
      for await (const { id } of generator.generate(request)) names.push({ name: id });
      const wanted = new Set(select(names).map((task) => task.name));
      const store = join(cacheDir, "adapter-tasks");
      using draft = draftFolder(store);
      const dirs = [];
      for await (const task of generator.generate(request)) {
        if (wanted.has(task.id)) dirs.push(await keep(writeTask(draft.dir, task), task.id, store));
        if (dirs.length === wanted.size) break;
      }
      return { dataset: datasetName(generator, name, split), dirs };
    },
  }),
});

export default definePlugin({ sources: { adapter } });
