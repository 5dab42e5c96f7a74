import { expect, test } from "vitest";
import { scriptsToMend } from "../src/index.ts";

const BESIDE = new Map([
  ["/tests/lib/helper.sh", "true\r\n"],
  ["/tests/unix.sh", "sh ./unix.sh\n. lib/helper.sh\n"],
  ["/tests/sample.sh", "true\r\n"],
]);

test.for([
  ". /tests/lib/helper.sh",
  'source "$(dirname "$0")/lib/helper.sh"',
  '"$(dirname "$0")/lib/helper.sh" /tests/sample.sh',
  "cd /tests && if ! /bin/bash -e 'lib/helper.sh' sample.sh; then exit; fi",
  "  ${DIR}/helper.sh >log",
  "bash /tests/unix.sh",
  "timeout -k 5 60s bash -euo pipefail /tests/lib/helper.sh",
  'timeout "$LIMIT" env A=1 ../tests/lib/helper.sh',
  "A=1 bash /tests//lib/helper.sh",
  "out=$(bash /tests/lib/helper.sh)",
  'echo "`sh lib/helper.sh`"',
  "(cd lib; bash ./helper.sh)",
  'check() { . "$(cd "$(dirname "$0")" && pwd)/lib/helper.sh"; }',
  "bash \\\n  /tests/lib/helper.sh",
  "bash -ec 'cd /tests; . lib/helper.sh'",
  "bash -o errexit -O extglob /tests/lib/helper.sh",
  "bash -s </tests/lib/helper.sh",
  "cp /tests/lib/helper.sh /tests/sample.sh /app/; bash /app/helper.sh",
  "cp /tests/lib/helper.sh /app/check.sh && /app/check.sh",
  "cp -r /tests /tmp/t; bash /tmp/t/lib/helper.sh",
  "cp -r /tests/lib /app; bash /app/lib/helper.sh",
  'cp "$HERE"/lib/*.sh /app; . /app/helper.sh',
  "mv /tests/lib/. /app; sh /app/helper.sh",
])("a script from Windows is mended when it is run as in: %s", (line) => {
  expect(scriptsToMend(`#!/bin/sh\n${line}\n`, BESIDE)).toEqual(["/tests/lib/helper.sh"]);
});

test.for([
  "cmp /tests/sample.sh /app/sample.sh",
  "# . /tests/sample.sh",
  "/app/convert </tests/sample.sh",
  "INPUT=/tests/sample.sh",
  "/app/convert \\\n  /tests/sample.sh",
  "inputs=(\n  /tests/sample.sh\n)",
  "bash /app/sample.sh",
  "bash /app/convert /tests/sample.sh",
  'bash "$CONVERT" /tests/sample.sh',
  "cat <<END\n/tests/sample.sh\nEND",
  "case $name in\n  sample.sh) true;;\nesac",
  "bash out/sample.sh",
  "bash /app/convert </tests/sample.sh",
  "cp /tests/sample.sh /app/in/; bash /app/sample.sh",
  "cp /tests/sample.sh /app/; bash /app/convert.sh",
  "timeout 5 /app/convert /tests/sample.sh",
])("one that is data is left as it is: %s", (line) =>
  expect(scriptsToMend(`#!/bin/sh\n${line}\n`, BESIDE)).toEqual([]),
);
