import { definePlugin } from "@harbor/plugin-sdk";
import { killReason } from "./events.ts";
import { defineE2bLike } from "./family.ts";

export const e2b = defineE2bLike({
  title: "E2B",
  prefix: "E2B",
  async load() {
    const { Sandbox, Template } = await import("e2b");
    return {
      Sandbox,
      Template,
      killReason,
      fromImage: (image, options) => Template(options).fromImage(image),
      setNetwork: (id, rules, connection) => Sandbox.updateNetwork(id, rules, connection),
    };
  },
});

export default definePlugin({ environments: { e2b } });
