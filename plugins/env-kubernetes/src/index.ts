import { defineEnvironment, definePlugin, type ProviderContext } from "@harbor/plugin-sdk";
import { gkeSettings } from "./gke.ts";
import { gkeOptions, openshiftOptions, options, type Settings } from "./options.ts";

const create = async (settings: Settings, context: ProviderContext) =>
  (await import("./environment.ts")).openEnvironment(settings, context);

const kubernetes = defineEnvironment({ options, create });

export default definePlugin({
  environments: {
    kubernetes,
    ack: kubernetes,
    gke: defineEnvironment({
      options: gkeOptions,
      create: (given, context) => create(gkeSettings(given, context), context),
    }),
    openshift: defineEnvironment({
      options: openshiftOptions,
      create: (given, context) => create({ ...given, omitsSeccomp: true }, context),
    }),
  },
});
