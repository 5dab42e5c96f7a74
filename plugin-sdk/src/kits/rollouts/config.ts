import { parseInput, type TrialConfig, type TrialConfigInput, trialConfigSchema } from "../../index.ts";
import { mergeConfigs, withCurrentSpellings } from "../files/index.ts";

/** An endpoint has several spellings, of which `base_url` wins. A later layer's must win however it is spelt. */
function withBaseUrl(layer: TrialConfigInput) {
  const kwargs = Object(layer.agent?.kwargs);
  const base_url =
    layer.agent?.base_url ??
    kwargs.api_base ??
    kwargs.base_url ??
    kwargs.llm_call_kwargs?.api_base ??
    kwargs.llm_kwargs?.api_base;
  return base_url === undefined ? layer : { ...layer, agent: { ...layer.agent, base_url } };
}

/** Lays trial configs over one another, and checks the result. Tables merge, and anything else replaces. */
export function layerConfigs(...layers: TrialConfigInput[]): TrialConfig {
  const merged = layers
    .map((layer) => withCurrentSpellings(withBaseUrl(layer)))
    // Under a prefix no list appends, so a layer may repeat all of the one beneath it.
    .reduce((earlier, later) => mergeConfigs(earlier, later, "layer."), { task: {} });
  return parseInput(trialConfigSchema, merged, {
    code: "CONFIG_INVALID",
    where: "The trial's config",
    hint: "`harbor trial schema` describes every field.",
  });
}
