// Writes a set of stored files with today's code. CONTRIBUTING.md says when.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "../support/needs.ts";
import { NATIVE, project, rewardIf } from "../support/project.ts";

/** Asks its model what to run. Its first try at the task `retried` meets an outage. */
const AGENT = `import { TrialFailure } from "@harbor/plugin-sdk";

let outageIsOver = false;
const agent = {
  version: "1.0.0",
  capabilities: { protocols: ["openai_chat_completions"] },
  async run({ task, instruction, model, sandbox, signal }) {
    if (task.name === "acme/retried" && !outageIsOver) {
      outageIsOver = true;
      throw new TrialFailure("ApiOverloadedError", "Overloaded.", { blame: "outside", transient: true });
    }
    const { text } = await model.ask({ messages: [{ role: "user", text: instruction }], signal });
    await sandbox.exec({ argv: ["sh", "-c", text], signal });
  },
};

export default { agents: { asker: { create: () => agent } } };
`;

function writeTasks(p) {
  const task = (name, answer, more = "", files = {}) =>
    p.task(name, {
      toml: `artifacts = ["/app/out"]\n[task]\nname = "acme/${name}"\nversion = "1.0.0"\n[verifier]\nenvironment_mode = "separate"\n${more}`,
      test: rewardIf(`[ "$(cat /app/out)" = ${answer} ]`),
      solve: `echo ${answer} >/app/out`,
      files,
    });
  task("retried", 1);
  task("failed", 2);
  task("stepped", 1, '[[steps]]\nname = "first"\n[[steps]]\nname = "second"', {
    "instruction.md": undefined,
    "steps/first/instruction.md": "Begin.\n",
    "steps/second/instruction.md": "Go on.\n",
  });
}

/** What `npm publish` would send for a package that the hub holds. */
function publication(storage, name) {
  const { versions, "dist-tags": tags } = JSON.parse(readFileSync(join(storage, name, "package.json"), "utf8"));
  const file = `${name}-${tags.latest}.tgz`;
  const data = readFileSync(join(storage, name, file.split("/")[1]));
  const attachment = { content_type: "application/octet-stream", data: data.toString("base64"), length: data.length };
  return { _id: name, name, "dist-tags": tags, versions, _attachments: { [file]: attachment } };
}

export async function writeFixtures(target, hub) {
  if (existsSync(target)) throw new Error(`${target} exists, and stored files are never written again.`);
  using p = project();
  const harbor = (line, options) => p.harbor(line.split(" "), { reject: true, ...options });
  writeTasks(p);
  p.write({ "agent.js": AGENT, "model.json": [{ text: "echo 1 >/app/out" }] });
  await hub.logIn(p);
  await harbor("dataset init acme/bench", { cwd: p.path("tasks") });
  await harbor("publish tasks");
  await harbor(`job plan -p tasks -a ./agent.js -m scripted/model.json ${NATIVE.join(" ")} --job-name job`);
  for (const shard of ["1/2", "2/2"]) await harbor(`job resume jobs/job --shard ${shard}`);
  await harbor("job merge jobs/job");
  await harbor("leaderboard create board.json acme/bench@1.0.0");
  await harbor("leaderboard submit board.json jobs/job");
  for (const name of ["bench", "failed", "retried", "stepped"])
    p.write({ [`packages/${name}.json`]: `${JSON.stringify(publication(hub.storage, `@acme/${name}`), null, 2)}\n` });

  for (const file of p.filesIn(".").filter((file) => !file.startsWith(p.env.HOME))) {
    const text = readFileSync(file, "utf8")
      .replaceAll(p.dir, "/home/user/bench")
      .replaceAll(root, "/opt/harbor/")
      .replaceAll(hub.url, "http://hub.example/");
    const copy = join(target, relative(p.dir, file));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, text);
  }
}
