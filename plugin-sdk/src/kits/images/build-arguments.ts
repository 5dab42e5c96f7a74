/**
 * The arguments with which `docker`, or a command like it, builds an image and later removes it. The base may be an
 * untagged image of the user's: the label keeps the two apart, and no parent is removed with it.
 */
export function buildArguments(builder: string, environment: string, tag: string, rebuild: boolean) {
  return {
    build: ["build", `--tag=${tag}`, `--label=harbor.built=${environment}`, ...(rebuild ? ["--no-cache"] : [])],
    remove: ["rmi", ...(builder.endsWith("nerdctl") ? [] : ["--no-prune"]), tag],
  };
}
