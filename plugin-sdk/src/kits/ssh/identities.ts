import { existsSync, readFileSync } from "node:fs";
import ssh2, { type AnyAuthMethod, type IdentityCallback, type ParsedKey } from "ssh2";
import { HarborError } from "../../errors.ts";
import type { SshTarget } from "./target.ts";

const parse = (path: string) => (existsSync(path) ? ssh2.utils.parseKey(readFileSync(path)) : undefined);
const isKey = (key: ReturnType<typeof parse>): key is ParsedKey => key !== undefined && !(key instanceof Error);

/** The ways to log in, in the order to try them, and what to say if none works. Nothing ever prompts. */
export function identitiesOf({ name, user: username, identityFiles, identitiesOnly, agentSocket }: SshTarget) {
  const files = identityFiles.map((path) => ({ path, key: parse(path) }));
  const named = [...files.map(({ key }) => key), ...identityFiles.map((path) => parse(`${path}.pub`))].filter(isKey);
  const isNamed = (key: ParsedKey) => named.some((other) => other.getPublicSSH().equals(key.getPublicSSH()));

  /** A server gives up after a few keys, so those that the settings name go first. */
  class Agent extends ssh2.OpenSSHAgent {
    override getIdentities(done: IdentityCallback<ParsedKey>) {
      super.getIdentities((error, found = []) => {
        const keys = found as ParsedKey[];
        done(error, [...keys.filter(isNamed), ...(identitiesOnly ? [] : keys.filter((key) => !isNamed(key)))]);
      });
    }
  }

  const usable = files.filter(({ key }) => isKey(key) && key.isPrivateKey());
  const methods: AnyAuthMethod[] = usable.map(({ key }) => ({ type: "publickey", username, key: key as ParsedKey }));
  if (agentSocket) methods.push({ type: "agent", username, agent: new Agent(agentSocket) });

  function refusal() {
    const tried = [...usable.map(({ path }) => path), ...(agentSocket ? ["the agent's keys"] : [])];
    const locked = files.find(({ key }) => key instanceof Error);
    const hint = locked
      ? `${locked.path} has a passphrase, or cannot be read. Give it to your agent: ssh-add ${locked.path}`
      : "Name a key with IdentityFile in ~/.ssh/config, or load one with ssh-add. Passwords are not asked for.";
    const message = `${name} did not let ${username} log in. Tried: ${tried.join(", ") || "nothing, for lack of a key"}.`;
    return new HarborError("LOGIN_REFUSED", message, { hint });
  }
  return { methods, refusal };
}
