// Porting a benchmark: reading its records, fetching its data, and the families of tasks that it can map to.
export * from "./benchmark.ts";
export * from "./origin.ts";
export { filesUnder, listFolder, readRecords } from "./records/read.ts";
export { badData, parseRecord, type RawRecord, type ReadOptions } from "./records/record.ts";
export * from "./task.ts";
