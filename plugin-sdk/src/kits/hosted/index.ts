// What hosted sandboxes share. A provider describes its vendor (see vendor.ts) and passes that to `hostedEnvironment`.
export { contextArchive } from "./context-archive.ts";
export { type HostedImage, hostedEnvironment } from "./environment.ts";
export { LABELS } from "./fleet.ts";
export { instructions } from "./image-settings.ts";
export { splitEntries } from "./network.ts";
export { faultOfStatus, persist, pollUntil, requiredVariable } from "./requests.ts";
export { type Recover, Session } from "./session.ts";
export { readyMadeImages, userLabels, withoutEffect } from "./shortcuts.ts";
export * from "./vendor.ts";
