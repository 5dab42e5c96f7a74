import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment } from "@harbor/plugin-sdk/hosted";
import { options } from "./options.ts";

export const modal = defineEnvironment({
  options,
  async create(chosen, context) {
    const [{ accountOf }, { modalVendor }] = await Promise.all([import("./account.ts"), import("./vendor.ts")]);
    const vendor = modalVendor(accountOf(context, chosen.app_name), chosen);
    return hostedEnvironment(vendor, context, { leaseSec: chosen.sandbox_idle_timeout_secs });
  },
});

export default definePlugin({ environments: { modal } });
