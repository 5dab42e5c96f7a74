import type { Enclosure, Namespace } from "../guard.ts";
import type { Model, Service } from "./schema.ts";

/** What a container cannot have when it joins another's network namespace. */
const NAMESPACE_FIELDS = "networks hostname domainname mac_address dns dns_search dns_opt extra_hosts expose links";

/**
 * Puts a project whose networks are closed under its policy. With an `enclosure`, each service that would have had a way
 * out joins a guard, which takes the service's place and names on those networks.
 */
export async function applyPolicy({ services, networks }: Model, enclosure: Enclosure | undefined): Promise<void> {
  const links = Object.values(services).flatMap(({ links = [] }) => links.map((link) => link.split(":")));
  const guardOf = new Map<string, string>();

  function namespaceOf(name: string, service: Service): Namespace {
    const linked = links.filter(([target]) => target === name).map(([, alias = name]) => alias);
    const joined = Object.entries(service.networks ?? {}).map(([key, own]) => [
      networks[key]?.name,
      {
        Aliases: [name, ...linked, ...(own?.aliases ?? [])],
        IPAMConfig: { IPv4Address: own?.ipv4_address, IPv6Address: own?.ipv6_address },
      },
    ]);
    const {
      hostname,
      domainname,
      dns_search: DnsSearch,
      dns_opt: DnsOptions,
      extra_hosts = [],
      sysctls = {},
    } = service;
    const Sysctls = Object.fromEntries(Object.entries(sysctls).filter(([key]) => key.startsWith("net.")));
    for (const key of Object.keys(Sysctls)) delete sysctls[key];
    const ExtraHosts = extra_hosts.map((entry) => entry.replace("=", ":"));
    const settings = { DnsSearch, DnsOptions, ExtraHosts, Sysctls };
    return { hostname, domainname, networks: Object.fromEntries(joined), settings };
  }

  for (const [name, service] of Object.entries(services)) {
    // Raw frames could reach the engine's machine.
    service.cap_drop = [...new Set([...(service.cap_drop ?? []), "NET_RAW"])];
    if (service.network_mode) continue;
    const hasWayOut = Object.keys(service.networks ?? {}).some((key) => !networks[key]?.internal);
    if (enclosure && hasWayOut) guardOf.set(name, await enclosure.guard(namespaceOf(name, service)));
    // Otherwise the engine's resolver would pass on whatever is not the name of a service.
    else service.dns = ["127.0.0.1"];
  }
  for (const [name, service] of Object.entries(services)) {
    const mode = guardOf.get(service.network_mode?.replace(/^service:/, "") ?? name);
    if (!mode || service.network_mode === "none") continue;
    for (const field of NAMESPACE_FIELDS.split(" ")) delete service[field];
    service.network_mode = mode;
  }
}
