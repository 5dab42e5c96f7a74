// A sandbox may have written a trajectory, and one trial's must not end the export of a whole job.
import { checkTrajectory } from "@harbor/plugin-sdk";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, mutations } from "../../../test/support/mutations.ts";
import { asShareGpt, conversationsOf } from "../src/conversations.ts";
import { otelTrace } from "../src/otel.ts";

const call = { tool_call_id: "c", function_name: "shell", arguments: { command: "ls" } };
const steps = [
  { source: "user", message: [{ type: "text", text: "Go." }], timestamp: "2026-01-01T00:00:00Z" },
  {
    ...{ source: "agent", message: "", tool_calls: [call], metrics: { prompt_tokens: 1 } },
    observation: { results: [{ source_call_id: "c", content: "a" }] },
  },
  { source: "system", message: "", extra: { context_management: { boundary: "replace" } } },
  { source: "agent", message: "Done.", extra: { incomplete: false } },
].map((step, index) => ({ step_id: index + 1, ...step }));
const DOCUMENT = { agent: { name: "a", version: "1", tool_definitions: [{ name: "shell" }] }, steps };

function exported(document) {
  const { trajectory } = checkTrajectory(document);
  if (!trajectory) return undefined;
  const all = [{ step: null, file: "trajectory.json", role: "main", parent: null, trajectory }];
  const conversations = conversationsOf(all, true).map(({ messages }) => asShareGpt(messages));
  return JSON.stringify([conversations, otelTrace({ id: "t" }, all, 1)]);
}

test("a trajectory that passes the check can be exported in every format", () => {
  expect(exported(DOCUMENT)).toContain("Done.");
  fc.assert(
    fc.property(mutations, (edits) => void expect(exported(mutated(DOCUMENT, edits)) ?? "").not.toContain("NaN000")),
    { seed: 1 },
  );
});

test("neither deep arguments nor a boundary that is no text can crash it", () => {
  const withStep = (step) => ({ ...DOCUMENT, steps: [{ ...steps[1], step_id: 1, ...step }] });
  const deep = JSON.parse(`${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`);
  expect(exported(withStep({ tool_calls: [{ ...call, arguments: deep }] }))).toBeUndefined();
  expect(exported(withStep({ extra: { context_management: { boundary: { toString: 1 } } } }))).toContain("shell");
});
