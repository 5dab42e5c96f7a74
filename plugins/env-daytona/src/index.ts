import { defineEnvironment, definePlugin } from "@harbor/plugin-sdk";
import { hostedEnvironment, requiredVariable } from "@harbor/plugin-sdk/hosted";
import { options } from "./options.ts";

const keyRemedy =
  "Set DAYTONA_API_KEY to a key from Daytona's dashboard, or DAYTONA_JWT_TOKEN and DAYTONA_ORGANIZATION_ID.";

export const daytona = defineEnvironment({
  options,
  async create(chosen, context) {
    const { env } = context;
    const required = (name: string) => requiredVariable(context, name, keyRemedy);
    const headers: Record<string, string> =
      !env.DAYTONA_API_KEY && env.DAYTONA_JWT_TOKEN
        ? {
            Authorization: `Bearer ${env.DAYTONA_JWT_TOKEN}`,
            "X-Daytona-Organization-ID": required("DAYTONA_ORGANIZATION_ID"),
          }
        : { Authorization: `Bearer ${required("DAYTONA_API_KEY")}` };
    const account = { headers, url: env.DAYTONA_API_URL || "https://app.daytona.io/api", region: env.DAYTONA_TARGET };
    const { daytonaVendor } = await import("./vendor.ts");
    const leaseSec = 60 * (chosen.auto_stop_interval_mins || chosen.ttl_minutes || Number.POSITIVE_INFINITY);
    return hostedEnvironment({ ...daytonaVendor(account, chosen, context), keyRemedy }, context, { leaseSec });
  },
});

export default definePlugin({ environments: { daytona } });
