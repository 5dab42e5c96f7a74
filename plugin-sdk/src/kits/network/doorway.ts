import type { AddressInfo, Socket } from "node:net";
import type { captureMessages, Range } from "./capture.ts";
import type { link } from "./link.ts";

type SystemCall = (...args: (number | string | Buffer | Int32Array)[]) => number;

/** The little that is used of Koffi, through which Node makes the system calls that it has no functions for. */
interface Koffi {
  load(library: null): { func(declaration: string): SystemCall };
  errno(): number;
}

/**
 * The program that runs in a sandbox's network namespace, outside its other namespaces. It hands every outward connection
 * and lookup to the gate, over stdin and stdout, and decides nothing. It runs from its source text, so it may use
 * nothing from around it.
 */
export async function doorway(load: NodeJS.Require, linkOf: typeof link, messagesFor: typeof captureMessages) {
  const net: typeof import("node:net") = load("node:net");
  const dgram: typeof import("node:dgram") = load("node:dgram");
  const os: typeof import("node:os") = load("node:os");
  const { once }: typeof import("node:events") = load("node:events");
  const MAX_CONNECTIONS = 512;
  const MAX_LOOKUPS = 64;
  // About as many as the resolver's own socket would queue. With the connections, that stays within 1,024 descriptors.
  const MAX_RESOLVER_LOOKUPS = 256;
  const [addonPath = "", resolver] = process.argv.slice(1);

  const addon = { exports: {} as Koffi };
  process.dlopen(addon, addonPath);
  const libc = addon.exports.load(null);
  const system = {
    socket: libc.func("int socket(int, int, int)"),
    send: libc.func("long send(int, void *, size_t, int)"),
    recv: libc.func("long recv(int, void *, size_t, int)"),
    getsockopt: libc.func("int getsockopt(int, int, int, void *, void *)"),
    inet_pton: libc.func("int inet_pton(int, const char *, void *)"),
  };

  /** The kernel has answered by the time that `send` returns. Errors come before the one acknowledgement asked for. */
  function tellKernel(protocol: number, messages: Buffer, what: string) {
    const [NETLINK, RAW, DONT_WAIT] = [16, 3, 0x40];
    const reply = Buffer.alloc(8192);
    const fd = system.socket(NETLINK, RAW, protocol);
    const answered =
      fd >= 0 &&
      system.send(fd, messages, messages.length, 0) > 0 &&
      system.recv(fd, reply, reply.length, DONT_WAIT) > 0;
    const errno = answered ? reply.readInt32LE(16) : -addon.exports.errno();
    if (errno !== 0) throw new Error(`The kernel refused ${what}: ${load("node:util").getSystemErrorName(errno)}.`);
  }

  function bytesOf(address: string) {
    const bytes = Buffer.alloc(net.isIPv4(address) ? 4 : 16);
    if (system.inet_pton(bytes.length === 4 ? 2 : 10, address, bytes) !== 1)
      throw new Error(`${address} is no address.`);
    return bytes;
  }

  function rangeOf({ address, netmask }: { address: string; netmask: string }): Range {
    const mask = bytesOf(netmask);
    const first = bytesOf(address).map((byte, index) => byte & mask.readUInt8(index));
    return [Buffer.from(first), Buffer.from(first.map((byte, index) => byte | ~mask.readUInt8(index)))];
  }

  /** Where a connection was going before it was redirected. */
  function destinationOf(socket: Socket, isV4: boolean) {
    const SO_ORIGINAL_DST = 80;
    const { fd } = (socket as unknown as { _handle: { fd: number } })._handle;
    const found = Buffer.alloc(28);
    if (system.getsockopt(fd, isV4 ? 0 : 41, SO_ORIGINAL_DST, found, new Int32Array([found.length])) !== 0)
      return undefined;
    const address = isV4 ? found.subarray(4, 8).join(".") : found.toString("hex", 8, 24).replace(/.{4}(?=.)/g, "$&:");
    return { address, port: found.readUInt16BE(2) };
  }

  const gate = linkOf(load("node:stream"), process.stdin, process.stdout);
  process.stdin.on("close", () => process.exit());

  async function listenForConnections(host: string, port: number) {
    const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
      const destination = destinationOf(socket, net.isIPv4(host));
      const stream = destination && gate.open(destination);
      if (stream) gate.join(stream, socket);
      else socket.destroy();
    });
    server.maxConnections = MAX_CONNECTIONS;
    await once(server.on("error", () => {}).listen({ host, port, backlog: 4096 }), "listening");
    return (server.address() as AddressInfo).port;
  }

  type Ask = (query: Buffer) => Promise<Buffer | undefined>;
  /** A lookup that fails, or is one too many, gets no answer, and its client asks again. */
  function limited(most: number, ask: Ask): Ask {
    let waiting = 0;
    return async (query) => {
      if (waiting >= most) return undefined;
      waiting++;
      const answer = await ask(query).catch(() => undefined);
      waiting--;
      return answer;
    };
  }

  const askGate = limited(MAX_LOOKUPS, async (query) => {
    const stream = gate.open({ query: query.toString("base64", 0, 512) });
    return (await stream?.end().toArray())?.[0];
  });

  const askResolver = limited(MAX_RESOLVER_LOOKUPS, async (query) => {
    const WAIT_MS = 10_000;
    // From another address than 127.0.0.1, so that it is not sent back here.
    const socket = dgram.createSocket("udp4").bind(0, "127.0.0.2");
    const timer = setTimeout(() => socket.emit("error", new Error("No answer.")), WAIT_MS);
    return new Promise<Buffer>((resolve, reject) => {
      // Any process in the sandbox can send to this port.
      socket.on("message", (answer, from) => from.address === resolver && from.port === 53 && resolve(answer));
      socket.on("error", reject).send(query, 53, resolver);
    }).finally(() => {
      clearTimeout(timer);
      socket.close();
    });
  });

  /** Only the engine knows the sidecars' names. Some releases pass no other name on from a closed network. */
  async function askResolverFirst(query: Buffer) {
    const [FAILED, REFUSED] = [2, 5];
    const answer = await askResolver(query);
    return [FAILED, REFUSED].includes((answer?.[3] ?? 0) & 15) ? askGate(query) : answer;
  }

  async function listenForLookups(host: string, port: number, ask: Ask) {
    const socket = dgram.createSocket(net.isIPv4(host) ? "udp4" : "udp6", async (query, from) => {
      const answer = from.port > 0 && (await ask(query));
      if (answer) socket.send(answer, from.port, from.address, () => {});
    });
    await once(socket.on("error", () => {}).bind(port, host), "listening");
    return socket.address().port;
  }

  const own = Object.values(os.networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const loopbacks = ["127.0.0.1", ...own.flatMap(({ address }) => (address === "::1" ? [address] : []))];
  let [tcpPort, dnsPort] = [0, 0];
  for (const host of loopbacks) {
    tcpPort = await listenForConnections(host, tcpPort);
    dnsPort = await listenForLookups(host, dnsPort, askGate);
  }
  const { rules, routes } = messagesFor({
    tcpPort,
    dnsPort,
    // A link-local range has the engine's host in it too.
    nearby: own.filter(({ address }) => !address.startsWith("fe80:")).map(rangeOf),
    resolver: resolver
      ? { address: bytesOf(resolver), port: await listenForLookups("127.0.0.1", 0, askResolverFirst) }
      : undefined,
    loopbacks: loopbacks.map(bytesOf),
  });
  tellKernel(12, rules, "the nftables rules");
  for (const route of routes) tellKernel(0, route, "a route");
  gate.open({ ready: true })?.destroy();
}
