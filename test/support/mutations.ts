import fc from "fast-check";

/** Edits for `mutated`: a place, and what to put there. Some values break code that turns them into text. */
export const mutations = fc.array(
  fc.tuple(
    fc.nat(),
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(null, -1, 1e300, { toString: 1 }, [null])),
  ),
  { minLength: 1, maxLength: 3 },
);

/** A copy of a JSON document, with values at any depth replaced. It reaches far more of a reader than a random one. */
export function mutated(document, edits) {
  const copy = structuredClone(document);
  const placesIn = (value) =>
    typeof value === "object" && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  for (const [position, value] of edits) {
    const places = placesIn(copy);
    const [parent, key] = places[position % places.length];
    parent[key] = structuredClone(value);
  }
  return copy;
}
