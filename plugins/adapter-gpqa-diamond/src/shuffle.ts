import MersenneTwister from "mersenne-twister";

/** The order that Python's `random.Random(seed).shuffle` gives, for a seed below 2³². */
export function shuffledAsPython<Item>(items: readonly Item[], seed: number): Item[] {
  const generator = new MersenneTwister([seed]);
  function below(bound: number): number {
    const drawn = generator.random_int() >>> Math.clz32(bound);
    return drawn < bound ? drawn : below(bound);
  }
  const shuffled = [...items];
  for (let last = shuffled.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [shuffled[last], shuffled[other]] = [shuffled[other] as Item, shuffled[last] as Item];
  }
  return shuffled;
}
