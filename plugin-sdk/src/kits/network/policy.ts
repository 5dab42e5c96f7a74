import { BlockList, isIP, isIPv4 } from "node:net";
import type { NetworkPolicy } from "../../contract/sandbox.ts";

/** Whether an address is in any of some addresses and CIDR ranges. */
function within(ranges: readonly string[]) {
  // A list for each family, since in one list `::/0` would cover IPv4 too.
  const lists = { ipv4: new BlockList(), ipv6: new BlockList() };
  const familyOf = (address: string) => (isIPv4(address) ? "ipv4" : "ipv6");
  for (const range of ranges) {
    const [address = "", bits = isIPv4(address) ? 32 : 128] = range.split("/");
    lists[familyOf(address)].addSubnet(address, Number(bits), familyOf(address));
  }
  return (address: string) => lists[familyOf(address)].check(address, familyOf(address));
}

/** To dial these is to dial the host itself, or no single host. The IPv6 forms of IPv4 addresses could name any of them. */
const isNeverDialled = within(["0.0.0.0/8", "127.0.0.0/8", "224.0.0.0/4", "::/96", "::ffff:0:0/96", "ff00::/8"]);
/** Where clouds serve the host's credentials. */
const isLinkLocal = within(["169.254.0.0/16", "fe80::/10"]);

const addressOf = (entry: string) => entry.replace(/\/.*/, "");

export const rangesOverlap = (a: string, b: string) => within([a])(addressOf(b)) || within([b])(addressOf(a));

/** What a policy says of names and addresses. */
export function rulesOf({ mode, allowedHosts }: NetworkPolicy) {
  const entries = mode === "allowlist" ? allowedHosts : [];
  const ranges = entries.filter((entry) => isIP(addressOf(entry)));
  const names = entries.filter((entry) => !isIP(addressOf(entry)));
  const isListed = within(ranges);
  const isListedLinkLocal = within(ranges.filter((range) => isLinkLocal(addressOf(range))));

  const allowsName = (name: string) =>
    mode === "public" ||
    names.some((entry) => (entry.startsWith("*.") ? name.endsWith(entry.slice(1)) : name === entry));

  /** `knownAs`: the names that have resolved to it. */
  function allowsAddress(address: string, knownAs: readonly string[] = []) {
    if (!isIP(address) || isNeverDialled(address)) return false;
    if (isLinkLocal(address)) return isListedLinkLocal(address);
    return mode === "public" || isListed(address) || knownAs.some(allowsName);
  }

  return { allowsName, allowsAddress };
}
