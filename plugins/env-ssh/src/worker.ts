import docker from "@harbor/env-docker";
import native from "@harbor/env-native";
import { serveEnvironments } from "@harbor/plugin-sdk/remote";

await serveEnvironments({ ...docker.environments, ...native.environments });
