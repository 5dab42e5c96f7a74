// forward.mjs FROM TO: joins a loopback port or a socket file to another, and so crosses network namespaces.
// It prints the port that it listens on, and ends with its stdin.
import { connect, createServer } from "node:net";

const [from, to] = process.argv
  .slice(2)
  .map((end) => (/^\d+$/.test(end) ? { host: "127.0.0.1", port: Number(end) } : { path: end }));

const server = createServer({ noDelay: true }, (near) => {
  const far = connect({ ...to, noDelay: true });
  near.pipe(far).pipe(near);
  for (const socket of [near, far]) socket.on("error", () => [near.destroy(), far.destroy()]);
});
server.listen(from, () => console.log(server.address().port));
process.stdin.resume().on("end", () => process.exit());
