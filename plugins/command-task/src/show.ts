import { defineCommand, flag, plural, printable, type Task } from "@harbor/plugin-sdk";

function describe({ name, dir, digest, definition, steps, files }: Task): string {
  const { environment, agent, verifier } = definition;
  const limit = (seconds: number | null) => (seconds === null ? "no limit" : `${seconds} s`);
  const resources = {
    cpus: environment.cpus,
    "MB of memory": environment.memory_mb,
    "MB of storage": environment.storage_mb,
    GPUs: environment.gpus,
  };
  const facts = {
    Name: `${name}${definition.task?.version ? ` ${definition.task.version}` : ""}`,
    Folder: `${dir} (${plural(files.filter(({ type }) => type === "file").length, "file")})`,
    Digest: digest,
    Image:
      environment.docker_image ??
      (files.some(({ path }) => path === "environment/Dockerfile") ? "environment/Dockerfile" : "none"),
    Network: environment.network_mode ?? "public",
    Resources:
      Object.entries(resources)
        .flatMap(([unit, amount]) => (amount ? [`${amount} ${unit}`] : []))
        .join(", ") || "no limits",
    Verifier: [...new Set(steps.map((step) => step.verifier.environment_mode))].join(", "),
    Time: `agent ${limit(agent.timeout_sec)}, verifier ${limit(verifier.timeout_sec)}`,
  };
  const instructions = steps.map((step) => `${step.name ? `Step ${step.name}\n` : ""}${step.instruction.trimEnd()}`);
  return printable(
    [
      Object.entries(facts)
        .map(([label, value]) => `${label.padEnd(11)}${value}`)
        .join("\n"),
      ...instructions,
    ].join("\n\n"),
  );
}

export const show = defineCommand({
  args: { "[folder]": "The task. Default: here." },
  flags: { path: flag.hidden(flag.text("-p, --path <folder>", "The same as the argument.")) },
  async run({ harbor, args, flags, report }) {
    const task = await harbor.loadTask(flags.path ?? args[0] ?? ".");
    for (const warning of task.warnings) harbor.log.warn(warning);
    const { name, dir, digest, checksum, definition, steps, files, warnings } = task;
    const paths = files.filter(({ type }) => type !== "directory").map(({ path }) => path);
    report({ name, dir, digest, checksum, config: definition, steps, files: paths, warnings }, describe(task));
  },
});
