// From trials' results to a job's scores: the one place that decides how each outcome counts.
export * from "./scores.ts";
export * from "./steps.ts";
export * from "./summary.ts";
export * from "./tally.ts";
