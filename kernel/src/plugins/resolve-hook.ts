// A hook for Node's loader, on this thread or its own. It gives plugins Harbor's own copies of the SDK and of zod, so that there is one of each.
import { existsSync, readFileSync } from "node:fs";
import type { InitializeHook, ResolveHook } from "node:module";

let hostModules: Record<string, string> = {};

export const initialize: InitializeHook<Record<string, string>> = (urls) => {
  hostModules = urls;
};

function isInPlugin(url: URL): boolean {
  const file = new URL("package.json", url);
  if (existsSync(file)) return "harbor" in JSON.parse(readFileSync(file, "utf8"));
  return file.pathname !== "/package.json" && isInPlugin(new URL("..", file));
}

export const resolve: ResolveHook = (specifier, context, next) => {
  const ours = Object.hasOwn(hostModules, specifier) && context.conditions.includes("import") && hostModules[specifier];
  if (!ours) return next(specifier, context);
  const { parentURL = "" } = context;
  if (!specifier.startsWith("zod") || (parentURL.startsWith("file:") && isInPlugin(new URL(parentURL))))
    return next(ours, context);
  // A library that a plugin uses may need a zod of its own.
  try {
    const theirs = next(specifier, context);
    return theirs instanceof Promise ? theirs.catch(() => next(ours, context)) : theirs;
  } catch {
    return next(ours, context);
  }
};
