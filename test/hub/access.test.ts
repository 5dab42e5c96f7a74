import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHub } from "../support/hub.ts";
import { project } from "../support/project.ts";

const hub = await startHub();
const [author, other] = [project(), project()];
beforeAll(async () => Promise.all([hub.logIn(author), hub.logIn(other, await hub.addUser("other"))]));
afterAll(async () => {
  for (const user of [author, other]) user[Symbol.dispose]();
  await hub[Symbol.asyncDispose]();
});

function publish(user, name, version, ...flags) {
  user.task(name, { toml: `[task]\nname = "acme/${name}"\nversion = "${version}"` });
  return user.harbor(["publish", `tasks/${name}`, ...flags]);
}

test("without a login, only a name whose versions were all published with --public can be read or found", async () => {
  const routes = [
    ...[
      "@acme%2fsort",
      "@acme/sort",
      "@acme/sort/1.0.0",
      "@acme/sort/-/sort-1.0.0.tgz",
      "@acme%2fsort/-/sort-1.0.0.tgz",
    ],
    ...[
      "-/package/@acme%2fsort/dist-tags",
      "-/verdaccio/data/sidebar/@acme/sort",
      "-/verdaccio/data/package/readme/@acme/sort",
    ],
  ];
  const searches = ["-/v1/search?text=sort", "-/verdaccio/data/packages"];
  const shown = async () => {
    const open = [];
    for (const route of [...routes, ...searches]) {
      const answer = await fetch(`${hub.url}/${route}`);
      const text = await answer.text();
      if (answer.ok && (routes.includes(route) || text.includes("@acme/sort"))) open.push(route);
    }
    return open;
  };
  expect((await publish(author, "sort", "1.0.0")).exitCode).toBe(0);
  expect(await shown()).toEqual([]);
  expect((await other.harbor(["download", "acme/sort"])).exitCode).toBe(0);
  await publish(author, "sort", "1.0.0", "--public");
  expect(await shown()).toEqual([...routes, ...searches]);
  await publish(author, "sort", "1.0.1");
  expect((await publish(author, "sort", "1.0.2", "--public")).stdout).toContain("published without --public");
  expect(await shown()).toEqual([]);
  await publish(author, "sort", "1.0.1", "--public");
  expect(await shown()).toEqual([...routes, ...searches]);
});

test("only a name's owners can add a version or a tag", async () => {
  await publish(author, "mine", "1.0.0");
  expect((await publish(other, "mine", "1.0.0", "--public")).stderr).toContain("status 403");
  expect((await publish(other, "mine", "1.0.1")).stderr).toContain("add you to its owners");
  writeFileSync(join(hub.storage, "../owners.json"), JSON.stringify({ "@acme/mine": ["author", "other"] }));
  expect((await publish(other, "mine", "1.0.1")).exitCode).toBe(0);
});

test("a login that was in use ends with its password", async () => {
  const whoAmI = async ({ name, password }) => {
    const headers = { authorization: `Basic ${btoa(`${name}:${password}`)}` };
    return (await (await fetch(`${hub.url}/-/whoami`, { headers })).json()).username;
  };
  const first = await hub.addUser("passing");
  expect([await whoAmI(first), await whoAmI({ ...first, password: "wrong" })]).toEqual(["passing", undefined]);
  const second = await hub.addUser("passing");
  expect([await whoAmI(first), await whoAmI(second)]).toEqual([undefined, "passing"]);
});
