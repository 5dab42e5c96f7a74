import { posix } from "node:path";
import type { Container } from "dockerode";
import type { SandboxAccess, SandboxInfo } from "../../../index.ts";
import { connectShell, readTar, type ShellConnection } from "../../shell-sandbox/index.ts";
import type { Contact } from "../contact.ts";

/** Files go through the engine, since a sidecar may have no shell, or have ended. */
export function sidecarAccess(container: Container, contact: Contact, info: SandboxInfo): SandboxAccess {
  const machine = contact.machine(undefined);
  let config: ReturnType<typeof readConfig> | undefined;
  let shell: Promise<ShellConnection> | undefined;
  const readConfig = async () => {
    const { User, WorkingDir } = (await container.inspect()).Config;
    return { user: User || "0", workdir: WorkingDir || "/" };
  };
  const settings = () => {
    config ??= readConfig();
    return config;
  };
  const connected = () => {
    const signal = new AbortController().signal;
    shell ??= settings().then((own) => connectShell(machine, { ...own, env: {}, makesFolders: false, signal }));
    return shell;
  };
  return {
    info,
    exec: async (request) => (await connected()).exec(request),
    upload: async (entries, signal) => (await connected()).upload(entries, signal),
    async download(path, receive, signal) {
      const tar = await machine.archives?.get(posix.resolve((await settings()).workdir, path), signal);
      if (tar) await readTar(tar, receive);
      return tar !== undefined;
    },
  };
}
