import { execFile } from "node:child_process";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { HarborError, type ProviderContext } from "@harbor/plugin-sdk";

export const HOST_ALIAS = "instance";

export type Keys = Awaited<ReturnType<typeof makeKeys>>;

/** Both ends' keys for one instance, so that its host key is known before it boots. `dir` is private. */
export async function makeKeys(dir: string, { env }: ProviderContext) {
  async function pair(name: string) {
    const path = join(dir, name);
    const args = ["-q", "-t", "ed25519", "-N", "", "-C", "harbor", "-f", path];
    await promisify(execFile)("ssh-keygen", args, { env }).catch((cause) => {
      const hint = "Install the OpenSSH client (openssh-client).";
      throw new HarborError("ENVIRONMENT_UNAVAILABLE", "ssh-keygen could not make a key.", { hint, cause });
    });
    return { path, private: await readFile(path, "utf8"), public: (await readFile(`${path}.pub`, "utf8")).trim() };
  }
  const host = await pair("host");
  const login = await pair("login");
  const knownHostsFile = join(dir, "known_hosts");
  await Promise.all([rm(host.path), writeFile(knownHostsFile, `${HOST_ALIAS} ${host.public}\n`)]);
  return { host, login, knownHostsFile };
}
