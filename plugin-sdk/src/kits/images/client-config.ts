import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { ProviderContext } from "../../contract/provider.ts";
import { HarborError, messageOf } from "../../errors.ts";

export type Variables = ProviderContext["env"];

const loginSchema = z
  .object({ auth: z.string(), username: z.string(), password: z.string(), identitytoken: z.string() })
  .partial();
export type StoredLogin = z.infer<typeof loginSchema>;

export const loginsSchema = z.object({ auths: z.record(z.string(), loginSchema).nullish() });

const configSchema = loginsSchema.extend({
  currentContext: z.string().optional(),
  credsStore: z.string().optional(),
  credHelpers: z.record(z.string(), z.string()).nullish(),
});

/** The Docker CLI's `config.json`, and the folder that holds it. */
export type ClientConfig = z.infer<typeof configSchema> & { dir: string | undefined };

export function readClientConfig(env: Variables): ClientConfig {
  const dir = env.DOCKER_CONFIG || (env.HOME ? join(env.HOME, ".docker") : undefined);
  return { dir, ...(dir && readClientFile(join(dir, "config.json"), configSchema)) };
}

/** Undefined if the file is missing or empty. */
export function readClientFile<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    const text = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
    return text ? schema.parse(JSON.parse(text)) : undefined;
  } catch (error) {
    // JSON.parse quotes the text around a mistake, which here may be a password.
    const syntax = error instanceof SyntaxError ? "It is not JSON." : undefined;
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : (syntax ?? messageOf(error));
    throw new HarborError("DOCKER_CONFIG_INVALID", `${path} cannot be used. ${reason}`, {
      hint: "Mend the file, or point DOCKER_CONFIG at another folder.",
    });
  }
}
