import { expect, test } from "vitest";
import { withSecondLook } from "../src/kits/shell-sandbox/index.ts";

const [ending, server] = [
  { id: "7", command: "[sh]" },
  { id: "8", command: "httpd -f" },
];

test("a shell that is just then ending is not taken for the agent's process", async () => {
  const lists = [[ending, server], [server]];
  expect(await withSecondLook(async () => lists.shift())).toEqual([server]);
});

test("a process that has blanked its command line is still listed", async () => {
  expect(await withSecondLook(async () => [ending])).toEqual([ending]);
});
