import { expect, test } from "vitest";
import type { Kind, Manifest, Plugin } from "../contract/plugin.ts";
import { API_VERSION } from "../contract/plugin.ts";
import type { Provider, ProviderContext } from "../contract/provider.ts";
import { isTable } from "../input.ts";
import { jsonSchemaOf } from "../json-schema.ts";
import { testContext } from "./fixtures.ts";

export interface ProviderFixture<Tested> {
  provider: Tested;
  /** The user's `kwargs`. */
  options?: Record<string, unknown>;
  context?: Partial<ProviderContext>;
}

/** Creates what a provider provides as Harbor would, with a throw-away cache. */
export async function create<Instance extends object, Context>(
  { provider, options = {}, context: overrides }: ProviderFixture<Provider<Instance, Context>>,
  more: Omit<Context, keyof ProviderContext>,
) {
  const context = testContext(overrides);
  try {
    const instance = await provider.create(provider.options?.parse(options) ?? {}, { ...context, ...more } as Context);
    return {
      instance,
      context,
      async [Symbol.asyncDispose]() {
        await (instance as Partial<AsyncDisposable>)[Symbol.asyncDispose]?.();
        context[Symbol.dispose]();
      },
    };
  } catch (error) {
    context[Symbol.dispose]();
    throw error;
  }
}

export function testOptions({ options }: Pick<Plugin, "options">): void {
  if (!options) return;
  test("each option has a description", () => {
    const fields = Object.entries(jsonSchemaOf(options).properties ?? {});
    expect(fields.filter(([, field]) => !isTable(field) || !field.description).map(([name]) => name)).toEqual([]);
  });
}

/** Listing reads only `package.json`, so it must say exactly what the default export holds. */
export function describePackage(json: { name: string; harbor: Manifest }, plugin: Plugin): void {
  test(`the package.json of ${json.name} says what it provides`, () => {
    const { api, hooks = false, verified, supports, unsupported, ...lists } = json.harbor;
    const { setup, options, ...provided } = plugin;
    const names = (tables: Partial<Record<`${Kind}s`, object>>) =>
      Object.entries(tables)
        .flatMap(([kind, table]) =>
          (Array.isArray(table) ? table : Object.keys(table)).map((name) => `${kind} ${name}`),
        )
        .sort();
    expect({ api, hooks, provides: names(lists) }).toEqual({
      api: API_VERSION,
      hooks: setup !== undefined,
      provides: names(provided),
    });
  });
}
