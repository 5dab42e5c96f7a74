// What `compose config` prints, in which every short form has been expanded. Only the fields that Harbor reads are named.
import { z } from "../../../index.ts";

const table = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);
const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial();
const texts = z.array(z.string());
const variables = table(z.string().nullable());
const labels = table(z.string());

const service = some({
  image: z.string(),
  build: some({
    context: z.string(),
    dockerfile: z.string(),
    network: z.string(),
    target: z.string(),
    args: variables,
    additional_contexts: table(z.string()),
    labels,
  }),
  container_name: z.string(),
  environment: variables,
  labels,
  user: z.string(),
  working_dir: z.string(),
  network_mode: z.string(),
  networks: table(some({ aliases: texts, ipv4_address: z.string(), ipv6_address: z.string() }).nullable()),
  hostname: z.string(),
  domainname: z.string(),
  dns_search: texts,
  dns_opt: texts,
  extra_hosts: texts,
  sysctls: labels,
  pid: z.string(),
  ipc: z.string(),
  cgroup: z.string(),
  cap_add: texts,
  cap_drop: texts,
  security_opt: texts,
  volumes_from: texts,
  links: texts,
  cpus: z.coerce.number(),
  deploy: some({
    resources: some({
      limits: some({ cpus: z.coerce.number(), memory: z.coerce.string() }),
      reservations: some({ devices: z.array(some({ capabilities: texts })) }),
    }),
  }),
  post_start: z.array(some({ privileged: z.boolean() })),
  pre_stop: z.array(some({ privileged: z.boolean() })),
  volumes: z.array(some({ type: z.string(), source: z.string(), target: z.string(), read_only: z.boolean() })),
});

const resource = { name: z.string(), external: z.unknown(), driver: z.string(), driver_opts: labels, labels };
const addresses = some({ subnet: z.string(), gateway: z.string(), ip_range: z.string(), aux_addresses: labels });
const network = some({
  ...resource,
  internal: z.boolean(),
  enable_ipv6: z.boolean(),
  ipam: some({ driver: z.string(), config: z.array(addresses) }),
});
const content = some({ ...resource, file: z.string(), environment: z.string() });

export const modelSchema = z.object({
  services: table(service),
  networks: table(network).default({}),
  volumes: table(some(resource)).default({}),
  secrets: table(content).default({}),
  configs: table(content).default({}),
});

export type Model = z.output<typeof modelSchema>;
export type Service = z.output<typeof service>;
export type Network = z.output<typeof network>;

export const replicasOf = ({ scale, deploy }: Service) => Number(scale ?? deploy?.replicas ?? 1);
