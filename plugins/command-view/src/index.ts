import { definePlugin } from "@harbor/plugin-sdk";
import { view } from "./command.ts";

export default definePlugin({ commands: { view } });
