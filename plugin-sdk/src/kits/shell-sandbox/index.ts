export { isRoot } from "../../users.ts";
export * from "./accounts.ts";
export { connectShell, LOG_DIRS, type ShellConnection } from "./connection.ts";
export type { Machine, MachineProcess, ShellSettings } from "./machine.ts";
export { withSecondLook } from "./second-look.ts";
export { INIT_ARGV } from "./shell.ts";
export { readTar, tarOf } from "./tar.ts";
