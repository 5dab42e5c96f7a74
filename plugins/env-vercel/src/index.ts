import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment } from "@harbor/plugin-sdk/hosted";
import { accountOf } from "./account.ts";
import { options } from "./options.ts";

export const vercel = defineEnvironment({
  options,
  async create(chosen, context) {
    const account = accountOf(context, chosen.project_name);
    const { vercelVendor } = await import("./vendor.ts");
    return hostedEnvironment(vercelVendor(account, chosen), context);
  },
});

export default definePlugin({ environments: { vercel } });
