// Groups of rollouts for a training loop, from one process that stays warm.
export type { Rollout, RolloutTurn } from "../results/rollout.ts";
export * from "./config.ts";
export * from "./rollouts.ts";
export * from "./types.ts";
