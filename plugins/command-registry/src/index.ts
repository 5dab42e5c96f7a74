import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import {
  defineCommand,
  definePlugin,
  flag,
  type Harbor,
  HarborError,
  messageOf,
  plural,
  tryLock,
} from "@harbor/plugin-sdk";
import defaults from "../../../registry/config.json" with { type: "json" };
import { accessPlugin } from "./access.ts";
import { seed } from "./seed.ts";
import { setUser } from "./users.ts";

const [DEFAULT_HOST = "", DEFAULT_PORT] = defaults.listen.split(":");
const LOOPBACK = /^(127(\.\d+){3}|::1|localhost)$/;

const dirFlag = flag.text("--dir <folder>", "Where packages and users are kept. Default: registry in the Harbor home.");
const dirOf = (harbor: Harbor, dir: string | undefined) => resolve(harbor.cwd, dir ?? join(harbor.home, "registry"));

async function createServer(dir: string, anyoneReads: boolean): Promise<Server> {
  const { runServer } = await import("verdaccio");
  const configPath = join(dir, "config.json");
  const { plugins, auth } = accessPlugin(dir, anyoneReads);
  // Verdaccio reads no file here; it only needs a place for relative paths to start from.
  return runServer({
    ...defaults,
    plugins,
    auth: { ...auth, ...defaults.auth },
    configPath,
    self_path: configPath,
  } as never);
}

const serve = defineCommand({
  flags: {
    port: flag.number("-p, --port <number>", `0 takes any free one. Default: ${DEFAULT_PORT}.`),
    host: flag.text("--host <address>", `The address to listen on. Default: ${DEFAULT_HOST}.`),
    dir: dirFlag,
    seed: flag.toggle("--seed", "First publish the SDK and the catalogue, where those versions are missing."),
    anyoneReads: flag.toggle(
      "--public",
      "Let anyone read plugins and public packages (the default on loopback alone), or only users.",
      ["--private"],
    ),
  },
  async run({ harbor, flags, signal, report }) {
    const { host = DEFAULT_HOST, port = Number(DEFAULT_PORT), anyoneReads = LOOPBACK.test(host) } = flags;
    const dir = dirOf(harbor, flags.dir);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    using lock = tryLock(join(dir, "serving"));
    if (!lock)
      throw new HarborError("REGISTRY_BUSY", `${dir} is already being served.`, { hint: "Give another --dir." });

    const server = await createServer(dir, anyoneReads);
    try {
      await once(server.listen(port, host), "listening");
    } catch (cause) {
      throw new HarborError("REGISTRY_UNAVAILABLE", `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}`, {
        hint: "Give another --port or --host.",
        cause,
      });
    }
    try {
      const url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
      const seeded = flags.seed ? await seed(harbor, dir, url) : [];
      if (!LOOPBACK.test(host)) harbor.log.warn("Passwords cross the network in the clear. Put a TLS proxy in front.");
      const lines = [
        `Serving ${dir} at ${url}${flags.seed ? `, with ${plural(seeded.length, "new package")}` : ""}.`,
        `To use it:   export HARBOR_REGISTRY=${url}`,
        "To publish:  harbor registry add-user NAME",
      ];
      report({ url, dir, seeded }, lines.join("\n"));
      if (!signal.aborted) await once(signal, "abort");
    } finally {
      server.close().closeAllConnections();
    }
  },
});

const addUser = defineCommand({
  args: { "<name>": "Lower-case letters, digits and dashes. An existing user gets a new password." },
  flags: {
    dir: dirFlag,
    passwordStdin: flag.toggle("--password-stdin", "Read the password from stdin. By default one is made up."),
  },
  async run({ harbor, args: [name = ""], flags, report }) {
    if (!/^[a-z0-9][a-z0-9._-]*$/.test(name))
      throw new HarborError("USAGE", `"${name}" cannot be a user's name.`, { hint: "Use a-z, 0-9 and dashes." });
    const chosen = flags.passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, "") : undefined;
    if (chosen === "") throw new HarborError("USAGE", "The password is empty.", { hint: "Write it to stdin." });
    const { password, auth } = await setUser(dirOf(harbor, flags.dir), name, chosen);
    const login = "Log in with: npm login --auth-type=legacy --registry URL";
    if (chosen) report({ name }, `Added ${name}.\n${login}`);
    else report({ name, password, auth }, `Added ${name}, with the password ${password}\n${login}`);
  },
});

export default definePlugin({ commands: { "registry serve": serve, "registry add-user": addUser } });
