// Glob libraries are made for file trees: their `?` stops at a slash, `(a|b)` is a group, and many stars take
// exponential time on a name that a sandbox chose.

const TOKEN = /\[(?:[!^][\s\S]|[^!^])[^\]]*\]|[\s\S]/gu;
const escaped = (letter: string) => `\\u{${letter.codePointAt(0)?.toString(16)}}`;

/** What matches one character. A range that runs backwards holds nothing. */
function sourceOf(token: string): string {
  const [, negation, members] = /^\[([!^]?)(.+)\]$/su.exec(token) ?? [];
  if (members === undefined) return token === "?" ? "." : escaped(token);
  const ranges = members.replace(/(.)(?:-(.))?/gsu, (_, from, to = from) =>
    from.codePointAt(0) > to.codePointAt(0) ? "" : `${escaped(from)}-${escaped(to)}`,
  );
  return `[${negation && "^"}${ranges}]`;
}

/** Between stars each stretch has a fixed length, so its first match is the best, and nothing is tried twice. */
function matcherOf(glob: string): (text: string) => boolean {
  const stretches = (glob.match(TOKEN) ?? []).map((token) => (token === "*" ? token : sourceOf(token)));
  const patterns = `^${stretches.join("")}$`.split("*").map((source) => new RegExp(source, "gsu"));
  return (text) => {
    let at = 0;
    return patterns.every((pattern) => {
      pattern.lastIndex = at;
      const found = pattern.test(text);
      at = pattern.lastIndex;
      return found;
    });
  };
}

/** Shell globs as upstream matches them: `*` crosses `/`, and braces mean nothing. Two stars and a slash may match nothing. */
export function matchesAny(globs: readonly string[]): (text: string) => boolean {
  const spellings = new Set(globs.filter(Boolean).flatMap((glob) => [glob, glob.replace(/(?<=^|\/)\*\*\//g, "")]));
  const matchers = [...spellings].map(matcherOf);
  return (text) => matchers.some((matches) => matches(text));
}
