import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { defineCommand, EXIT_CODES, flag, HarborError, printable, z } from "@harbor/plugin-sdk";
import { parseJson } from "@harbor/plugin-sdk/files";
import { Hub, hubFlag, readLogins, saveLogin } from "@harbor/plugin-sdk/hub";

async function ask(question: string, secret: boolean, signal: AbortSignal): Promise<string> {
  if (!process.stdin.isTTY)
    throw new HarborError("USAGE", "There is no terminal to ask on.", {
      hint: "Give --username and --password-stdin, or --token-stdin.",
    });
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  if (secret) process.stderr.write(question);
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  try {
    return await terminal.question(question, { signal });
  } finally {
    terminal.close();
    if (secret) process.stderr.write("\n");
  }
}

const fromStdin = async () => (await text(process.stdin)).replace(/\r?\n$/, "");

function field(name: string, { ok, bytes }: { ok: boolean; bytes: Buffer }): string | undefined {
  const answer = ok ? parseJson("The hub's answer", bytes.toString()) : undefined;
  return z.object({ [name]: z.string().min(1) }).safeParse(answer).data?.[name];
}

/** Who the hub takes the login's token, or another, to belong to. */
export async function whoAmI(hub: Hub, token?: string): Promise<string | undefined> {
  const other = token === undefined ? {} : { authorization: `Bearer ${token}` };
  return field("username", await hub.call("-/whoami", { ...other, expected: [401, 403] }));
}

async function tokenFor(hub: Hub, name: string, password: string): Promise<string | undefined> {
  const answer = await hub.call(`-/user/org.couchdb.user:${encodeURIComponent(name)}`, {
    body: JSON.stringify({ _id: `org.couchdb.user:${name}`, name, password, type: "user", roles: [] }),
    // Without it, a registry takes this for signing up.
    authorization: `Basic ${Buffer.from(`${name}:${password}`).toString("base64")}`,
    expected: [400, 401, 403, 409],
  });
  return field("token", answer);
}

export const login = defineCommand({
  flags: {
    registry: hubFlag,
    username: flag.text("-u, --username <name>", "Your name on the hub."),
    passwordStdin: flag.toggle("--password-stdin", "Read the password from stdin."),
    tokenStdin: flag.toggle("--token-stdin", "Read a token from stdin, in place of a name and a password."),
  },
  async run({ harbor, flags, signal, report, confirm }) {
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const { url } = hub.account();
    if (
      !/^(https:|http:\/\/(localhost|127\.[\d.]+|\[::1\])[:/])/.test(url) &&
      !(await confirm(`${url} is plain HTTP, so your login would cross the network in the clear. Go on?`))
    )
      return;
    async function withPassword() {
      const name = flags.username ?? (await ask("Username: ", false, signal));
      return tokenFor(hub, name, flags.passwordStdin ? await fromStdin() : await ask("Password: ", true, signal));
    }
    const token = flags.tokenStdin ? (await fromStdin()).trim() : await withPassword();
    const user = token && /^[!-~]+$/.test(token) && (await whoAmI(hub, token));
    if (!token || !user)
      throw new HarborError("HUB_DENIED", `${url} refused the login.`, {
        hint: "Check it. Whoever runs Harbor's own registry adds users with `harbor registry add-user NAME`.",
      });
    await saveLogin(harbor.home, url, { user, token });
    report({ url, user }, printable(`Logged in to ${url} as ${user}.`));
  },
});

export const status = defineCommand({
  flags: { registry: hubFlag },
  async run({ harbor, flags, signal, report }) {
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const { url, token } = hub.account();
    const user = (token && (await whoAmI(hub))) || null;
    const problem = token ? `${url} no longer accepts the login.` : `Not logged in to ${url}.`;
    report(
      { url, user },
      printable(user ? `Logged in to ${url} as ${user}.` : `${problem} Run \`harbor auth login\`.`),
    );
    return user ? EXIT_CODES.done : EXIT_CODES.badInput;
  },
});

export const logout = defineCommand({
  flags: { registry: hubFlag },
  async run({ harbor, flags, report }) {
    const { url } = new Hub(harbor, { registry: flags.registry }).account();
    const removed = readLogins(harbor.home).some((one) => one.url === url);
    if (removed) await saveLogin(harbor.home, url);
    report({ url, removed }, removed ? `Forgot the login for ${url}.` : `No login is kept for ${url}.`);
  },
});
