// Reading what a run left behind, upstream's included: trials, their trajectories, and what can be learnt from them.
export * from "./activity.ts";
export * from "./measures.ts";
export * from "./rollout.ts";
export * from "./score-table.ts";
export * from "./trajectories.ts";
export * from "./trials.ts";
export * from "./words.ts";
