// Porting a benchmark: reading its records, fetching its data, and the families of tasks that it can map to.

export * from "./answers/comparisons.ts";
export * from "./answers/exact-answer.ts";
export * from "./answers/judge-graded.ts";
export * from "./answers/multiple-choice.ts";
export { ANSWER_FILE, type Question, textField } from "./answers/question.ts";
export * from "./benchmark.ts";
export * from "./calls/index.ts";
export * from "./code/index.ts";
export * from "./origin.ts";
export * from "./patch/index.ts";
export { filesUnder, listFolder, readRecords } from "./records/read.ts";
export { badData, parseRecord, type RawRecord, type ReadOptions } from "./records/record.ts";
export * from "./sql/index.ts";
export * from "./task.ts";
export * from "./write.ts";
