import type { RemoteShell } from "../remote/index.ts";
import type { SshContext, SshTarget } from "./target.ts";

export { resolveTarget, type SshTarget } from "./target.ts";

/**
 * Logs in and starts a shell, in one session of one connection. A host key or a login that is refused is a
 * `HarborError`; any other error may pass.
 */
export const sshShell = async (target: SshTarget, context: SshContext, signal: AbortSignal): Promise<RemoteShell> =>
  (await import("./connection.ts")).openShell(target, context, signal);
