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
])("a script from Windows is mended when it is run as in: %s", (line) => {
  expect(scriptsToMend(`#!/bin/sh\n${line}\n`, BESIDE)).toEqual(["/tests/lib/helper.sh"]);
});

test.for(["cmp /tests/sample.sh /app/sample.sh", "# . /tests/sample.sh", "/app/convert </tests/sample.sh"])(
  "one that is data is left as it is: %s",
  (line) => expect(scriptsToMend(`#!/bin/sh\n${line}\n`, BESIDE)).toEqual([]),
);
