import { EC2Client } from "@aws-sdk/client-ec2";
import { HarborError, type ProviderContext } from "@harbor/plugin-sdk";
import { type Fault, faultOfStatus } from "@harbor/plugin-sdk/hosted";
import type { Ec2Options } from "./options.ts";

export const KEY_REMEDY =
  "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or aws_profile, for a user who may run, tag, describe and terminate instances and describe images.";

/** EC2's statuses say little, so these go by its codes. */
const FAULTS: [RegExp, Fault["kind"]][] = [
  [
    /^(AuthFailure|UnauthorizedOperation|SignatureDoesNotMatch|RequestExpired|ExpiredToken|CredentialsProviderError)$/,
    "key",
  ],
  [/^RequestLimitExceeded$/, "rate"],
  [/^(Vcpu|Instance|Volume)LimitExceeded$|^Insufficient(InstanceCapacity|FreeAddressesInSubnet)$/, "quota"],
  [/^InvalidInstanceID\.NotFound$/, "gone"],
];

export function classify(error: unknown): Fault {
  if (HarborError.is(error)) return { kind: "refused" };
  const { name, $metadata } = Object(error);
  const [, kind] = FAULTS.find(([codes]) => codes.test(name)) ?? [];
  return kind ? { kind } : faultOfStatus($metadata?.httpStatusCode);
}

export function clientOf({ region, aws_profile: profile }: Ec2Options, { env }: ProviderContext) {
  const {
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_SESSION_TOKEN: sessionToken,
  } = env;
  const hasKeys = accessKeyId && secretAccessKey && !profile;
  return new EC2Client({
    region,
    profile,
    endpoint: env.AWS_ENDPOINT_URL_EC2,
    credentials: hasKeys ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
  });
}
