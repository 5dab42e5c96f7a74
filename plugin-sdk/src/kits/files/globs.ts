import picomatch from "picomatch";

/** Shell globs as upstream matches them: `*` crosses `/`, and braces mean nothing. */
export const matchesAny = (globs: readonly string[]) =>
  picomatch(globs.filter(Boolean), {
    dot: true,
    bash: true,
    posix: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
  });
