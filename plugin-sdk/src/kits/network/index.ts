export { type Gate, type GateRequest, NAME_SERVER, needsGate, type Outside, openGate } from "./gate.ts";
export { rangesOverlap, rulesOf } from "./policy.ts";
export { doorwayAddon, doorwayArguments, gatePacks, hostAddon, packDoorway } from "./program.ts";
