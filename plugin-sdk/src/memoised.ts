/** Makes each key's value once. */
export function memoised<Key, Value>(make: (key: Key) => Value) {
  const made = new Map<Key, Value>();
  return (key: Key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value);
}
