import type { Model, ModelContext, ProviderContext } from "@harbor/plugin-sdk";
import { splitModelName } from "@harbor/plugin-sdk/jobs";
import { distribution } from "../host.ts";
import type { Workshop } from "./workshop.ts";

export async function createModel(
  { registry, mask, keyOptional }: Workshop,
  context: Omit<ModelContext, keyof ProviderContext>,
): Promise<Model> {
  const { provider } = splitModelName(context.modelName);
  const endpoint = provider && registry.provides("model", provider) ? provider : distribution.defaults.model;
  const { instance } = await registry.create("model", endpoint, {}, { ...context, keyOptional });
  instance.secrets.forEach(mask.add);
  return instance;
}

/** Known without a model, since the oracle's run has the user's keys in its environment too. */
export const providerKeyVariables = async ({ registry }: Workshop) =>
  (await registry.find("model", distribution.defaults.model)).provider.keyVariables ?? [];

export const without = <Value>(table: Readonly<Record<string, Value>>, keys: readonly string[] = []) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
