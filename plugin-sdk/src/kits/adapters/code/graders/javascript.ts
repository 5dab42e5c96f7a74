// Each side is a Node process. Messages are structured clones behind their length, so no method or prototype crosses.
const CHANNEL = `
const fs = require("node:fs"), v8 = require("node:v8");
function exactly(size) {
  if (size > 2 ** 28) process.exit(1);
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size; ) at += fs.readSync(3, bytes, at, size - at) || process.exit(1);
  return bytes;
}
const receive = () => v8.deserialize(exactly(exactly(4).readUInt32BE()));
function send(message) {
  const body = v8.serialize(message), size = Buffer.alloc(4);
  size.writeUInt32BE(body.length);
  fs.writeFileSync(4, Buffer.concat([size, body]));
}
`;

const SOLUTION = `${CHANNEL}
const [path, ...names] = process.argv.slice(1), own = { exports: {} };
const source = fs.readFileSync(path, "utf8").replace(/^#!.*/, "") + "\\n;return {" + names + "}";
const functions = new Function("require", "module", "exports", source)(require, own, own.exports);
for (;;) {
  const [name, values] = receive();
  let reply;
  try { reply = { value: functions[name](...values) }; } catch (error) { reply = { thrown: String(error) }; }
  send(reply);
}
`;

const TESTS = `${CHANNEL}
const { uses, tests } = JSON.parse(fs.readFileSync("checks.json", "utf8"));
// Node's own only prints.
console.assert = (holds) => { if (!holds) { console.trace("Assertion failed"); process.exit(1); } };
const remote = (name) => (...values) => {
  send([name, values]);
  const { value, thrown } = receive();
  if (thrown !== undefined) throw new Error(thrown);
  return value;
};
new Function("require", ...uses, tests)(require, ...uses.map(remote));
`;

/** Runs JavaScript tests in a trusted process, against a solution in a confined one. */
export const JAVASCRIPT_GRADER = `
seconds, checks = int(sys.argv[1]), read_checks()
accept_submission(checks)
allow(seconds)
requests, replies = os.pipe(), os.pipe()
solution = program("node", "-e", ${JSON.stringify(`{${SOLUTION}}`)}, checks["submitted"][0], *checks["uses"])
start(solution, seconds, [None, OUTPUT, OUTPUT, requests[0], replies[1]])
tests = program("node", "-e", ${JSON.stringify(`{${TESTS}}`)})
pid = start(tests, seconds, [None, OUTPUT, OUTPUT, replies[0], requests[1]], confined=False)
for fd in requests + replies:
    os.close(fd)
finish(succeeds(pid), "the tests")
`;
