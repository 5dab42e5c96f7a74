import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasNamespaces, imageDir, root, toolsDir } from "../../../test/support/needs.ts";

export const program = join(toolsDir ?? "/usr/bin", "apptainer");
export const canRun = hasNamespaces && Boolean(imageDir) && existsSync(program);
export const PLUGIN = `${root}dist/catalogue/env-apptainer`;
export const busybox = `${imageDir}/busybox.tar`;
