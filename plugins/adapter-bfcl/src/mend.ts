// Seven keys reject every answer, the intended one included. None has a float, which JSON.parse would spoil.
import type { z } from "@harbor/plugin-sdk";
import type { callableFunction } from "@harbor/plugin-sdk/adapters";

type Callable = z.output<typeof callableFunction>;
type Accepted = Record<string, unknown[]>;

const emptyLists = (accepted: Accepted) =>
  Object.fromEntries(Object.entries(accepted).map(([name, values]) => [name, values.length > 0 ? values : [[]]]));

const KEYS: Record<string, (accepted: Accepted) => Accepted> = {
  // A map's values are lists of what is accepted too.
  simple_java_64: (accepted) => ({ ...accepted, meta: [{ format: ["epoch_millis"] }] }),
  "live_simple_106-63-0": emptyLists,
  "live_simple_112-68-0": emptyLists,
  // The function has no such parameter, and asks for its date in another form than the key has.
  "live_multiple_862-181-3": ({ journey_start_time: _, date_of_journey = [], ...accepted }) => ({
    ...accepted,
    date_of_journey: [...date_of_journey, "2023-05-15"],
  }),
  "live_multiple_964-207-0": ({ question = [] }) => ({ statement: question }),
};

/** Items of type `any` are read as text, and these keys have numbers and booleans. Items of no type are read as literals. */
const UNTYPED_ITEMS = ["simple_java_36", "simple_java_65"];

export function mended(id: string, functions: Callable[], answer: string) {
  if (UNTYPED_ITEMS.includes(id)) {
    const untyped = structuredClone(functions);
    for (const { items } of untyped.flatMap(({ parameters }) => Object.values(parameters.properties)))
      delete items?.type;
    return { functions: untyped, answer };
  }
  const mend = Object.hasOwn(KEYS, id) && KEYS[id];
  if (!mend) return { functions, answer };
  const calls: Record<string, Accepted>[] = JSON.parse(answer).ground_truth;
  const ground_truth = calls.flatMap(Object.entries).map(([name, accepted]) => ({ [name]: mend(accepted) }));
  return { functions, answer: JSON.stringify({ ground_truth }) };
}
