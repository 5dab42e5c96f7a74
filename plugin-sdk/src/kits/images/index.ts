// What environments that run container images share: names, logins, build contexts and the judging of failures.
export * from "./build-arguments.ts";
export * from "./client-config.ts";
export * from "./credentials.ts";
export * from "./failures.ts";
export * from "./folders.ts";
export * from "./reference.ts";
