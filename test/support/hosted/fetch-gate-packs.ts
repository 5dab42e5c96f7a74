// A program: fills the cache that it is given with what Docker needs to enforce an allowlist.
import { gatePacks } from "../../../plugin-sdk/src/kits/network/index.ts";

const context = { cacheDir: process.argv[2], cwd: "/", env: process.env, log: console };
await gatePacks("linux/amd64", true, context, new AbortController().signal);
