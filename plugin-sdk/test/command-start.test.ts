import { expect, test } from "vitest";
import { notAsCommand, SLASH_COMMAND } from "../src/kits/cli-agent/command-start.ts";

test.for([
  ["/init fails.", "/init fails.", "Task:\n/init fails."],
  ["\n/init", "\n/init\nBe brief.", "Task:\n\n/init\nBe brief."],
  ["/app/main.py fails.", "/app/main.py fails.", "/app/main.py fails."],
  ["Mend it.", "/goal Mend it.", "/goal Mend it."],
])("the instruction %j in the prompt %j is sent as %j", ([instruction, prompt, sent]) => {
  expect(notAsCommand(prompt, instruction, SLASH_COMMAND)).toBe(sent);
});
