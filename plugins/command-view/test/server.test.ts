import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startProvider } from "../../../test/support/provider.ts";
import { writeJob } from "../../../test/support/saved-job.mjs";
import { startViewer } from "../../../test/support/viewer.mjs";
import { Folders } from "../src/disk/folders.ts";
import { mixedJob, SECRET } from "./fixtures.ts";

const KEY = "real-secret-5550123456789";
let [p, viewer, provider] = [];

beforeAll(async () => {
  p = await mixedJob();
  const respond = ({ body }) =>
    JSON.stringify(body).includes("Refuse.") ? { status: 401, message: `Bad key ${KEY}` } : { text: "Because." };
  provider = await startProvider({ respond, key: KEY });
  for (const name of ["changing", "killed", "broken"])
    cpSync(p.path("jobs/job"), p.path("jobs", name), { recursive: true });
  const model = ["-m", "hosted_vllm/org/model", "--base-url", `${provider.url}/v1`];
  viewer = await startViewer({ ...p, env: { ...p.env, HOSTED_VLLM_API_KEY: KEY } }, ["jobs", "tasks", ...model]);
});
afterAll(async () => {
  await viewer?.stop();
  await provider?.[Symbol.asyncDispose]();
  p?.[Symbol.dispose]();
});

/** `fetch` would not send a Host of our choosing. */
async function send(path, { body, ...options } = {}) {
  const [response] = await once(request(viewer.url + path, options).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
const ask = (id, question, headers = { origin: viewer.url }) =>
  send("/api/ask", {
    method: "POST",
    headers,
    body: JSON.stringify({ id, messages: [{ role: "user", text: question }] }),
  });

test.each([
  ["/api/jobs", {}, 200],
  ["/api/jobs", { host: "localhost:9000", origin: "http://localhost:9000" }, 200],
  ["/", { "sec-fetch-site": "cross-site" }, 200],
  ["/", { host: "example.com" }, 403],
  ["/api/jobs", { host: "localhost.example.com:8080" }, 403],
  ["/api/jobs", { origin: "http://example.com" }, 403],
  ["/api/jobs", { origin: "http://127.0.0.1:1" }, 403],
  ["/api/jobs", { origin: "null" }, 403],
  ["/api/jobs", { "sec-fetch-site": "same-site" }, 403],
  ["/%61pi/jobs", { "sec-fetch-site": "cross-site" }, 403],
  ["/api/grid?id=jobs/job&limit=100000", {}, 400],
])("%s with %j gets %i", async (path, headers, status) => {
  const response = await send(path, { headers });
  expect(response.status).toBe(status);
  expect(response.headers["content-security-policy"]).toMatch(/^default-src 'none'(?!.*unsafe)/);
});

test("a connection that is not known to be the user's needs the token, which a cookie then keeps", async () => {
  const stranger = { localAddress: "127.0.0.2" };
  const { search } = new URL(viewer.link);
  for (const path of ["/", "/api/jobs", "/api/raw?path=jobs/job/config.json", `/${search}x`])
    expect((await send(path, stranger)).status).toBe(401);
  const { headers } = await send(`/job/jobs/job${search}&tab=scores`, stranger);
  expect(headers.location).toBe(`${viewer.url}/job/jobs/job?tab=scores`);
  const [cookie, ...attributes] = headers["set-cookie"][0].split("; ");
  expect(attributes).toContain("HttpOnly");
  const statusWith = async (cookie) => (await send("/api/jobs", { ...stranger, headers: { cookie } })).status;
  expect([await statusWith(cookie), await statusWith(`${cookie}x`)]).toEqual([200, 401]);
});

test.skipIf(process.getuid() !== 0)("another user of the machine is refused", async () => {
  const script = 'process.seteuid(65534); fetch(process.argv[1]).then(({ status }) => console.log("" + status))';
  expect((await execa(process.execPath, ["-e", script, `${viewer.url}/api/jobs`])).stdout).toBe("401");
});

test("a key that a job saved among its agent's options is not shown", async () => {
  const options = { api_key: KEY };
  const result = p.json("jobs/job/result.json");
  writeJob(p.path("jobs/keyed"), [{ name: "t", files: { "lock.json": { agent: { kwargs: options } } } }]);
  const stats = { ...result.stats, n_completed_trials: 1 };
  p.write({ "jobs/keyed/result.json": { ...result, stats, scores: [{ ...result.scores[0], options }] } });
  const shown = async (name, id) => JSON.stringify(await viewer.settled(name, { id }));
  await expect.poll(() => shown("job", "jobs/keyed"), { timeout: 60_000 }).toContain('"api_key":"****"');
  expect(await shown("trial", "jobs/keyed/t")).toContain('"api_key":"****"');
});

test("a shard is listed until it is merged, and is on no leaderboard", async () => {
  const harbor = await p.library();
  const config = {
    ...p.json("harbor.config.json"),
    job_name: "split",
    datasets: [{ path: "tasks", task_names: ["solved"] }],
  };
  await (await harbor.plan(config)).save();
  for (const shard of ["1/2", "2/2"]) await harbor.run({ ...config, shard }).result;
  const listed = (query, list, values) =>
    expect.poll(
      async () =>
        (await viewer.settled(query, values))[list]
          .map(({ id, jobId = id }) => jobId)
          .filter((id) => id.startsWith("jobs/split"))
          .sort(),
      { timeout: 60_000 },
    );
  const shards = ["jobs/split/shards/1-of-2", "jobs/split/shards/2-of-2"];
  await listed("jobs", "jobs").toEqual(["jobs/split", ...shards]);
  await listed("taskTrials", "jobs", { task: "solved" }).toEqual(shards);
  await listed("boards", "entrants").toEqual([]);
  const [{ id }] = (await viewer.settled("trials", { id: shards[0] })).items;
  expect(await viewer.settled("trial", { id })).toMatchObject({ jobId: shards[0], reward: 1 });

  await p.harbor(["job", "merge", "jobs/split"]);
  await listed("jobs", "jobs").toEqual(["jobs/split"]);
  await listed("taskTrials", "jobs", { task: "solved" }).toEqual(["jobs/split"]);
  await listed("boards", "entrants").toEqual(["jobs/split"]);
});

test("nothing is served from outside a job or a task, or through a link", async () => {
  const artifacts = `${p.idOf("rich")}/artifacts`;
  const outside = [`${artifacts}/link.txt`, `${artifacts}/linked/key.txt`, `${artifacts}/linked`, "jobs/notes.txt"];
  for (const id of [...outside, "jobs/job/../../private/key.txt", p.path("private/key.txt"), "jobs/job/\0"])
    for (const name of ["raw", "file", "files", "trial"])
      expect([name, id, (await viewer.get(name, { id, path: id })).status]).toEqual([name, id, 404]);
  expect((await viewer.get("raw", { path: `${artifacts}/page.html` })).status).toBe(200);
});

test("whatever an id is made of, it is refused or lies in the job", () => {
  const folders = new Folders(p.dir, ["jobs"]);
  const starts = fc.constantFrom("jobs", "jobs/job", `${p.idOf("rich")}/artifacts`);
  const part = fc.constantFrom(
    "..",
    ".",
    "",
    "job",
    "linked",
    "link.txt",
    "key.txt",
    "private",
    "page.html",
    "%2e%2e",
    "\\",
  );
  const accepted = fc
    .sample(fc.tuple(starts, fc.array(part, { maxLength: 5 })), { seed: 1, numRuns: 3000 })
    .flatMap((parts) => {
      try {
        return folders.pathOf(parts.flat().join("/"));
      } catch (error) {
        expect(error.code).toBe("NOT_FOUND");
        return [];
      }
    });
  const inside = ["jobs/job", `${p.idOf("rich")}/artifacts`, `${p.idOf("rich")}/artifacts/page.html`];
  expect(new Set(accepted)).toEqual(new Set(inside.map((id) => p.path(id))));
});

test.each([
  ["page.html", "application/octet-stream", "attachment"],
  ["drawing.svg", "application/octet-stream", "attachment"],
  ["disguised.png", "image/png", "inline"],
])("%s is sent as %s, and cannot run", async (name, type, disposition) => {
  const { headers } = await viewer.get("raw", { path: `${p.idOf("rich")}/artifacts/${name}` });
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": type,
    "content-disposition": `${disposition}; filename="${name}"`,
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringContaining("sandbox"),
  });
});

test("of a huge file only the two ends are read", async () => {
  const id = `${p.idOf("failed")}/huge.txt`;
  p.write({ [id]: "start".padEnd(9000) });
  truncateSync(p.path(id), 2 ** 32);
  const { size, text } = await viewer.settled("file", { id });
  expect([size, text.slice(0, 5), text.length < 600_000]).toEqual([2 ** 32, "start", true]);
  rmSync(p.path(id));
});

test("a critique that cannot be read says why", async () => {
  const id = p.idOf("half");
  p.write({ [`${id}/analysis.json`]: '{"summary": "Fine.",}' });
  expect((await viewer.settled("trial", { id })).critique.error).toContain("analysis.json");
});

test("a question goes to the model with the trial's evidence, and only from the viewer's own page", async () => {
  for (const headers of [{}, { origin: "http://example.com" }])
    expect((await ask(p.idOf("rich"), "Why?", headers)).status).toBe(403);
  expect(provider.requests).toEqual([]);
  expect(JSON.parse((await ask(p.idOf("rich"), "Why?")).body)).toMatchObject({ text: "Because." });
  const sent = JSON.stringify(provider.requests[0].body);
  for (const part of ["Why?", "A picture will tell.", "Finished in the", "task/task.toml", "test-stdout.txt"])
    expect(sent).toContain(part);
  expect(sent).not.toContain(SECRET);
  const refused = await ask("tasks/rich", "Refuse.");
  expect(refused.body).toContain("Bad key");
  expect(refused.body).not.toContain(KEY);
});

test("the index is kept in the Harbor home, and follows trials that change, come and go", async () => {
  const stamps = () => p.filesIn("jobs/changing").map((file) => [file, statSync(file).mtimeMs]);
  const rewards = (from) =>
    expect.poll(
      async () =>
        (await from.settled("trials", { id: "jobs/changing", task: "solved" })).items
          .map(({ reward }) => reward)
          .sort(),
      { timeout: 60_000 },
    );
  const before = stamps();
  await rewards(viewer).toEqual([1, 1]);
  expect(stamps()).toEqual(before);

  const [first, second] = p.trials("jobs/changing").filter(({ task_name }) => task_name === "solved");
  const withReward = (reward) => ({
    ...JSON.parse(first.read("result.json")),
    verifier_result: { rewards: { reward } },
  });
  p.write({
    [`jobs/changing/${first.trial_name}/result.json`]: withReward(0.25),
    "jobs/changing/new/result.json": withReward(0.5),
  });
  rmSync(second.dir, { recursive: true });
  await rewards(viewer).toEqual([0.25, 0.5]);

  // A second viewer shows what is in the index, so it did not read those results again.
  const cache = "home/.harbor/cache/view";
  for (const name of readdirSync(p.path(cache)))
    p.write({
      [`${cache}/${name}`]: readFileSync(p.path(cache, name), "utf8").replace('"reward":0.25', '"reward":0.125'),
    });
  await using again = await startViewer(p, ["jobs"]);
  await rewards(again).toEqual([0.125, 0.5]);
});

test("a job whose result is out of date is scored afresh by Harbor", async () => {
  for (const { dir } of p.trials("jobs/killed").filter(({ task_name }) => task_name === "failed"))
    rmSync(dir, { recursive: true });
  const { result } = await (await p.library()).readJob("jobs/killed");
  expect(result.scores[0].value).not.toBe(p.json("jobs/killed/result.json").scores[0].value);
  const { summary } = await viewer.settled("job", { id: "jobs/killed" });
  expect(summary.scores.map(({ value, ci95 }) => [value, ci95])).toEqual(
    result.scores.map(({ value, ci95 }) => [value, ci95]),
  );
});

test("a result that is a link is named and not read, and the other trials are still shown", async () => {
  const [{ dir }] = p.trials("jobs/broken");
  renameSync(`${dir}/result.json`, p.path("private/result.json"));
  symlinkSync(p.path("private/result.json"), `${dir}/result.json`);
  rmSync(p.path("jobs/broken/result.json"));
  const job = await viewer.settled("job", { id: "jobs/broken" });
  expect([job.state, job.summary]).toEqual(["unreadable", undefined]);
  expect(job.problem).toContain(`${dir}/result.json must be a plain file`);
  const { items } = await viewer.settled("trials", { id: "jobs/broken" });
  expect([items.length, items.filter(({ outcome }) => outcome === "unreadable").length]).toEqual([14, 1]);
});

test.each([
  [["nowhere"], 1, "nowhere is not a folder"],
  [["--host", "0.0.0.0"], 2, "127.0.0.1"],
  [["--port", "9-8"], 2, "a range such as"],
  [["-m", "anthropic/some-model"], 1, "ANTHROPIC_API_KEY"],
])("harbor view %j is refused", async (args, exitCode, message) => {
  expect(await p.harbor(["view", ...args])).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
});

test("a port that is taken is named", async () => {
  const { port } = new URL(viewer.url);
  expect((await p.harbor(["view", "-p", port])).stderr).toContain(`Cannot listen on port ${port}`);
});
