// One unbroken stream to a Node process in a sandbox, over connections that may drop, and many streams within it.
export { link } from "../network/link.ts";
export { type Connection, type Reconnection, stayConnected } from "./reconnect.ts";
export { resumable } from "./resumable.ts";
