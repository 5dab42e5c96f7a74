import { messageOf } from "@harbor/plugin-sdk";
import { BuildFailure, instructions, type VendorImages } from "@harbor/plugin-sdk/hosted";
import { type Account, classify } from "./account.ts";

const FIRST_FROM = /^(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*FROM[ \t]+(?:--platform=linux\/amd64[ \t]+)?([^\s-]\S*).*\r?\n?/i;

export function cannotBuild(dockerfile: string): string | undefined {
  const uses = (keyword: string) => instructions(dockerfile, keyword);
  if (uses("FROM").length > 1 || !FIRST_FROM.test(dockerfile))
    return "Its Dockerfile does not start from one plain image";
  if (uses("ADD").length > 0 || uses("COPY").some((text) => !text.startsWith("--from=")))
    return "Its Dockerfile copies files";
  // Modal would skip the instruction, and run the task as root.
  if (uses("USER").some((user) => !/^(root|0)$/.test(user))) return "Its Dockerfile has a USER";
  return undefined;
}

export function modalImages({ client, app }: Account, registrySecret: string | undefined): VendorImages {
  return {
    holdSize: false,
    ignoresUser: true,
    cannotBuild,
    find: (name) =>
      client.images.fromName(name).then(
        ({ imageId }) => imageId,
        (error) => (classify(error).kind === "gone" ? undefined : Promise.reject(error)),
      ),
    async build({ name, dockerfile, rebuild }) {
      const [head = "", base = ""] = FIRST_FROM.exec(dockerfile) ?? [];
      const secret = registrySecret ? await client.secrets.fromName(registrySecret) : undefined;
      // Modal would put the base image's entry point before the sandbox's command.
      const steps = [...dockerfile.slice(head.length).split(/\r?\n/), "ENTRYPOINT []"];
      const recipe = client.images.fromRegistry(base, secret).dockerfileCommands(steps, { forceBuild: rebuild });
      const image = await recipe.build(await app()).catch((error) => {
        // The SDK has no class for this.
        throw /failed with the exception/.test(messageOf(error)) ? new BuildFailure(messageOf(error)) : error;
      });
      await image.publish(name);
      return image.imageId;
    },
  };
}
