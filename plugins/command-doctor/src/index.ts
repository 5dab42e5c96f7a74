import { resolve } from "node:path";
import {
  defineCommand,
  definePlugin,
  diskFinding,
  EXIT_CODES,
  type Finding,
  flag,
  type Harbor,
  type JobConfig,
  jobConfigSchema,
  plural,
  printable,
} from "@harbor/plugin-sdk";
import { withEnvFiles } from "@harbor/plugin-sdk/files";
import { checked } from "./finding.ts";
import { checkSandbox } from "./sandbox.ts";

async function checkPlugins(harbor: Harbor, config: JobConfig): Promise<Finding[]> {
  const installed = harbor.plugins().filter((plugin) => plugin.installed);
  const names = [...installed.filter(({ origin }) => origin === "added"), ...config.plugins].map(({ name }) => name);
  const faults: Finding[] = [];
  for (const name of new Set(names)) {
    const finding = await checked("plugins", () => harbor.loadPlugin(name).then(() => name));
    if (finding.status !== "ok") faults.push(finding);
  }
  const detail = `${plural(installed.length, "plugin")} installed. Those that you added or listed load.`;
  return faults.length > 0 ? faults : [{ subject: "plugins", status: "ok", detail }];
}

const checkAgent = (harbor: Harbor, { environment, plugins }: JobConfig, agent: JobConfig["agents"][number]) =>
  checked("agent", async () => {
    await using _series = await harbor.openSeries({ environment, plugins, agent });
    const name = agent.name ?? agent.import_path;
    return agent.model_name
      ? `${name} has the settings and any key for ${agent.model_name}. No call was made.`
      : `${name} is ready.`;
  });

function describe({ subject, status, detail, remedy }: Finding): string {
  const lines = [`${subject}: ${detail}`, ...(remedy ? [remedy] : [])].join("\n").split("\n");
  return lines.map((line, index) => `${(index === 0 ? status : "").padEnd(9)}${printable(line)}`).join("\n");
}

const doctor = defineCommand({
  flags: {
    config: flag.list("-c, --config <file>", "The job config to check for. Default: harbor.config.*."),
    env: flag.text("-e, --env <name>", "The sandbox. Default: the config's, or the one that a run would choose."),
    environmentKwargs: flag.kwargs("--ek, --environment-kwarg <name=value>", "An option of the environment."),
    agent: flag.text("-a, --agent <name>", "An agent whose settings and key to look for."),
    model: flag.text("-m, --model <provider/name>", "Its model."),
    envFile: flag.list("--env-file <file>", "Read variables from a dotenv file, over the shell's."),
  },
  async run({ flags, report, ...context }) {
    const harbor = await withEnvFiles(context.harbor, flags.envFile);
    const { config: saved } = await harbor.loadJobConfig(flags.config);
    const keepsEnvironment = !flags.env || flags.env === saved.environment.type;
    const environment = keepsEnvironment ? saved.environment : { type: flags.env, kwargs: {} };
    const agents = (flags.agent ? [{ name: flags.agent }] : saved.agents).map((agent) => ({
      ...agent,
      ...(flags.model && { model_name: flags.model }),
    }));
    const config = jobConfigSchema.parse({
      ...saved,
      agents,
      environment: { ...environment, kwargs: { ...environment.kwargs, ...flags.environmentKwargs } },
    });

    const sandbox = await checkSandbox(harbor, config);
    const findings = [
      ...sandbox,
      diskFinding("disk", harbor.home, { remedy: "Run `harbor cache clean`, or point HARBOR_HOME at another folder." }),
      diskFinding("disk", resolve(harbor.cwd, config.jobs_dir), {
        remedy: "Make room, or keep jobs elsewhere with -o.",
      }),
      ...(await checkPlugins(harbor, config)),
    ];
    // An agent is readied together with its sandbox.
    for (const agent of sandbox[0]?.status === "ok" ? config.agents : [])
      findings.push(await checkAgent(harbor, config, agent));

    const ok = findings.every(({ status }) => status !== "failed");
    report({ ok, findings }, findings.map(describe).join("\n"));
    return ok ? EXIT_CODES.done : EXIT_CODES.badInput;
  },
});

export default definePlugin({ commands: { doctor } });
