import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import type { Provider, ProviderContext } from "../../contract/provider.ts";
import type { Adapter, AdapterRequest, BenchmarkInfo } from "../../contract/task-supply.ts";
import { HarborError } from "../../errors.ts";
import { didYouMean } from "../../input.ts";
import { fetchOrigin, type Origin } from "./origin.ts";
import { readRecords, statSource } from "./records/read.ts";
import { badData, parseRecord, type RawRecord, type ReadOptions } from "./records/record.ts";
import { buildTask, slug, type TaskSpec } from "./task.ts";

export interface Split {
  /** How many tasks the whole of it gives. */
  size?: number;
  /** Its file or folder, where the source is a folder. It is also looked for by its last name alone, and with `.gz`. */
  path?: string;
  /** Only what is known to be right. Without it, the user must name a source. */
  origin?: Origin;
}

/** What one run of an adapter was asked for. */
export interface Reading<Options> extends AdapterRequest {
  /** The split's file or folder. */
  source: string;
  /** What the user named, or the downloaded folder. */
  root: string;
  split: string;
  options: Options;
}

export interface RecordContext<Options> extends Reading<Options> {
  /** The record's place in the split, from 0. */
  index: number;
  raw: RawRecord;
}

type Tasks = TaskSpec | readonly TaskSpec[] | undefined;

export interface Benchmark<Schema extends z.ZodType, Options> extends Omit<BenchmarkInfo, "splits">, ReadOptions {
  /** The first is the default. */
  splits: Readonly<Record<string, Split>>;
  options?: z.ZodType<Options>;
  record: Schema;
  /** For data that is not a plain list of records. By default `readRecords(source)`. */
  read?(reading: Reading<Options>): AsyncIterable<RawRecord> | Iterable<RawRecord>;
  /** The record's task, or several, or none to leave it out. */
  task(record: z.output<Schema>, context: RecordContext<Options>): Tasks | Promise<Tasks>;
}

function columnsOf(schema: z.ZodType): ReadOptions["columns"] {
  if (schema instanceof z.ZodPipe) return columnsOf(schema.in as z.ZodType);
  if (!(schema instanceof z.ZodObject) || schema.def.catchall) return undefined;
  const names = Object.keys(schema.shape);
  const optional = names.filter((name) => schema.shape[name].safeParse(undefined).success);
  return { required: names.filter((name) => !optional.includes(name)), optional };
}

function splitPath(root: string, { path }: Split): string {
  if (!statSource(root).isDirectory() || !path) return root;
  const candidates = [path, basename(path)].flatMap((name) => [join(root, name), join(root, `${name}.gz`)]);
  const found = candidates.find(existsSync);
  if (found) return found;
  // A path with no extension is a folder, and the user may have named that folder itself.
  if (!basename(path).includes(".")) return root;
  throw new HarborError("DATA_NOT_FOUND", `${root} has no ${path}.`, { hint: "Name the file itself as the source." });
}

/** The adapter that a benchmark describes, for a provider whose benchmark depends on its options. */
export function benchmarkAdapter<Schema extends z.ZodType, Options>(
  benchmark: Benchmark<Schema, Options>,
  options: Options,
  context: ProviderContext,
): Adapter {
  const { name, title, description, org, authors, license, homepage, family, format, encoding } = benchmark;
  const splits = new Map(Object.entries(benchmark.splits));
  const columns = benchmark.columns ?? columnsOf(benchmark.record);

  async function locate(request: AdapterRequest): Promise<Reading<Options>> {
    const names = [...splits.keys()];
    const wanted = request.split ?? names[0] ?? "";
    const split = splits.get(wanted);
    if (!split)
      throw new HarborError("SPLIT_NOT_FOUND", `${name} has no split "${wanted}".${didYouMean(wanted, names)}`, {
        hint: `Its splits are: ${names.join(", ")}.`,
      });
    const root = request.source ?? (split.origin && (await fetchOrigin(split.origin, context, request.signal)));
    if (root) return { ...request, root, source: splitPath(root, split), split: wanted, options };
    throw new HarborError("DATA_NOT_FOUND", `${name} needs its data, which it does not download.`, {
      hint: `${homepage && `Get it from ${homepage}. `}Name it with --source, or in a job with --dk source=PATH.`,
    });
  }

  return {
    benchmark: {
      ...{ name, title, description, org, authors, license, homepage, family },
      splits: [...splits].map(([name, { size, origin }]) => ({ name, size, downloads: origin !== undefined })),
    },
    async *generate(request) {
      const reading = await locate(request);
      const seen = new Map<string, string>();
      let index = 0;
      for await (const raw of benchmark.read?.(reading) ?? readRecords(reading.source, { format, columns, encoding })) {
        request.signal.throwIfAborted();
        const specs = await benchmark.task(parseRecord(benchmark.record, raw), { ...reading, index: index++, raw });
        for (const spec of [specs ?? []].flat()) {
          const task = buildTask(spec, { name, org, authors, homepage, image: request.image });
          const hint = "Give each record an id of its own. Only its ASCII letters and digits count, in either case.";
          if (!slug(spec.id)) throw badData(`${raw.where} has an id that cannot name a task.`, hint);
          if (seen.has(task.id)) throw badData(`${seen.get(task.id)} and ${raw.where} both make ${task.id}.`, hint);
          seen.set(task.id, raw.where);
          yield task;
        }
      }
      if (seen.size === 0)
        throw badData(
          `${reading.source} has no records of the split "${reading.split}".`,
          "Check the source and the split.",
        );
    },
  };
}

/** Makes an adapter of a record's schema, the benchmark's splits, and a mapping from a record to its task. */
export function defineBenchmark<Schema extends z.ZodType, Options = Record<string, never>>(
  benchmark: Benchmark<Schema, Options>,
): Provider<Adapter, ProviderContext, Options> {
  return {
    ...(benchmark.options && { options: benchmark.options }),
    create: (options, context) => benchmarkAdapter(benchmark, options, context),
  };
}
