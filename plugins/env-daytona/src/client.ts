// The two generated clients under Daytona's SDK. The SDK itself reads .env files, cannot be cancelled, and brings
// OpenTelemetry, socket.io and the AWS client.
import { Configuration, ObjectStorageApi, SandboxApi, SnapshotsApi } from "@daytona/api-client";
import { FileSystemApi, ProcessApi, Configuration as ToolboxConfiguration } from "@daytona/toolbox-api-client";
import { type Fault, faultOfStatus } from "@harbor/plugin-sdk/hosted";

export interface Account {
  url: string;
  headers: Record<string, string>;
  region: string | undefined;
}

interface Refusal extends Error {
  response?: { status: number; headers: Record<string, string>; data?: { message?: unknown } };
}

/** The reply's data. A failure is given the service's own words, and loses the request, which holds the key. */
export const call = <T>(request: Promise<{ data: T }>): Promise<T> =>
  request.then(
    ({ data }) => data,
    ({ message, response }: Refusal) => {
      const retryAfter = Object.entries(response?.headers ?? {}).find(([name]) => name.startsWith("retry-after"))?.[1];
      throw Object.assign(new Error(`${response?.data?.message ?? message}`), { status: response?.status, retryAfter });
    },
  );

export function classify(error: unknown): Fault {
  const {
    status,
    retryAfter,
    message = "",
  } = (error ?? {}) as { status?: number; retryAfter?: string; message?: string };
  if (/^Total \w+ limit exceeded/.test(message)) return { kind: "quota" };
  if (status === 400 && /^Snapshot .* not found/.test(message)) return { kind: "gone" };
  // A sandbox that is changing state takes no other request meanwhile.
  if (status === 409) return { kind: "passing" };
  return status === 403 ? { kind: "key" } : faultOfStatus(status, retryAfter);
}

export function clientOf({ url, headers }: Account) {
  const baseOptions = { headers, maxRedirects: 0 };
  const configuration = new Configuration({ basePath: url, baseOptions });
  return {
    sandboxes: new SandboxApi(configuration),
    snapshots: new SnapshotsApi(configuration),
    storage: new ObjectStorageApi(configuration),
    toolbox(proxyUrl: string, id: string) {
      const inside = new ToolboxConfiguration({ basePath: `${proxyUrl.replace(/\/$/, "")}/${id}`, baseOptions });
      return { process: new ProcessApi(inside), files: new FileSystemApi(inside) };
    },
  };
}

export type Client = ReturnType<typeof clientOf>;
