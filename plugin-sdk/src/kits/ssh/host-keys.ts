import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import type { ServerHostKeyAlgorithm } from "ssh2";
import { HarborError } from "../../errors.ts";
import { quote } from "../../quote.ts";
import { openSsh, type SshContext, type SshTarget } from "./target.ts";

/** By the type of key. RSA with SHA-1 is left out, as OpenSSH leaves it out. */
const ALGORITHMS: Record<string, ServerHostKeyAlgorithm[]> = {
  "ssh-ed25519": ["ssh-ed25519"],
  "ecdsa-sha2-nistp256": ["ecdsa-sha2-nistp256"],
  "ecdsa-sha2-nistp384": ["ecdsa-sha2-nistp384"],
  "ecdsa-sha2-nistp521": ["ecdsa-sha2-nistp521"],
  "ssh-rsa": ["rsa-sha2-512", "rsa-sha2-256"],
};

/** What the files of known hosts say of a host. `ssh-keygen` does the matching, of hashed names and patterns too. */
export async function knownKeys(target: SshTarget, context: SshContext) {
  const { hostname, port, hostKeyAlias, knownHostsFiles } = target;
  const knownAs = hostKeyAlias ?? (port === 22 ? hostname : `[${hostname}]:${port}`);
  const entries: { marker?: string; type: string; key: string; file: string }[] = [];
  for (const file of knownHostsFiles.filter((file) => existsSync(file))) {
    const { stdout } = await openSsh("ssh-keygen", ["-F", knownAs, "-f", file], context).catch((error) => {
      if (error.code !== 1) throw error;
      return { stdout: "" };
    });
    for (const [, marker, type = "", key = ""] of stdout.matchAll(/^[ \t]*(?:(@\S+)\s+)?[^#\s]\S*\s+(\S+)\s+(\S+)/gm))
      entries.push({ marker, type, key, file });
  }
  const trusted = entries.filter(({ marker }) => !marker);
  const types = [...trusted.map(({ type }) => type), ...Object.keys(ALGORITHMS)];

  /** Undefined if the key is the host's. */
  function refusal(offered: Buffer): HarborError | undefined {
    const key = offered.toString("base64");
    const fingerprint = `SHA256:${createHash("sha256").update(offered).digest("base64").replace(/=+$/, "")}`;
    const refuse = (problem: string, hint: string) =>
      new HarborError("HOST_KEY_REFUSED", `The host key of ${target.name} (${fingerprint}) ${problem}.`, { hint });
    const revoked = entries.find((entry) => entry.marker === "@revoked" && entry.key === key);
    if (revoked) return refuse(`is revoked in ${revoked.file}`, "Have the host given a new key.");
    if (trusted.some((entry) => entry.key === key)) return undefined;
    const logIn = `log in once with \`ssh ${quote(target.name.includes(":") ? `ssh://${target.name}` : target.name)}\``;
    if (trusted[0]) {
      const forget = `ssh-keygen -R ${quote(knownAs)} -f ${quote(trusted[0].file)}`;
      const hint = `Someone may be posing as the host. If its key was really changed, run \`${forget}\` and ${logIn}.`;
      return refuse(`is not the one in ${trusted[0].file}`, hint);
    }
    if (entries.some(({ marker }) => marker === "@cert-authority")) {
      const hint = `Harbor cannot check certificates. Compare the fingerprint, and add the key itself: ssh-keyscan -p ${port} ${quote(hostname)} >>${knownHostsFiles[0]}`;
      return refuse("is known only through a certificate authority", hint);
    }
    return refuse("is not known", `Compare the fingerprint with the host's own, and ${logIn} to accept it.`);
  }

  // A host has keys of several types, and must be asked first for one that is known.
  return { refusal, algorithms: [...new Set(types.flatMap((type) => ALGORITHMS[type] ?? []))] };
}
