// What a change to a task means for the results that were earned on it.
export * from "./bump.ts";
export * from "./carry.ts";
export * from "./compare.ts";
export * from "./earlier-config.ts";
export * from "./fingerprint.ts";
export * from "./inputs.ts";
export * from "./limits.ts";
export * from "./preview.ts";
export * from "./release.ts";
export * from "./same-inputs.ts";
export * from "./saved-work.ts";
export * from "./snapshot.ts";
export * from "./source-trials.ts";
