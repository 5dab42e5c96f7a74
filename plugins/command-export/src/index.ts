import { definePlugin } from "@harbor/plugin-sdk";
import { exportResults } from "./results.ts";
import { exportTraces } from "./traces.ts";

export default definePlugin({ commands: { export: exportResults, "traces export": exportTraces } });
