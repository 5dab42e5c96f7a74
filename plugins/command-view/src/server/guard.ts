import { isLoopbackHost } from "@harbor/plugin-sdk";
import type { MiddlewareHandler } from "hono";

const PAGE_POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "media", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");
const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

const HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cache-control": "no-store",
};

/** Lets through only the app's own requests and links to its pages, and tells the browser to run nothing else. */
export const guard: MiddlewareHandler = async (context, next) => {
  const { req } = context;
  const isData = req.path.startsWith("/api/");
  context.header("content-security-policy", isData ? DATA_POLICY : PAGE_POLICY);
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);

  const [host = "", origin, site = "none"] = ["host", "origin", "sec-fetch-site"].map((name) => req.header(name));
  if (!isLoopbackHost(host)) return context.text("The viewer answers only to localhost.", 403);
  const isOwn = origin === undefined ? ["GET", "HEAD"].includes(req.method) : origin === `http://${host}`;
  if (!isOwn || (isData && !["none", "same-origin"].includes(site)))
    return context.text("The viewer answers only to its own pages.", 403);
  await next();
};
