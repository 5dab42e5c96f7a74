import type { MountSettings } from "dockerode";
import type { Engine } from "../engine.ts";
import { type ComposeSpec, PROJECT_MARK } from "./model.ts";
import type { Model, Service } from "./schema.ts";
import { loggedPath } from "./variables.ts";

export interface Trial {
  project: string;
  labels: Record<string, string>;
  spec: ComposeSpec;
  /** Each service's image id. */
  images: Record<string, string>;
  packs: MountSettings[];
}

/** The model that one trial starts: with its own name and labels, the prepared images, and what the run adds to `main`. */
export function trialModel(engine: Engine, resolved: Model, { project, labels, spec, images, packs }: Trial): Model {
  const model: Model = JSON.parse(JSON.stringify(resolved).replaceAll(PROJECT_MARK, project));
  for (const [name, service] of Object.entries(model.services)) {
    Object.assign(service, { image: images[name], build: undefined, platform: undefined, pull_policy: "never" });
    service.labels = { ...service.labels, ...labels };
    for (const limits of [service, service.deploy?.resources?.limits])
      if (limits?.cpus) limits.cpus = Math.min(limits.cpus, engine.info.NCPU);
  }
  const main = model.services.main as Service;
  main.environment = { ...main.environment, ...spec.env };
  const limits = main.deploy?.resources?.limits;
  if (limits?.memory) main.memswap_limit ??= limits.memory;
  shareLogs(model, project);
  for (const volume of Object.values(model.volumes))
    if (!volume.external) volume.labels = { ...volume.labels, ...labels };

  const packMounts = packs.map(({ Source: source, Target: target }) => {
    return { type: "volume", source, target, read_only: true, volume: { nocopy: true } };
  });
  for (const mount of [...(spec.mounts ?? []), ...packMounts]) {
    const others = (main.volumes ?? []).filter(({ target }) => target !== mount.target);
    main.volumes = [...others, { ...mount, read_only: Boolean(mount.read_only) }];
    if (mount.type === "volume") model.volumes[mount.source] ??= { name: mount.source, external: true };
  }
  return model;
}

/** Logs are copied out of `main`, so a log mount is needed only to see a folder in a second place. It is then a volume. */
function shareLogs(model: Model, project: string) {
  const main = model.services.main as Service;
  const shared = new Map<string, string>();
  for (const service of Object.values(model.services))
    service.volumes = service.volumes?.flatMap((mount) => {
      const path = mount.type === "bind" ? loggedPath(mount.source ?? "") : undefined;
      if (!path) return [mount];
      if (service === main && mount.target === path) return [];
      const source = `harbor${path.replaceAll("/", "-")}`;
      shared.set(path, source);
      return [{ type: "volume", source, target: mount.target, read_only: mount.read_only }];
    });
  for (const [target, source] of shared) {
    model.volumes[source] = { name: `${project}_${source}` };
    main.volumes = [...(main.volumes ?? []), { type: "volume", source, target }];
  }
}
