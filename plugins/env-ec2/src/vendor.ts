import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  DescribeInstancesCommand,
  paginateDescribeInstances,
  RunInstancesCommand,
  TerminateInstancesCommand,
} from "@aws-sdk/client-ec2";
import { type Diagnosis, type ProviderContext, userPath } from "@harbor/plugin-sdk";
import { type DockerHost, persist, pollUntil, type Vendor } from "@harbor/plugin-sdk/hosted";
import type { SshTarget } from "@harbor/plugin-sdk/ssh";
import { classify, clientOf, KEY_REMEDY } from "./client.ts";
import { HOST_ALIAS, type Keys, makeKeys } from "./keys.ts";
import { type Ami, findAmi, launchRequest } from "./launch.ts";
import { engineOn, renewLease, untilBooted } from "./login.ts";
import type { Ec2Options } from "./options.ts";
import { userData } from "./user-data.ts";

export function ec2Vendor(options: Ec2Options, context: ProviderContext): Vendor {
  const client = clientOf(options, context);
  const keysDir = mkdtempSync(join(tmpdir(), "harbor-ec2-"));
  const ownKey = options.ssh_key_path && userPath(context, options.ssh_key_path);
  let ami: Ami | undefined;
  /** Launched, and not yet known to the rest of EC2. */
  const unseen = new Set<string>();

  function machine(id: string, keys: Keys): DockerHost {
    unseen.add(id);
    const target: SshTarget = {
      name: `EC2 instance ${id}`,
      hostname: "",
      port: options.ssh_port,
      user: options.ssh_user,
      identityFiles: [keys.login.path, ...(ownKey ? [ownKey] : [])],
      knownHostsFiles: [keys.knownHostsFile],
      hostKeyAlias: HOST_ALIAS,
      connectTimeoutMs: 20_000,
    };
    /** Undefined for a while after the launch, and from some time after the end. */
    const look = (abortSignal: AbortSignal) =>
      client.send(new DescribeInstancesCommand({ InstanceIds: [id] }), { abortSignal }).then(
        ({ Reservations }) => Reservations?.[0]?.Instances?.[0],
        (error) => (classify(error).kind === "gone" ? undefined : Promise.reject(error)),
      );

    return {
      id,
      async ready({ signal }) {
        const { State, StateReason, PublicIpAddress, PrivateIpAddress } = await pollUntil(async () => {
          const found = await persist({ classify }, look, signal);
          if (found) unseen.delete(id);
          return found?.State?.Name === "pending" ? undefined : found;
        }, signal);
        const address = options.use_public_ip ? PublicIpAddress : PrivateIpAddress;
        if (State?.Name !== "running" || !address)
          throw new Error(`${id} is ${State?.Name}. ${StateReason?.Message ?? "It has no address."}`);
        target.hostname = address;
        await untilBooted(target, context, options.ssh_ready_timeout_sec, signal);
      },
      renew: async (signal) => void (target.hostname && (await renewLease(target, context, signal))),
      engine: (signal) => engineOn(target, context, signal),
      async diagnose(signal): Promise<Diagnosis> {
        const { State, StateReason } = (await look(signal)) ?? {};
        if (State?.Name === "running") return { state: "running", outOfMemory: false };
        // A container cannot end its instance.
        return {
          state: "lost",
          outOfMemory: false,
          detail: `EC2 says: ${StateReason?.Message ?? State?.Name ?? "gone"}.`,
        };
      },
    };
  }

  return {
    title: "EC2",
    keyRemedy: KEY_REMEDY,
    // Docker enforces the task's policy, and the instance stays open.
    network: { modes: ["public"], entries: [], changes: false },
    resources: { cpus: ["limit"], memoryMb: ["limit"], storageMb: ["request"] },
    docker: { image: "", isHost: true },
    async create(request, abortSignal) {
      ami ??= await findAmi(client, options.ami_id, abortSignal);
      const keys = await makeKeys(mkdtempSync(join(keysDir, "keys-")), context);
      const wanted = { ...launchRequest(request, ami, options), UserData: userData(keys, options, request.leaseSec) };
      const { Instances } = await client.send(new RunInstancesCommand(wanted), { abortSignal });
      return machine(`${Instances?.[0]?.InstanceId}`, keys);
    },
    async list([key, value], abortSignal) {
      const Filters = [
        { Name: `tag:${key}`, Values: [value] },
        { Name: "instance-state-name", Values: ["pending", "running", "stopping", "stopped"] },
      ];
      const found = [];
      for await (const { Reservations = [] } of paginateDescribeInstances({ client }, { Filters }, { abortSignal }))
        found.push(...Reservations.flatMap(({ Instances = [] }) => Instances));
      return found.map(({ InstanceId, Tags = [] }) => ({
        id: `${InstanceId}`,
        labels: Object.fromEntries(Tags.map(({ Key, Value }) => [Key, Value])),
      }));
    },
    async destroy(id, abortSignal) {
      await client.send(new TerminateInstancesCommand({ InstanceIds: [id] }), { abortSignal }).catch((cause) => {
        const isEarly = unseen.has(id) && classify(cause).kind === "gone";
        throw isEarly ? new Error(`EC2 does not know ${id} yet.`, { cause }) : cause;
      });
    },
    classify,
    close() {
      client.destroy();
      rmSync(keysDir, { recursive: true, force: true });
    },
  };
}
