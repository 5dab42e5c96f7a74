import { appendFileSync } from "node:fs";
import { type JobConfig, type JobConfigInput, type Logger, printable } from "@harbor/plugin-sdk";
import { Mask, resolveTemplates, withSecretReferences } from "@harbor/plugin-sdk/files";
import { parseJobConfig } from "../config/load.ts";
import type { Host } from "../host.ts";
import { createHooks, type JobHooks } from "../plugins/hooks.ts";
import { Registry } from "../plugins/registry.ts";

/** What one job is planned and run with: its plugins, their hooks, and its secrets. */
export class Workshop implements AsyncDisposable {
  readonly mask = new Mask();
  /** Its log masks secrets, and also goes to `logFile` once there is one. */
  readonly host: Host;
  readonly registry: Registry;
  readonly hooks: JobHooks;
  logFile: string | undefined;
  keyOptional = false;
  #literals: Record<string, string> = {};

  constructor(host: Host) {
    const level = (name: keyof Logger) => (message: string) => {
      const text = printable(this.mask.text(message));
      host.log[name](text);
      if (this.logFile) appendLine(this.logFile, name, text);
    };
    this.host = { ...host, log: { debug: level("debug"), info: level("info"), warn: level("warn") } };
    this.registry = new Registry(this.host);
    this.hooks = createHooks(this.host);
  }

  /** Loads the config's plugins and lets them change it. The result has references in place of secrets. */
  async configure(input: JobConfigInput): Promise<JobConfig> {
    const given = parseJobConfig(input);
    for (const entry of given.plugins)
      await this.registry.list({ ...entry, options: this.resolve(entry.options, `The plugin ${entry.name}`) });
    await this.hooks.setUpPlugins(this.registry.loaded.values());
    const modified = await this.hooks.modifyConfig.promise(given);
    const { config, literals } = withSecretReferences(
      parseJobConfig(modified, "The config that the plugins made"),
      this.host.env,
    );
    this.#literals = literals;
    this.keyOptional = config.skip_credential_checks;
    return config;
  }

  /** Fills in the templates of the run's own settings. */
  resolve<Table extends Record<string, unknown>>(table: Table, where: string): Table {
    return resolveTemplates(table, { ...this.host.env, ...this.#literals }, where, this.mask.add);
  }

  [Symbol.asyncDispose]() {
    return this.registry[Symbol.asyncDispose]();
  }
}

/** A log line is not worth failing for, so a full disk is left for a write that matters to report. */
export function appendLine(path: string, level: string, text: string): void {
  try {
    appendFileSync(path, `${new Date().toISOString()} ${level} ${text}\n`, { mode: 0o644 });
  } catch {}
}
