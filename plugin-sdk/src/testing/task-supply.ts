import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import type { Kinds } from "../contract/plugin.ts";
import type { GeneratedTask } from "../contract/task-supply.ts";
import { HarborError } from "../errors.ts";
import { type DatasetEntry, jobConfigSchema } from "../formats/job-config.ts";
import { taskDefinitionSchema } from "../formats/task.ts";
import { testContext } from "./fixtures.ts";
import { failureOf } from "./phase.ts";
import { create, type ProviderFixture, testOptions } from "./provider.ts";

export interface AdapterFixture extends ProviderFixture<Kinds["adapter"]> {
  /** A small sample of the benchmark's data. */
  source: string;
  split?: string;
  image?: string;
}

export async function runAdapter(fixture: AdapterFixture): Promise<GeneratedTask[]> {
  await using adapter = await create(fixture, {});
  const request = {
    source: fixture.source,
    split: fixture.split,
    image: fixture.image,
    signal: new AbortController().signal,
  };
  const tasks = [];
  for await (const task of adapter.instance.generate(request)) tasks.push(task);
  return tasks;
}

const leavesFolder = (path: string) => path.split("/").some((part) => ["", ".", ".."].includes(part));

/** The checks that every adapter must pass. */
export function describeAdapter(title: string, fixture: AdapterFixture): void {
  describe(`${title} keeps the adapter contract`, () => {
    testOptions(fixture.provider);

    test("each task has a folder of its own, and stays in it", async () => {
      const tasks = await runAdapter(fixture);
      expect(tasks.length).toBeGreaterThan(0);
      // Some file systems ignore case.
      expect(new Set(tasks.map(({ id }) => id.toLowerCase())).size).toBe(tasks.length);
      expect(tasks.map(({ id }) => id).filter((id) => id.includes("/") || leavesFolder(id))).toEqual([]);
      expect(tasks.flatMap(({ files }) => Object.keys(files)).filter(leavesFolder)).toEqual([]);
    });

    test("each task has an instruction, tests and a valid task.toml", async () => {
      for (const { files } of await runAdapter(fixture)) {
        expect(Object.keys(files).join("\n")).toMatch(/(^|\/)instruction\.md$/m);
        expect(Object.keys(files).join("\n")).toMatch(/(^|\/)tests\//m);
        expect(files).toHaveProperty(["task.toml"]);
        taskDefinitionSchema.parse(parseToml(Buffer.from(files["task.toml"] as string).toString()));
      }
    });

    test("the same data gives the same tasks, so that their digests hold", async () => {
      expect(await runAdapter(fixture)).toEqual(await runAdapter(fixture));
    });

    test("data that is not there gets a HarborError", async () => {
      const source = join(fixture.source, "absent");
      expect(await failureOf(runAdapter({ ...fixture, source }))).toSatisfy(HarborError.is);
    });
  });
}

export interface SourceFixture extends ProviderFixture<Kinds["source"]> {
  /** An entry of a config's `datasets` that it can fetch, and one that names nothing. */
  present: Partial<DatasetEntry>;
  absent: Partial<DatasetEntry>;
}

const complete = (entry: Partial<DatasetEntry>) =>
  jobConfigSchema.parse({ datasets: [entry] }).datasets[0] as DatasetEntry;

const openAdapter = () => Promise.reject(new HarborError("PLUGIN_UNKNOWN", "This kit has no adapters."));

/** The checks that every source must pass. */
export function describeSource(title: string, fixture: SourceFixture): void {
  describe(`${title} keeps the source contract`, () => {
    test("fetches at the same time, and a later one, all give the same task folders", async () => {
      using home = testContext();
      await using source = await create(fixture, { home: home.cacheDir, openAdapter });
      const fetch = () => source.instance.fetch(complete(fixture.present), (tasks) => [...tasks]);
      const [first, ...others] = await Promise.all([fetch(), fetch(), fetch()]);
      expect([...others, await fetch()]).toEqual([first, first, first]);
      expect(first.dirs.length).toBeGreaterThan(0);
      expect(first.dirs.filter((dir) => !isAbsolute(dir) || !existsSync(join(dir, "task.toml")))).toEqual([]);
    });

    test("what does not exist gets a HarborError, each time", async () => {
      using home = testContext();
      await using source = await create(fixture, { home: home.cacheDir, openAdapter });
      const fetch = () => failureOf(source.instance.fetch(complete(fixture.absent), (tasks) => [...tasks]));
      for (const failure of [await fetch(), await fetch()]) expect(failure).toSatisfy(HarborError.is);
    });
  });
}
