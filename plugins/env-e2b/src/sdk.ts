// The part of E2B's SDK that is used here, which its forks have too. Theirs take no signal, and ignore one.
export interface Connection {
  apiKey: string;
  domain: string | undefined;
  apiUrl: string | undefined;
  sandboxUrl: string | undefined;
  requestTimeoutMs: number;
  signal?: AbortSignal;
}

export interface EgressRules {
  allowOut?: string[];
  denyOut?: string[];
}

interface AsUser {
  user: string;
  signal: AbortSignal;
}

export interface SdkSandbox {
  sandboxId: string;
  commands: { run(command: string, options: AsUser & { cwd: string; timeoutMs: number }): Promise<{ stdout: string }> };
  files: {
    write(path: string, content: Blob, options: AsUser): Promise<unknown>;
    read(path: string, options: AsUser & { format: "stream" }): Promise<ReadableStream<Uint8Array>>;
  };
}

export interface Builder {
  runCmd(command: string): unknown;
  copy(source: string, target: string, options: { user?: string; mode?: number }): unknown;
  setEnvs(variables: Record<string, string>): unknown;
  setUser(user: string): unknown;
  setWorkdir(path: string): unknown;
}

type Info = { sandboxId: string; metadata: Record<string, string>; state: string; endAt: Date };

export interface Sdk {
  Sandbox: {
    create(
      template: string,
      options: Connection & {
        timeoutMs: number;
        metadata: Record<string, string>;
        network: EgressRules;
      },
    ): Promise<SdkSandbox>;
    list(options: Connection & { query: { metadata: Record<string, string> } }): {
      hasNext: boolean;
      nextItems(): Promise<Info[]>;
    };
    getInfo(id: string, connection: Connection): Promise<Info>;
    setTimeout(id: string, timeoutMs: number, connection: Connection): Promise<void>;
    kill(id: string, connection: Connection): Promise<boolean>;
  };
  Template: {
    exists(name: string, connection: Connection): Promise<boolean>;
    build(
      template: never,
      name: string,
      options: Connection & {
        cpuCount?: number;
        memoryMB?: number;
        skipCache: boolean;
        onBuildLogs(entry: { message: string }): void;
      },
    ): Promise<unknown>;
  };
  /** For a sandbox that is gone: why, if the vendor says that it was ended from outside. */
  killReason?(id: string, connection: Connection): Promise<string | undefined>;
  fromImage(image: string, options: { fileContextPath?: string }): Builder;
  setNetwork(id: string, rules: EgressRules, connection: Connection): Promise<void>;
}
