import docker from "@harbor/env-docker";
import { serveEnvironments } from "@harbor/plugin-sdk/remote";

await serveEnvironments({ ...docker.environments });
