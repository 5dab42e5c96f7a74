// From a Terminal-Bench 1 task's Compose file and Dockerfile to Harbor's environment folder.
import { join, posix } from "node:path";
import { type GeneratedFiles, parseInput, readText, z } from "@harbor/plugin-sdk";
import { badData, readSource } from "@harbor/plugin-sdk/adapters";
import { syntaxError } from "@harbor/plugin-sdk/files";
import { parse, stringify } from "yaml";

const COMPOSE = "docker-compose.yaml";
const GRADING = /^(task\.yaml|run-tests\.sh|solution\.(sh|yaml)|tests\/.*)$/s;

const VARIABLES = new Map([
  ["TASK_DOCKER_NAME_PREFIX", "hb"],
  ["TASK_DOCKER_CLIENT_IMAGE_NAME", "hb-main"],
  ["TASK_DOCKER_CLIENT_CONTAINER_NAME", "main"],
  ["TEST_DIR", "/tests"],
  ["TASK_LOGS_PATH", "$HOST_VERIFIER_LOGS_PATH"],
  ["CONTAINER_LOGS_PATH", "$ENV_VERIFIER_LOGS_PATH"],
  ["TASK_AGENT_LOGS_PATH", "$HOST_AGENT_LOGS_PATH"],
  ["CONTAINER_AGENT_LOGS_PATH", "$ENV_AGENT_LOGS_PATH"],
]);

const words = z.union([z.string(), z.array(z.coerce.string())]);
const table = z.record(z.string(), z.unknown());
const serviceSchema = z.looseObject({
  build: z.preprocess(
    (build) => (typeof build === "string" ? { context: build } : build),
    z.looseObject({ context: z.string().default("."), dockerfile: z.string().default("Dockerfile") }).optional(),
  ),
  image: z.string().optional(),
  command: words.optional(),
  entrypoint: words.optional(),
  environment: z.union([z.array(z.string()), table]).optional(),
  working_dir: z.string().optional(),
  platform: z
    .string()
    .regex(/^[\w/]+$/)
    .optional(),
  expose: z.array(z.coerce.string().regex(/^[\w/-]+$/)).optional(),
  volumes: z.array(z.unknown()).optional(),
  networks: z
    .union([
      z.array(z.string()),
      z.record(z.string(), z.looseObject({ aliases: z.array(z.string()).optional() }).nullable()),
    ])
    .optional(),
});
const composeSchema = z.looseObject({ services: z.record(z.string(), serviceSchema) });
type Service = z.output<typeof serviceSchema>;

function readCompose(path: string) {
  const text = readText(path).replace(/^[ \t]*#.*|\$\{T_BENCH_(\w+)\}|\$T_BENCH_(\w+)/gm, (whole, braced, bare) => {
    const value = braced || bare ? VARIABLES.get(braced ?? bare) : "";
    if (value === undefined)
      throw badData(`${path} uses ${whole}, which Harbor does not have.`, "Write its value out.");
    return value;
  });
  let document: unknown;
  try {
    // Compose reads YAML 1.2, where `no` and `22:22` are text.
    document = parse(text, { merge: true, logLevel: "error" });
  } catch (error) {
    throw syntaxError(path, error, text);
  }
  return parseInput(composeSchema, document, { code: "DATA_INVALID", where: path });
}

/** What Compose would fill in, or a line could not hold, stays in the Compose file. */
const isLiteral = (value: unknown) => value != null && !/[$\r\n]/.test(String(value));
const quoted = (value: unknown) => `"${String(value).replace(/["\\]/g, "\\$&")}"`;

/** Splits the main service into lines for its Dockerfile, and what only Compose can say. */
function takeApart({
  build,
  image,
  container_name,
  platform,
  expose,
  working_dir,
  entrypoint,
  environment,
  command,
  volumes,
  ...rest
}: Service) {
  const variables = Array.isArray(environment)
    ? environment.map((pair) => pair.split(/=(.*)/s))
    : Object.entries(environment ?? {});
  const fixed = variables.filter(
    ([name, value]) => /^\w+$/.test(name ?? "") && name !== "TEST_DIR" && isLiteral(value),
  );
  const open = variables.filter((pair) => pair[0] !== "TEST_DIR" && !fixed.includes(pair));
  const entry =
    typeof entrypoint === "string" && !/["'\\]/.test(entrypoint) ? entrypoint.split(/\s+/).filter(Boolean) : entrypoint;
  const isFixedEntry = Array.isArray(entry) && isLiteral(entry);
  const mounts = volumes?.filter((volume) => !/\$HOST_(VERIFIER|AGENT)_LOGS_PATH/.test(JSON.stringify(volume)));
  const idles = /^((ba)?sh -c )?["']?(sleep infinity|tail -f \/dev\/null)["']?$/.test([command].flat().join(" "));
  const lines = [
    "ENV TEST_DIR=/tests",
    ...fixed.map(([name, value]) => `ENV ${name}=${quoted(value)}`),
    isLiteral(working_dir) && `WORKDIR ${working_dir}`,
    expose?.length && `EXPOSE ${expose.join(" ")}`,
    isFixedEntry && `ENTRYPOINT ${JSON.stringify(entry)}`,
  ];
  const left: Record<string, unknown> = {
    ...rest,
    ...(open.length > 0 && { environment: Object.fromEntries(open.map(([name, value]) => [name, value ?? null])) }),
    ...(working_dir && !isLiteral(working_dir) && { working_dir }),
    ...(entrypoint && !isFixedEntry && { entrypoint }),
    ...(command && !idles && { command }),
    ...(mounts?.length && { volumes: mounts }),
  };
  return { lines: lines.filter(Boolean).join("\n"), left };
}

/** Renames the main service wherever another refers to it. */
function referringToMain(service: Service, old: string): Service {
  const rename = (reference: unknown) =>
    String(reference).replace(/^(service:)?([^:]+)/, (whole, kind = "", name) =>
      name === old ? `${kind}main` : whole,
    );
  const renamed = { ...service };
  for (const key of ["depends_on", "links", "volumes_from", "network_mode", "pid", "ipc"]) {
    const value = service[key];
    if (Array.isArray(value)) renamed[key] = value.map(rename);
    else if (typeof value === "string") renamed[key] = rename(value);
    else if (value) renamed[key] = Object.fromEntries(Object.entries(value).map(([name, how]) => [rename(name), how]));
  }
  return renamed;
}

/** Other services may still call it by its old name. */
function networksWithAlias({ networks = ["default"] }: Service, alias: string) {
  const entries = Array.isArray(networks) ? networks.map((name) => [name, null] as const) : Object.entries(networks);
  return Object.fromEntries(
    entries.map(([name, how]) => [name, { ...how, aliases: [...(how?.aliases ?? []), alias] }]),
  );
}

/** The paths that a Dockerfile copies by name, up to any wildcard. */
const copiedBy = (dockerfile: string) =>
  [...dockerfile.replace(/\\\r?\n/g, " ").matchAll(/^[ \t]*(?:COPY|ADD)[ \t]+(?!.*--from=)(.*)/gim)]
    .flatMap(([, rest = ""]) => (rest.match(/[^\s"[\],]+/g) ?? []).slice(0, -1))
    .map((source) =>
      posix
        .join("/", source)
        .slice(1)
        .replace(/[*?].*/, ""),
    )
    .filter(Boolean);

export function environmentFiles(dir: string, files: GeneratedFiles): GeneratedFiles {
  const path = join(dir, COMPOSE);
  const { services, version, ...sections } =
    COMPOSE in files ? readCompose(path) : composeSchema.parse({ services: { client: { build: "." } } });
  const name = "client" in services ? "client" : (Object.keys(services)[0] ?? "");
  const { [name]: main, ...others } = services;
  if (!main?.build && !main?.image)
    throw badData(`${path} has no service with a build or an image.`, "Add one, named client.");
  if ("main" in others)
    throw badData(`${path} has a service named main, the name that Harbor gives ${name}.`, "Rename it.");

  const dockerfileOf = ({ build }: Service) =>
    build ? readSource(dir, posix.join(build.context, build.dockerfile)) : "";
  const copied = Object.values(services).flatMap((service) =>
    posix.join(service.build?.context ?? "", "x") === "x" ? copiedBy(dockerfileOf(service)) : [],
  );
  const kept = Object.entries(files).filter(
    ([file]) => file !== COMPOSE && (!GRADING.test(file) || copied.some((source) => file.startsWith(source))),
  );

  const { lines, left } = takeApart(main);
  const base = main.build ? dockerfileOf(main) : `FROM ${main.image}`;
  const dockerfile = `${(main.platform ? base.replace(/^(FROM\s+)(?!--platform)(?=\S)/gim, `$1--platform=${main.platform} `) : base).trimEnd()}\n\n${lines}\n`;
  const { context = ".", dockerfile: _, ...buildOptions } = main.build ?? {};
  const folder = posix.join(context, "x").slice(0, -1);
  if (/^(\.\.)?\//.test(folder))
    throw badData(`${path} builds ${name} from outside the task.`, "Move its build context into the task.");

  if ([others, sections, left, buildOptions].every((part) => Object.keys(part).length === 0)) {
    const inContext = kept.filter(([file]) => file.startsWith(folder));
    return {
      ...Object.fromEntries(inContext.map(([file, content]) => [file.slice(folder.length), content])),
      Dockerfile: dockerfile,
    };
  }
  // Each context stays where it is, so that no other service's files reach the agent's image.
  const isTaken = Object.values(others).some(
    ({ build }) => build && posix.join(build.context, build.dockerfile) === `${folder}Dockerfile`,
  );
  const own = isTaken ? "main.Dockerfile" : "Dockerfile";
  const isDefaultBuild = folder + own === "Dockerfile" && Object.keys(buildOptions).length === 0;
  const rewritten = {
    main: {
      ...left,
      ...(!isDefaultBuild && { build: { context, dockerfile: own, ...buildOptions } }),
      ...(!left.network_mode && name !== "main" && { networks: networksWithAlias(main, name) }),
    },
    ...Object.fromEntries(Object.entries(others).map(([other, service]) => [other, referringToMain(service, name)])),
  };
  return {
    ...Object.fromEntries(kept),
    [folder + own]: dockerfile,
    [COMPOSE]: stringify({ services: rewritten, ...sections }, { version: "1.1" }),
  };
}
