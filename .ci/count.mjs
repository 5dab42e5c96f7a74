// Prints the closing count. A skipped test fails the run, unless it needs data that is not in the repository.
import { readFileSync } from "node:fs";

const [reportPath, status] = process.argv.slice(2);
const files = JSON.parse(readFileSync(reportPath, "utf8") || "{}").testResults ?? [];
const tests = files.flatMap((file) => file.assertionResults.map((test) => ({ ...test, file: file.name })));

// The conformance kit skips its check of a capability that an environment never has.
const maySkip = ({ fullName, meta }) => /\(shared (corpus|data)\)/.test(fullName) || meta?.declined;
const wronglySkipped = tests.filter((test) => !["passed", "failed"].includes(test.status) && !maySkip(test));
for (const test of wronglySkipped) console.log(`Skipped, which CI does not allow: ${test.fullName}`);

// A test gets one more try, since it shares two cores with real engines and servers. One that needed it is to be mended.
for (const test of tests.filter(({ status, failureMessages }) => status === "passed" && failureMessages?.length > 0))
  console.log(`Passed only at its second try: ${test.fullName}\n  ${test.failureMessages[0].split("\n")[0]}`);

const passed = tests.filter((test) => test.status === "passed").length;
const failures = tests.filter((test) => test.status === "failed").length + wronglySkipped.length;
// The linter, the type checker or a file that could not load may have failed, with no test to show for it.
const failed = Math.max(failures, status !== "0" || passed === 0 ? 1 : 0);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
