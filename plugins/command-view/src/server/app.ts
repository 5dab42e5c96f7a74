import { createReadStream } from "node:fs";
import { basename, extname } from "node:path";
import { Readable } from "node:stream";
import { HarborError, type Logger, messageOf } from "@harbor/plugin-sdk";
import { parseJson } from "@harbor/plugin-sdk/files";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Api } from "../api.ts";
import { mediaTypeOf, openFile } from "../disk/files.ts";
import type { Folders } from "../disk/folders.ts";
import { guard } from "./guard.ts";
import { login } from "./login.ts";

const MAX_QUESTION_BYTES = 1 << 20;
const ASSET_TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

interface Parts {
  api: Api;
  folders: Folders;
  /** The built front end, by file name. */
  assets: Record<string, string>;
  token: string;
  log: Logger;
}

export function createApp({ api, folders, assets, token, log }: Parts): Hono {
  const app = new Hono();
  app.use(guard, login(token));

  for (const [name, query] of Object.entries(api.queries))
    app.get(`/api/${name}`, async (context) => context.json((await query(context.req.query() as never)) as object));

  app.post("/api/ask", bodyLimit({ maxSize: MAX_QUESTION_BYTES }), async (context) => {
    const question = parseJson("The question", await context.req.text());
    return context.json(await api.ask(question as never, context.req.raw.signal));
  });

  // Only formats that cannot hold a script are shown in place. All else, HTML and SVG included, is a download.
  app.get("/api/raw", (context) => {
    const path = folders.pathOf(context.req.query("path") ?? "");
    const type = mediaTypeOf(path);
    const headers = {
      "content-type": type ?? "application/octet-stream",
      "content-disposition": `${type ? "inline" : "attachment"}; filename="${basename(path).replace(/[^\w.-]/g, "_")}"`,
    };
    if (context.req.method === "HEAD") return context.body(null, 200, headers);
    return context.body(Readable.toWeb(createReadStream("", { fd: openFile(path).fd })) as never, 200, headers);
  });

  app.all("/api/*", (context) => context.json({ message: "There is no such request." }, 404));

  for (const [name, text] of Object.entries(assets)) {
    const type = ASSET_TYPES[extname(name)];
    if (type) app.get(`/${name}`, (context) => context.body(text, 200, { "content-type": `${type}; charset=utf-8` }));
  }
  app.get("*", (context) => context.html(assets["index.html"] ?? ""));

  return app.onError((error, context) => {
    if ("getResponse" in error) return error.getResponse();
    if (HarborError.is(error))
      return context.json({ message: error.message, hint: error.hint }, error.code === "NOT_FOUND" ? 404 : 400);
    log.debug(error.stack ?? error.message);
    return context.json({ message: messageOf(error) }, 500);
  });
}
