// Tasks in git repositories, and the registry.json files that list them.
export { LINK, linkedPath, SUBMODULE } from "./checkout.ts";
export * from "./git.ts";
export * from "./registry-file.ts";
export * from "./repository.ts";
