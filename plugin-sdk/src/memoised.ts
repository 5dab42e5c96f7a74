/** Makes each key's value once. */
export function memoised<Key, Value>(make: (key: Key) => Value) {
  const made = new Map<Key, Value>();
  return (key: Key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value);
}

/** Gives one object for all that are equal as JSON, so that a large job holds each once. Past `most` kinds it adds no more. */
export function interner(most = Infinity) {
  const known = new Map<string, unknown>();
  return <Value>(value: Value): Value => {
    const key = JSON.stringify(value);
    if (known.size < most && !known.has(key)) known.set(key, value);
    return (known.get(key) as Value | undefined) ?? value;
  };
}
