import { defineCommand, formatTable, type Harbor, z } from "@harbor/plugin-sdk";

async function describe(harbor: Harbor, name: string) {
  const { options: schema } = await harbor.provider("adapter", name);
  const properties = (schema && z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties) ?? {};
  // An adapter that cannot be made without options can still say what they are.
  await using adapter = schema?.safeParse({}).success === false ? undefined : await harbor.openAdapter(name);
  const benchmark = adapter?.benchmark;
  const splits = benchmark?.splits.map((split) => [
    split.name,
    split.size ?? "",
    split.downloads ? "downloaded" : "--source",
  ]);
  const options = Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>).map(([option, about]) => [
    option,
    JSON.stringify(about.default) ?? "",
    [about.description, about.enum && `One of: ${about.enum.map((choice) => JSON.stringify(choice)).join(", ")}.`]
      .filter(Boolean)
      .join(" "),
  ]);
  const credit =
    benchmark?.authors.length &&
    `By ${benchmark.authors.join(", ")}\nLicence: ${benchmark.license}\n${benchmark.homepage}`;
  const parts = [
    benchmark ? `${benchmark.title} (${benchmark.family}): ${benchmark.description}` : name,
    credit,
    splits && formatTable(["Split", "Tasks", "Data"], splits),
    options.length > 0 && formatTable(["--dk", "Default", "Meaning"], options),
  ];
  return { value: { name, ...benchmark, options: properties }, text: parts.filter(Boolean).join("\n\n") };
}

export const list = defineCommand({
  args: { "[name]": "An adapter, to see its splits, options and credit." },
  async run({ harbor, args: [name], report }) {
    if (name) {
      const { value, text } = await describe(harbor, name);
      return report(value, text);
    }
    const adapters = harbor
      .plugins()
      .flatMap(({ manifest: { adapters = [], verified }, name: plugin, installed, description }) =>
        adapters.map((name) => ({ name, plugin, installed, description, verified })),
      )
      .sort((a, b) => a.name.localeCompare(b.name));
    const rows = adapters.map(({ name, installed, description }) => [name, installed ? "yes" : "no", description]);
    const table = formatTable(["Adapter", "Installed", "Benchmark"], rows);
    report(adapters, `${table}\n\nWith -y, a command installs the adapter that it needs.`);
  },
});
