// What a server on loopback checks before it answers.
import { createHash, timingSafeEqual } from "node:crypto";

/** For a Host header. Any port, so that a forwarded one works. Another name could be a site's own, pointed at this machine. */
export const isLoopbackHost = (host = "") => /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host);

const hash = (text: string) => createHash("sha256").update(text).digest();

/** Takes as long however much of a guess is right. */
export const isSameToken = (given: unknown, token: string) =>
  typeof given === "string" && timingSafeEqual(hash(given), hash(token));
