import { isIP } from "node:net";
import type { SandboxSpec } from "../../contract/environment.ts";
import type { EntryKind, Vendor } from "./vendor.ts";

function kindOfEntry(entry: string): EntryKind {
  const [address = "", bits] = entry.split("/");
  const family = isIP(address);
  if (!family) return entry.startsWith("*.") ? "wildcards" : "hostnames";
  return `${family === 4 ? "IPv4" : "IPv6"} ${bits ? "ranges" : "addresses"}`;
}

/** An allowlist as most vendors take it: names, and CIDR ranges. */
export function splitEntries(entries: readonly string[]) {
  const isName = (entry: string) => !kindOfEntry(entry).startsWith("IP");
  const asRange = (entry: string) => (isIP(entry) ? `${entry}/${isIP(entry) === 4 ? 32 : 128}` : entry);
  return { names: entries.filter(isName), ranges: entries.filter((entry) => !isName(entry)).map(asRange) };
}

/** Why the vendor's own firewall cannot give exactly the policy of every phase. */
export function networkRefusals({ title, network }: Vendor, spec: SandboxSpec): string[] {
  const policies = [spec.network, ...(spec.network.later ?? [])];
  const reasons = policies.flatMap((policy) => {
    if (!network.modes.includes(policy.mode)) return [`${title} cannot enforce the network mode ${policy.mode}.`];
    const entries = policy.mode === "allowlist" ? policy.allowedHosts : [];
    const unfit = entries.find((entry) => !network.entries.includes(kindOfEntry(entry)));
    if (unfit) return [`Its allowlist has ${unfit}, and ${title} cannot allow ${kindOfEntry(unfit)}.`];
    return network.refusal?.(policy) ?? [];
  });
  const distinct = new Set(policies.map(({ mode, allowedHosts }) => [mode, ...[...allowedHosts].sort()].join()));
  if (distinct.size > 1 && !network.changes)
    reasons.push(`Its network policy differs between phases, and ${title} cannot change that of a running sandbox.`);
  return [...new Set(reasons)].map((reason) => `${reason} Use -e docker.`);
}
