import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ProviderContext } from "./contract/provider.ts";

/** A path as a user wrote it, made absolute. */
export const userPath = (host: Pick<ProviderContext, "cwd" | "env">, path: string) =>
  resolve(
    host.cwd,
    path.replace(/^~(?=\/|$)/, () => host.env.HOME ?? homedir()),
  );
