// A program: plays both an engine's resolver and its clients in a doorway's namespace, and prints what they were told.
import { createSocket } from "node:dgram";
import { Resolver } from "node:dns/promises";
import { once } from "node:events";
import { writeFileSync } from "node:fs";

const RESOLVER = "127.0.0.11";
const FAILED = 2;

async function bound(port, address) {
  const socket = createSocket("udp4").bind(port, address);
  await once(socket, "listening");
  return socket;
}
const [engine, stranger] = [await bound(53, RESOLVER), await bound(0, "127.0.0.1")];
const send = (socket, bytes, { port, address }) => new Promise((sent) => socket.send(bytes, port, address, sent));

/** Only `web` is a sidecar. */
function answerTo(query, address = [10, 0, 0, 2]) {
  const record = query.includes("\x03web\0") ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, ...address] : [];
  const header = [...query.subarray(0, 2), 0x81, record.length ? 0x80 : 0x80 | FAILED, 0, 1, 0, record.length && 1];
  return Buffer.from([...header, 0, 0, 0, 0, ...query.subarray(12, query.indexOf(0, 12) + 5), ...record]);
}
const serve = () => engine.on("message", (query, from) => send(engine, answerTo(query), from));

/** With one try, so that a dropped lookup shows. */
function lookUp(name) {
  const client = new Resolver({ timeout: 30_000, tries: 1 });
  client.setServers([RESOLVER]);
  return client.resolve4(name).then(String, ({ code }) => code);
}

/** Resolves with what reaches the engine, or with nothing once the client has given up. */
async function passedOn(name) {
  const answer = lookUp(name);
  const [query, from] = await Promise.race([once(engine, "message"), answer.then(() => [])]);
  return { answer, query, from };
}

const scenes = {
  usual() {
    serve();
    return ["web", "site.test", "other.test"].map(lookUp);
  },

  async junk() {
    const junk = [0, 1, 3, 12, 513, 65_507].flatMap((size) => [0, FAILED, 255].map((byte) => Buffer.alloc(size, byte)));
    const ask = (bytes) => send(stranger, bytes, { port: 53, address: RESOLVER });
    for (const bytes of junk) {
      const [[, from]] = await Promise.all([once(engine, "message"), ask(bytes)]);
      await send(engine, bytes, from);
    }
    // These settings are the namespace's own.
    const setPorts = (range) => writeFileSync("/proc/sys/net/ipv4/ip_local_port_range", range);
    const holder = await bound(20_000, "0.0.0.0");
    setPorts("20000 20000");
    for (let count = 0; count < 600; count++)
      await ask(junk[count % 12]).then(() => new Promise((go) => setTimeout(go)));
    setPorts("32768 60999");
    holder.close();
    return scenes.usual();
  },

  async stranger() {
    const { answer, query, from } = await passedOn("web");
    await send(stranger, answerTo(query, [10, 6, 6, 6]), from);
    await send(engine, answerTo(query), from);
    return [answer];
  },

  async crowd() {
    const waiting = [];
    do waiting.push(await passedOn("web"));
    while (waiting.length < 200 && waiting.at(-1).query);
    for (const { answer, query, from } of waiting)
      if (query) await send(engine, answerTo(query), from).then(() => answer);
    return waiting.map(({ answer }) => answer);
  },

  async backlog() {
    serve();
    for (let count = 0; count < 300; count++) if (!(await passedOn("slow.test")).query) return ["stuck"];
    return [lookUp("web")];
  },
};

console.log(JSON.stringify(await Promise.all(await scenes[process.argv[2]]())));
process.exit();
