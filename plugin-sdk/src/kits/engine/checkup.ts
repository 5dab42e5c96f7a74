import { existsSync } from "node:fs";
import { diskFinding, type Finding } from "../../index.ts";
import { findCompose } from "./compose/program.ts";
import type { Engine } from "./engine.ts";

export async function checkup({ docker, endpoint, apiVersion, compose, storageDir }: Engine): Promise<Finding[]> {
  const { ServerVersion } = await docker.info();
  const findings: Finding[] = [
    { subject: "engine", status: "ok", detail: `${ServerVersion} (API ${apiVersion}) at ${endpoint.name}.` },
  ];
  if (storageDir && existsSync(storageDir))
    findings.push(
      diskFinding("engine's disk", storageDir, { writes: false, remedy: "Remove images that you do not need." }),
    );
  if (!(await findCompose(compose.hostEnv)))
    findings.push({
      subject: "compose",
      status: "warning",
      detail: "Tasks with a Compose file will be refused.",
      remedy: "Install Docker Compose 2 or later.",
    });
  return findings;
}
