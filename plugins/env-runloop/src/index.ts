import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment, requiredVariable } from "@harbor/plugin-sdk/hosted";

const KEY_REMEDY = "Set RUNLOOP_API_KEY to a key from Runloop's dashboard.";

export const runloop = defineEnvironment({
  async create(_, context) {
    const key = requiredVariable(context, "RUNLOOP_API_KEY", KEY_REMEDY);
    const { runloopVendor } = await import("./vendor.ts");
    return hostedEnvironment({ ...runloopVendor(key, context.env.RUNLOOP_BASE_URL), keyRemedy: KEY_REMEDY }, context);
  },
});

export default definePlugin({ environments: { runloop } });
