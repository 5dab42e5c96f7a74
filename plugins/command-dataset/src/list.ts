import { defineCommand, flag, formatTable, registryFileFlags } from "@harbor/plugin-sdk";
import { Hub, hubFlag, searchHub } from "@harbor/plugin-sdk/hub";
import { openRegistry } from "@harbor/plugin-sdk/repositories";

const MAX_DESCRIPTION_CHARS = 80;

export const list = defineCommand({
  flags: { ...registryFileFlags, hub: flag.toggle("--hub", "List the hub's datasets instead."), registry: hubFlag },
  async run({ harbor, flags, signal, report }) {
    const brief = (text: string) => [...text].slice(0, MAX_DESCRIPTION_CHARS).join("");
    if (flags.hub ?? flags.registry) {
      const found = await searchHub(new Hub(harbor, { registry: flags.registry, signal }), "dataset");
      const rows = found.map(({ name, version, digest, description }) => ({ name, version, digest, description }));
      const cells = rows.map(({ name, version, description }) => [name, version, brief(description)]);
      return report(rows, formatTable(["Name", "Version", "Description"], cells));
    }
    const { datasets } = await openRegistry(harbor, {
      registry_url: flags.registryUrl,
      registry_path: flags.registryPath,
    });
    const rows = datasets.map(({ name, version, description, tasks }) => ({
      name,
      version,
      n_tasks: tasks.length,
      description,
    }));
    const cells = rows.map(({ name, version, n_tasks, description }) => [
      name,
      version,
      n_tasks,
      brief(description ?? ""),
    ]);
    report(rows, formatTable(["Name", "Version", "Tasks", "Description"], cells));
  },
});
