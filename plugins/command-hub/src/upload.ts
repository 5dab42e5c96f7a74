import { basename, resolve } from "node:path";
import { defineCommand, flag, HarborError, plural, printable } from "@harbor/plugin-sdk";
import { withEnvFiles } from "@harbor/plugin-sdk/files";
import { Hub, listTree, publishPackage, scratchFolder, sharingFlags, visibilityNote } from "@harbor/plugin-sdk/hub";
import { whoAmI } from "./auth.ts";
import { scrubbedCopy } from "./scrub.ts";

export const upload = defineCommand({
  args: { "<job>": "A job's folder." },
  flags: {
    name: flag.text("--name <org/name>", "Its name in the hub. Default: the organisation's and the folder's."),
    org: flag.text("--org <name>", "Default: your name on the hub."),
    envFile: flag.list("--env-file <file>", "A dotenv file whose secrets are also to be scrubbed."),
    ...sharingFlags,
  },
  async run({ harbor, args: [job = ""], flags, signal, report }) {
    const dir = resolve(harbor.cwd, job);
    const { result } = await harbor.readJob(dir);
    if (!result.finished_at) harbor.log.warn(`${dir} has not finished. Sending what it holds so far.`);
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const org = flags.name ? undefined : (flags.org ?? (await whoAmI(hub)));
    if (!flags.name && !org)
      throw new HarborError("HUB_DENIED", `Not logged in to ${hub.account().url}.`, {
        hint: "Run `harbor auth login`.",
      });
    const name =
      flags.name ??
      `${org}/${basename(dir)
        .replace(/[^\w.-]+|\.{2,}/g, "-")
        .replace(/^[._-]/, "job$&")}`;

    using copy = scratchFolder();
    const { scrubbed, leftOut } = await scrubbedCopy(await withEnvFiles(harbor, flags.envFile), dir, copy.dir, signal);
    for (const path of leftOut)
      harbor.log.warn(printable(`Leaving out ${path}: it is a link, or is compressed and may hold a secret.`));
    const { version, digest, fresh } = await publishPackage(hub, {
      kind: "job",
      name,
      entries: listTree(copy.dir),
      public: flags.public,
    });
    const lines = [
      `${fresh ? "Uploaded" : "The hub already has"} ${name}@${version}, with secrets masked in ${plural(scrubbed.length, "file")}.`,
      `To get it: harbor job download ${name}@${version}`,
    ];
    report(
      { name, version, digest, fresh, scrubbed, left_out: leftOut },
      lines.join("\n") + (await visibilityNote(hub, name, flags.public)),
    );
  },
});
