import fc from "fast-check";
import { expect, test } from "vitest";
import { layerConfigs } from "../src/kits/rollouts/index.ts";

const SPELLINGS = [
  (base_url) => ({ base_url }),
  (api_base) => ({ kwargs: { api_base } }),
  (base_url) => ({ kwargs: { base_url } }),
  (api_base) => ({ kwargs: { llm_kwargs: { api_base } } }),
  (api_base) => ({ kwargs: { llm_call_kwargs: { api_base } } }),
];

test("the last layer's endpoint wins however each is spelt, and repeating a config changes nothing", () => {
  const layer = fc.tuple(fc.constantFrom(...SPELLINGS), fc.array(fc.string()));
  fc.assert(
    fc.property(fc.array(layer, { minLength: 1 }), (layers) => {
      const config = layerConfigs(
        ...layers.map(([spell, extra_instructions], at) => ({
          agent: spell(`http://server-${at}`),
          extra_instructions,
        })),
      );
      expect(config.agent.base_url).toBe(`http://server-${layers.length - 1}`);
      expect(layerConfigs(config, config)).toEqual(config);
    }),
    { seed: 9, numRuns: 100 },
  );
});
