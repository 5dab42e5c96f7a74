/** An address range as its first and last address, of 4 or 16 bytes. */
export type Range = readonly [first: Buffer, last: Buffer];

export interface Capture {
  tcpPort: number;
  dnsPort: number;
  /** What the sandbox reaches directly: itself and its sidecars. */
  nearby: readonly Range[];
  /** An engine's resolver on the loopback, and the port that takes the lookups which 127.0.0.1 sends to it. */
  resolver: { address: Buffer; port: number } | undefined;
  /** 127.0.0.1, and ::1 if the sandbox has it. */
  loopbacks: readonly Buffer[];
}

/**
 * The netlink messages that send a namespace's outward TCP and DNS to two ports of its loopback, and drop the rest. The
 * numbers are those of Linux's `netfilter/nf_tables.h` and `rtnetlink.h`, in little-endian order where it is the host's.
 * The doorway runs this from its source text, so it may use nothing from around it.
 */
export function captureMessages({ tcpPort, dnsPort, nearby, resolver, loopbacks }: Capture) {
  const [REQUEST, ACK, CREATE, APPEND, NESTED] = [1, 4, 0x400, 0x800, 0x8000];
  const [TCP, UDP, ICMPV6] = [6, 17, 58];
  const little = (value: number, bytes: number) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes);
  const big = (value: number, bytes: number) => little(value, bytes).reverse();
  const familyOf = (address: Buffer) => (address.length === 4 ? 2 : 10);

  type Attributes = { [type: number]: number | string | Buffer | Attributes | Attributes[] };
  function encode(attributes: Attributes): Buffer {
    const encoded = Object.entries(attributes).map(([type, value]) => {
      const isNested = typeof value === "object" && !Buffer.isBuffer(value);
      const body = isNested
        ? Buffer.concat([value].flat().map(encode))
        : Buffer.from(typeof value === "number" ? big(value, 4) : typeof value === "string" ? `${value}\0` : value);
      const header = [little(4 + body.length, 2), little(Number(type) | (isNested ? NESTED : 0), 2)];
      return Buffer.concat([...header, body, Buffer.alloc(-body.length & 3)]);
    });
    return Buffer.concat(encoded);
  }
  function message(type: number, flags: number, header: number[], attributes: Attributes = {}) {
    const body = Buffer.concat([Buffer.from(header), encode(attributes)]);
    return Buffer.concat([
      little(16 + body.length, 4),
      little(type, 2),
      little(REQUEST | flags, 2),
      Buffer.alloc(8),
      body,
    ]);
  }

  // Every expression works on register 1.
  const expression = (name: string, data: Attributes): Attributes => ({ 1: { 1: name, 2: data } });
  const between = (first: Buffer, last = first) =>
    [[5, first] as const, [3, last] as const].map(([operator, value]) =>
      expression("cmp", { 1: 1, 2: operator, 3: { 1: value } }),
    );
  const meta = (key: number, value: number) => [expression("meta", { 1: 1, 2: key }), ...between(big(value, 1))];
  const field = (layer: number, offset: number, first: Buffer, last = first) => [
    expression("payload", { 1: 1, 2: layer, 3: offset, 4: first.length }),
    ...between(first, last),
  ];
  const protocol = (number: number) => meta(16, number);
  const to = ([first, last]: Range) => [
    ...meta(15, familyOf(first)),
    ...field(1, first.length === 4 ? 16 : 24, first, last),
  ];
  const [drop, accept] = [0, 1].map((code) => expression("immediate", { 1: 0, 2: { 2: { 1: code } } })) as [
    Attributes,
    Attributes,
  ];
  const redirect = (port: number) => [
    expression("immediate", { 1: 1, 2: { 1: big(port, 2) } }),
    expression("redir", { 1: 1 }),
  ];

  const nftables = (type: number, flags: number, attributes: Attributes) =>
    message((10 << 8) | type, CREATE | flags, [1, 0, 0, 0], { 1: "harbor", ...attributes });
  const outputChain = (type: string, priority: number, rules: Attributes[][]) => [
    nftables(3, 0, { 3: type, 4: { 1: 3, 2: priority }, 7: type }),
    ...rules.map((rule) => nftables(6, APPEND, { 2: type, 4: rule })),
  ];

  const lookup = [...protocol(UDP), ...field(2, 2, big(53, 2))];
  const fromLocalhost = field(1, 12, Buffer.from([127, 0, 0, 1]));
  const direct = nearby.map((range) => [...to(range), accept]);
  const neighbourDiscovery = [...protocol(ICMPV6), ...field(2, 0, big(135, 1), big(136, 1)), accept];
  const rules = [
    message(16, 0, [0, 0, 0, 10]),
    nftables(0, 0, {}),
    // Ahead of the engine's own rules, which are at -100.
    ...outputChain("nat", -110, [
      ...(resolver
        ? [[...to([resolver.address, resolver.address]), ...fromLocalhost, ...lookup, ...redirect(resolver.port)]]
        : []),
      ...direct,
      [...protocol(TCP), ...redirect(tcpPort)],
      [...lookup, ...redirect(dnsPort)],
    ]),
    ...outputChain("filter", 0, [neighbourDiscovery, ...direct]),
    nftables(6, APPEND | ACK, { 2: "filter", 4: [drop] }),
    message(17, 0, [0, 0, 0, 10]),
  ];

  // Without a route, a connection would fail before any rule saw it. These lead to the loopback, behind all others.
  const routes = loopbacks.map((source) =>
    message(24, CREATE | ACK, [familyOf(source), 0, 0, 0, 254, 4, 254, 2, 0, 0, 0, 0], {
      4: little(1, 4),
      6: little(4000, 4),
      7: source,
    }),
  );
  return { rules: Buffer.concat(rules), routes };
}
