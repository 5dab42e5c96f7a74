// Reading and writing what is on disk: tasks, configs, results, and what comes out of a sandbox.

export * from "./artifact-rows.ts";
export * from "./env-files.ts";
export * from "./find-tasks.ts";
export * from "./globs.ts";
export * from "./hand-over.ts";
export * from "./job-lock.ts";
export * from "./json-file.ts";
export * from "./lines.ts";
export * from "./log-file.ts";
export * from "./mask.ts";
export * from "./merge.ts";
export * from "./old-spellings.ts";
export * from "./phase-logs.ts";
export * from "./save-artifact.ts";
export * from "./save-download.ts";
export * from "./secrets.ts";
export * from "./skills.ts";
export * from "./syntax.ts";
export * from "./task.ts";
export * from "./task-contents.ts";
export * from "./task-definition.ts";
export * from "./task-folders.ts";
export * from "./unsupported.ts";
export * from "./web-config.ts";
