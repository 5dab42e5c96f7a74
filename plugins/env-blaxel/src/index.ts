import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment } from "@harbor/plugin-sdk/hosted";
import { options } from "./options.ts";

export const blaxel = defineEnvironment({
  options,
  async create(chosen, context) {
    const [{ clientOf }, { blaxelVendor }] = await Promise.all([import("./client.ts"), import("./vendor.ts")]);
    const region = chosen.region ?? context.env.BL_REGION;
    return hostedEnvironment(blaxelVendor(await clientOf(context), { ...chosen, region }), context);
  },
});

export default definePlugin({ environments: { blaxel } });
