import apptainer from "@harbor/env-apptainer";
import native from "@harbor/env-native";
import { serveEnvironments } from "@harbor/plugin-sdk/remote";

await serveEnvironments({ ...apptainer.environments, ...native.environments });
