import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { defineCommand, definePlugin, flag, HarborError } from "@harbor/plugin-sdk";
import { shortPath } from "@harbor/plugin-sdk/results";
import { reportOf } from "./document.ts";
import { asHtml } from "./html.ts";
import { asMarkdown } from "./markdown.ts";
import { readOverview } from "./overview.ts";
import { summaryText } from "./summary.ts";
import { readTrialDetails, trialText } from "./trial.ts";

const JOB = { "<job>": "A job's folder." };

const summary = defineCommand({
  args: JOB,
  async run({ harbor, args: [job = ""], signal, report }) {
    const overview = await readOverview(harbor, job, signal);
    report(overview, summaryText(overview));
  },
});

/** Upstream retired this name, which had a model write the summary. */
const summarize = defineCommand({
  args: { "[job]": "A job's folder." },
  async run() {
    throw new HarborError("COMMAND_REPLACED", "`harbor job summarize` has been replaced.", {
      hint: "Use `harbor analyze JOB` to have a model review the trials, or `harbor job summary JOB` for the figures.",
    });
  },
});

const show = defineCommand({
  args: { "<trial>": "A trial's folder." },
  flags: { trajectory: flag.toggle("--trajectory", "Show every step of the agent's work.") },
  async run({ harbor, args: [path = ""], flags: { trajectory = false }, report }) {
    const trial = await readTrialDetails(harbor, path);
    report({ ...trial.details, ...(trajectory && { trajectories: trial.trajectories }) }, trialText(trial, trajectory));
  },
});

const writeReport = defineCommand({
  args: JOB,
  flags: {
    output: flag.text(
      "-o, --output <file>",
      "Where to write, or - for stdout. Default: report.html in the job's folder.",
    ),
    format: flag.choice("-f, --format <name>", "Default: by the file's extension, else html.", [
      "html",
      "markdown",
      "md",
    ]),
  },
  async run({ harbor, args: [job = ""], flags: { output, format: asked }, signal, report }) {
    const isMarkdown = asked ? asked !== "html" : /\.(md|markdown)$/i.test(output ?? "");
    const format = isMarkdown ? "markdown" : "html";
    const overview = await readOverview(harbor, job, signal);
    const text = (isMarkdown ? asMarkdown : asHtml)(reportOf(overview));
    if (output === "-") return report({ format, text }, text.trimEnd());
    const file = output ? resolve(harbor.cwd, output) : join(overview.dir, isMarkdown ? "report.md" : "report.html");
    mkdirSync(dirname(file), { recursive: true });
    // In a job that someone else sent, the name could be a link to a file of the user's.
    if (!output) rmSync(file, { force: true });
    writeFileSync(file, text);
    report({ file, format }, `Wrote ${shortPath(file)}`);
  },
});

export default definePlugin({
  commands: { "job summary": summary, "job summarize": summarize, "trial show": show, report: writeReport },
});
