import { readdirSync, renameSync } from "node:fs";
import { dirname, posix } from "node:path";
import { isDiskFull, isHostFault, messageOf, TrialFailure } from "../../../index.ts";
import type { Account } from "../../shell-sandbox/index.ts";
import { type Changes, writeTree } from "../files/tree.ts";
import { SYSTEM_PATH } from "../host/programs.ts";
import { keyOf } from "../host/store.ts";
import { bootAlone, type Host } from "../sandbox/boot.ts";
import { contextPaths, copyChanges } from "./copy.ts";
import { assignments, type Dockerfile, jsonForm, type Step } from "./dockerfile.ts";
import type { ImageConfig, Unpacked } from "./image.ts";
import { expand, type Variables } from "./words.ts";

interface Target {
  write(changes: Changes): Promise<void>;
  accountOf(user: string): Promise<Account>;
}

/** A failed build stands for the whole job, which a passing fault of this machine must not. */
const isNotTheDockerfiles = (cause: unknown) => TrialFailure.is(cause) || isDiskFull(cause) || isHostFault(cause);

/** Goes through the steps, changing `config` and the target's files. */
async function apply(dockerfile: Dockerfile, config: ImageConfig, { write, accountOf }: Target) {
  const contextDir = dirname(dockerfile.path);
  const paths = await contextPaths(contextDir);
  const args: Variables = {};
  const baseCommand = config.command;
  let shell = ["/bin/sh", "-c"];

  async function applyStep({ keyword, flags, text }: Step) {
    const variables = { PATH: SYSTEM_PATH, ...args, ...config.env };
    const expanded = (word: string) => expand(word, variables);
    switch (keyword) {
      case "ARG":
        for (const [name, value] of assignments(text, variables))
          args[name] = value ?? dockerfile.globalArgs[name] ?? args[name];
        break;
      case "ENV": {
        const [, name, rest] = /^([^\s=]+)\s+(.*)/s.exec(text) ?? [];
        const pairs = name && rest ? [[expanded(name), expanded(rest)] as const] : assignments(text, variables);
        for (const [name, value] of pairs) {
          if (value === undefined) throw new Error(`${name} has no value`);
          config.env[name] = value;
        }
        break;
      }
      case "USER":
        config.user = expanded(text);
        break;
      case "SHELL":
        shell = jsonForm(text) ?? shell;
        break;
      case "ENTRYPOINT":
        config.entrypoint = jsonForm(text) ?? [...shell, text];
        if (config.command === baseCommand) config.command = [];
        break;
      case "CMD":
        config.command = jsonForm(text) ?? [...shell, text];
        break;
      case "WORKDIR":
        config.workdir = posix.resolve(config.workdir, expanded(text));
        await write([{ type: "parents", path: config.workdir, ownsParents: true, ...(await accountOf(config.user)) }]);
        break;
      case "COPY":
      case "ADD": {
        const sources = (jsonForm(text) ?? text.split(/\s+/)).map(expanded);
        const target = sources.pop();
        if (!target || sources.length === 0) throw new Error("it needs a source and a destination");
        const destination = posix.resolve(config.workdir, target) + (/(^|\/)\.?$/.test(target) ? "/" : "");
        // Unlike USER, `--chown` takes a lone number for the group too.
        const { uid, gid } = await accountOf(expanded(flags.chown ?? "0").replace(/^\d+$/, "$&:$&"));
        const mode = flags.chmod ? Number.parseInt(flags.chmod, 8) : undefined;
        await write(
          copyChanges(contextDir, paths, {
            sources,
            destination,
            uid,
            gid,
            mode,
            unpacksArchives: keyword === "ADD",
          }),
        );
      }
    }
  }

  for (const step of dockerfile.steps) {
    try {
      await applyStep(step);
    } catch (cause) {
      if (isNotTheDockerfiles(cause)) throw cause;
      throw new Error(`${step.keyword} on line ${step.line}: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Builds a Dockerfile that runs nothing. The files go into an overlay on the base, whose upper part becomes a layer. */
export async function applyDockerfile(
  host: Host,
  dockerfile: Dockerfile,
  contextKey: string,
  base: Unpacked,
  signal: AbortSignal,
): Promise<Unpacked> {
  const { store } = host;
  const digest = `sha256:${keyOf(base.digest, contextKey)}`;
  async function fill(dir: string) {
    const config = structuredClone(base.config);
    const box = await bootAlone(host, base, signal);
    try {
      await apply(dockerfile, config, {
        write: (changes) => writeTree(store, `${box.procDir()}/root`, changes, signal),
        accountOf: (user) => box.accountOf(user, signal),
      });
      await box.stop(true);
      for (const name of readdirSync(store.path(box.dir, "upper")))
        renameSync(store.path(box.dir, "upper", name), store.path(dir, name));
      store.remember(`base of ${digest}`, base.digest);
      return config;
    } catch (cause) {
      if (signal.aborted || isNotTheDockerfiles(cause)) throw cause;
      const message = `${dockerfile.path} did not build. ${messageOf(cause)}`;
      throw new TrialFailure("SandboxBuildFailedError", message, { blame: "outside", cause });
    } finally {
      await box.stop(false);
      await box.remove();
    }
  }
  const { dir, facts: config } = await store.layer(keyOf("built", base.layers, contextKey), fill, signal);
  return {
    ...base,
    digest,
    origin: base.origin === "prebuilt" ? "built" : base.origin,
    layers: [dir, ...base.layers],
    config,
  };
}
