// A job's folder, be it ours or upstream's: its names, its trials' files and the lock on it.
export * from "./attempts.ts";
export * from "./briefs.ts";
export * from "./causes.ts";
export * from "./names.ts";
export * from "./phase-starts.ts";
export * from "./room.ts";
export * from "./runner-lock.ts";
export * from "./shards.ts";
export * from "./spend.ts";
export * from "./trial-files.ts";
