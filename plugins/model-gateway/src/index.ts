import { defineModel, definePlugin, z } from "@harbor/plugin-sdk";
import { capJobCost } from "./budget.ts";
import { KEY_VARIABLES } from "./providers.ts";

export default definePlugin({
  options: z.strictObject({
    max_cost_usd: z.number().positive().optional().describe("Start no new trials once the job has cost this much."),
  }),
  setup(harbor, { max_cost_usd }) {
    if (max_cost_usd !== undefined) capJobCost(harbor, max_cost_usd);
  },
  models: {
    gateway: defineModel({
      keyVariables: KEY_VARIABLES,
      create: async (_, context) => (await import("./gateway.ts")).createGateway(context),
    }),
    scripted: defineModel({
      create: async (_, context) => (await import("./scripted/model.ts")).createScripted(context),
    }),
  },
});
