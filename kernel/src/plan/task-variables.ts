import type { Model, Task } from "@harbor/plugin-sdk";
import { parseTemplate, resolveTemplates, secretIn } from "@harbor/plugin-sdk/files";
import { providerKeyVariables, without } from "./models.ts";
import type { Workshop } from "./workshop.ts";

/** Fills in tasks' templates, and remembers what they asked of the host. `runEnv` is what the user hands to every sandbox. */
export function taskVariables(workshop: Workshop, runEnv: Record<string, string>) {
  const { host, mask } = workshop;
  const asked = new Set<string>();
  const secrets: { task: Task; name: string; variable: string }[] = [];
  return {
    asked,

    /** A task sees the host's variables, never the secrets that the run was given for something else. */
    resolve(task: Task, table: Record<string, string>, overrides: Record<string, string> = {}) {
      const needed = without(table, Object.keys(overrides));
      for (const [name, value] of Object.entries(needed)) {
        const variable = parseTemplate(value)?.variable;
        const given = variable && host.env[variable];
        if (!variable || given === undefined) continue;
        asked.add(variable);
        if (secretIn(variable, given) && !Object.values(runEnv).includes(given)) secrets.push({ task, name, variable });
      }
      return { ...resolveTemplates(needed, host.env, `The task ${task.dir}`, mask.add), ...overrides };
    },

    /** Agreeing to a list, or `-y`, is too little for a key that the gateway exists to keep out of the sandbox. */
    async refusals(models: Iterable<Model | undefined>): Promise<[Task, string][]> {
      if (secrets.length === 0) return [];
      const ofModels = [...models].flatMap((model) => model?.hostOnlyVariables ?? []);
      const keys = new Set([...ofModels, ...(await providerKeyVariables(workshop))]);
      return secrets
        .filter(({ variable }) => keys.has(variable))
        .map(({ task, name, variable }) => [
          task,
          `It asks for ${variable}, a model provider's key. To hand that over, set ${name} to '\${${variable}}' yourself: with --ve for the tests, or in the config's environment.env for the whole sandbox.`,
        ]);
    },
  };
}
