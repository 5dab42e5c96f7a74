import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment, requiredVariable } from "@harbor/plugin-sdk/hosted";
import { options } from "./options.ts";

export const ec2 = defineEnvironment({
  options,
  async create(chosen, context) {
    const region =
      chosen.region ?? requiredVariable(context, "AWS_REGION", "Name a region, as in --ek region=us-east-1.");
    const { ec2Vendor } = await import("./vendor.ts");
    return hostedEnvironment(ec2Vendor({ ...chosen, region }, context), context);
  },
});

export default definePlugin({ environments: { ec2 } });
