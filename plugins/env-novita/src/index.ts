import { defineE2bLike } from "@harbor/env-e2b/family";
import { definePlugin } from "@harbor/plugin-sdk";

export const novita = defineE2bLike({
  title: "Novita",
  prefix: "NOVITA",
  async load() {
    const { Sandbox, Template } = await import("novita-sandbox");
    return {
      Sandbox,
      Template,
      // Left to itself, it would also start the image's CMD.
      fromImage: (image, options) => Template(options).fromImage(image, undefined, { inheritConfig: false }),
      setNetwork: (id, rules, connection) => Sandbox.setNetwork(id, { ...connection, ...rules }),
    };
  },
});

export default definePlugin({ environments: { novita } });
