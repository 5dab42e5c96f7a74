import { once } from "node:events";
import { defineCommand, flag } from "@harbor/plugin-sdk";
import { withEnvFiles } from "@harbor/plugin-sdk/files";
import { createApi } from "./api.ts";
import { openAdviser } from "./ask.ts";
import { Folders } from "./disk/folders.ts";
import { createApp } from "./server/app.ts";
import { listen, portsFlag } from "./server/listen.ts";
import { newToken } from "./server/login.ts";

export const view = defineCommand({
  args: { "[folders...]": "Folders that are, or hold, jobs, trials, tasks or leaderboards. Default: this one." },
  flags: {
    port: portsFlag,
    host: flag.choice("--host <address>", "The loopback address to listen on.", ["127.0.0.1", "::1", "localhost"]),
    jobs: flag.toggle("--jobs", "Show only jobs, trials and leaderboards."),
    tasks: flag.toggle("--tasks", "Show only tasks."),
    model: flag.text("-m, --model <provider/name>", "The model that answers questions, or scripted/FILE."),
    baseUrl: flag.text("--base-url <url>", "The model's endpoint."),
    envFile: flag.list("--env-file <file>", "Read variables from a dotenv file, over the shell's."),
    build: flag.hidden(flag.toggle("--build", "Has no effect, since the app ships built.", ["--no-build"])),
  },
  async run({ harbor, args, flags, signal, report }) {
    const only = flags.jobs === flags.tasks ? undefined : flags.jobs ? "results" : "tasks";
    const folders = new Folders(harbor.cwd, args.length > 0 ? args : ["."], only);
    await using adviser = flags.model
      ? await openAdviser(await withEnvFiles(harbor, flags.envFile), flags.model, flags.baseUrl)
      : undefined;
    const { default: assets } = await import("embedded:viewer");
    const [api, token] = [createApi({ harbor, folders, adviser, signal }), newToken()];
    const app = createApp({ api, folders, assets, token, log: harbor.log });
    await using server = await listen(app, flags.host, flags.port);
    const link = `${server.url}/?token=${token}`;
    report({ url: server.url, link }, `The viewer is at ${link}\nPress Ctrl-C to stop it.`);
    if (!signal.aborted) await once(signal, "abort");
  },
});
