// Tasks, datasets, jobs and leaderboards as immutable packages in any npm registry.
export * from "./archive.ts";
export * from "./chunks.ts";
export * from "./dataset.ts";
export * from "./folder-manifest.ts";
export * from "./http.ts";
export * from "./hub.ts";
export * from "./logins.ts";
export * from "./manifest.ts";
export * from "./new-dataset.ts";
export * from "./npm-document.ts";
export * from "./package.ts";
export * from "./publish.ts";
export * from "./search.ts";
export * from "./sharing.ts";
export * from "./tree.ts";
