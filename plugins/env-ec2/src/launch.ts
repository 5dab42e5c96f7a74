import {
  type _InstanceType,
  DescribeImagesCommand,
  type EC2Client,
  type RunInstancesRequest,
} from "@aws-sdk/client-ec2";
import { HarborError } from "@harbor/plugin-sdk";
import type { CreateRequest } from "@harbor/plugin-sdk/hosted";
import type { Ec2Options } from "./options.ts";

const UBUNTU = {
  Owners: ["099720109477"],
  Filters: [{ Name: "name", Values: ["ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*"] }],
};
/** For the system and the task's images. */
const SPARE_GB = 16;

export async function findAmi(client: EC2Client, id: string | undefined, abortSignal: AbortSignal) {
  const { Images = [] } = await client.send(new DescribeImagesCommand(id ? { ImageIds: [id] } : UBUNTU), {
    abortSignal,
  });
  const [ami] = Images.sort((a, b) => `${b.CreationDate}`.localeCompare(`${a.CreationDate}`));
  if (ami?.Architecture === "x86_64") return ami;
  const hint = "Give ami_id an x86-64 image in this region.";
  throw new HarborError("OPTIONS_INVALID", `EC2 has no x86-64 image ${id ?? "of Ubuntu 24.04"}.`, { hint });
}

export type Ami = Awaited<ReturnType<typeof findAmi>>;

export function launchRequest(
  { name, labels, size }: CreateRequest,
  ami: Ami,
  options: Ec2Options,
): RunInstancesRequest {
  const { iam_instance_profile: profile } = options;
  const Tags = Object.entries({ Name: name, ...options.tags, ...labels }).map(([Key, Value]) => ({ Key, Value }));
  const amiGb = ami.BlockDeviceMappings?.find(({ DeviceName }) => DeviceName === ami.RootDeviceName)?.Ebs?.VolumeSize;
  const VolumeSize = Math.max(
    options.root_volume_size_gb,
    amiGb ?? 0,
    SPARE_GB + Math.ceil((size.storageMb ?? 0) / 1024),
  );
  return {
    // The SDK's repeats of this request then launch nothing more.
    ClientToken: name,
    MinCount: 1,
    MaxCount: 1,
    ImageId: ami.ImageId,
    InstanceType: options.instance_type as _InstanceType,
    KeyName: options.key_name,
    IamInstanceProfile: profile ? { [profile.startsWith("arn:") ? "Arn" : "Name"]: profile } : undefined,
    InstanceInitiatedShutdownBehavior: "terminate",
    // A token's reply dies before it reaches a container, which so cannot read the user data or a role's keys.
    MetadataOptions: { HttpTokens: "required", HttpPutResponseHopLimit: 1 },
    BlockDeviceMappings: [
      { DeviceName: ami.RootDeviceName, Ebs: { VolumeSize, VolumeType: "gp3", DeleteOnTermination: true } },
    ],
    NetworkInterfaces: [
      {
        DeviceIndex: 0,
        SubnetId: options.subnet_id,
        Groups: options.security_group_ids,
        AssociatePublicIpAddress: options.use_public_ip,
        DeleteOnTermination: true,
      },
    ],
    TagSpecifications: (["instance", "volume"] as const).map((ResourceType) => ({ ResourceType, Tags })),
  };
}
