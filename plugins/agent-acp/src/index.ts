import { type AgentContext, defineAgent, definePlugin, HarborError, PROTOCOLS, z } from "@harbor/plugin-sdk";
import { ALL_TRANSPORTS, defineCliAgent, gatewayVariables, SLASH_COMMAND } from "@harbor/plugin-sdk/cli-agent";
import { promptOnce } from "./client.ts";
import { KNOWN, type KnownAgent } from "./known.ts";
import { DISTRIBUTIONS, entrySchema, type Install, installOf, lookUp, REGISTRY_URL } from "./registry.ts";

const optionsSchema = z.strictObject({
  registry_entry: entrySchema.optional().describe("The agent, in the format of the ACP registry."),
  registry: z.string().default(REGISTRY_URL).describe("The address or file in which `acp:ID` is looked up."),
  distribution_preference: z
    .array(z.enum(DISTRIBUTIONS))
    .min(1)
    .default([...DISTRIBUTIONS])
    .describe("Best first."),
  command: z.array(z.string()).min(1).optional().describe("Starts an agent that the image already has."),
  version: z.string().optional().describe("The version to install, in place of the entry's."),
  prompt_template_path: z
    .string()
    .optional()
    .describe("A file in which `{{ instruction }}` stands for the instruction."),
  protocol: z.enum(PROTOCOLS).exclude(["bedrock_converse"]).optional().describe("How the agent calls its model."),
  args: z.array(z.string()).default([]).describe("Further arguments."),
  env: z.record(z.string(), z.string()).default({}).describe("Variables for the agent."),
  files: z
    .record(z.string(), z.union([z.string(), z.looseObject({})]))
    .default({})
    .describe("Its settings files."),
  permission_mode: z.enum(["allow", "deny"]).default("allow").describe("The answer when the agent asks permission."),
  auth_method: z.string().optional().describe("The id of a method to authenticate with first."),
});
type Options = z.output<typeof optionsSchema>;

async function choose(
  id: string | undefined,
  options: Options,
  context: AgentContext,
): Promise<Omit<Install, "source"> & Partial<KnownAgent>> {
  const { command, registry_entry: given, registry, distribution_preference: preference } = options;
  if ([id, command, given].filter(Boolean).length !== 1)
    throw new HarborError("OPTIONS_INVALID", "The acp agent must be told of exactly one agent to run.", {
      hint: "Name it as acp:ID, or give either registry_entry or command.",
    });
  if (command) return { version: "", args: command.slice(1), env: {} };
  return KNOWN.get(id ?? "") ?? installOf(given ?? (await lookUp(id ?? "", registry, context)), preference);
}

/** Fills in `{{model}}` and the like wherever they stand, in keys too. */
const filled = <T>(value: T, words: Record<string, string>): T =>
  JSON.parse(
    JSON.stringify(value).replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name) =>
      Object.hasOwn(words, name) ? JSON.stringify(words[name]).slice(1, -1) : whole,
    ),
  );

const acp = defineAgent({
  options: optionsSchema,
  async create(options, context) {
    const [, id, namedVersion] = /^acp:([^@]*)(?:@(.*))?$/.exec(context.entry.name ?? "") ?? [];
    const agent = await choose(id, options, context);
    const version = namedVersion ?? options.version ?? agent.version;
    const { prompt_template_path, command } = options;
    return defineCliAgent({
      name: "acp",
      worksWithoutModel: true,
      bin: command?.[0] ?? "",
      install: agent.source,
      commandStart: SLASH_COMMAND,
      protocols: [options.protocol ?? agent.protocol ?? "openai_chat_completions"],
      capabilities: { mcp: ALL_TRANSPORTS },
      launch: ({ model, configDir, instruction }) => ({
        ...filled(
          {
            args: [...agent.args, ...options.args],
            env: { ...gatewayVariables(model), ...agent.env, ...options.env },
            files: { ...agent.files, ...options.files },
          },
          { model: model.name, base_url: model.baseUrl, token: model.token, config_dir: configDir },
        ),
        attach: promptOnce({ instruction, permissions: options.permission_mode, authMethod: options.auth_method }),
      }),
    }).create({ version, prompt_template_path, skip_install: command !== undefined }, context);
  },
});

export default definePlugin({ agents: { acp, "acp:*": acp } });
