// Loopback is open to every user of the machine, so the viewer must know its own.
import { randomBytes } from "node:crypto";
import { isSameToken } from "@harbor/plugin-sdk";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { isOwnConnection } from "./peer.ts";

const REFUSAL = "Open the link that `harbor view` printed, with its token.";

export const newToken = () => randomBytes(24).toString("base64url");

/** Lets in whoever has the token, which a link brings and a cookie keeps, and the user's own programs. */
export function login(token: string): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const url = new URL(context.req.url);
    // A browser sends a host's cookies to all its ports, where other viewers may be.
    const cookie = `harbor-view-${url.port}`;
    if (isSameToken(context.req.query("token"), token)) {
      setCookie(context, cookie, token, { httpOnly: true, sameSite: "Lax" });
      url.searchParams.delete("token");
      return context.redirect(url.href);
    }
    if (isSameToken(getCookie(context, cookie), token) || (await isOwnConnection(context.env.incoming.socket)))
      return next();
    return url.pathname.startsWith("/api/") ? context.json({ message: REFUSAL }, 401) : context.text(REFUSAL, 401);
  };
}
