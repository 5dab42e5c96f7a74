import type { ExecRequest, SandboxAccess } from "./contract/sandbox.ts";

const CAPTURE_LIMIT_BYTES = 1 << 20;

/**
 * Runs a command whose output is short, and returns it as text: at most the last MiB of each stream. If there was more,
 * `dropped` counts the bytes that each lost.
 */
export async function capture(sandbox: Pick<SandboxAccess, "exec">, request: Omit<ExecRequest, "stdout" | "stderr">) {
  const [stdout, stderr] = [lastBytes(CAPTURE_LIMIT_BYTES), lastBytes(CAPTURE_LIMIT_BYTES)];
  const exitCode = await sandbox.exec({ ...request, stdout: stdout.add, stderr: stderr.add });
  const dropped = { stdout: stdout.dropped(), stderr: stderr.dropped() };
  const output = { stdout: stdout.bytes().toString(), stderr: stderr.bytes().toString() };
  return { exitCode, ...output, ...(dropped.stdout + dropped.stderr > 0 && { dropped }) };
}

/** Remembers the end of a stream, in bounded memory. */
export function lastBytes(limit: number) {
  const chunks: Buffer[] = [];
  let [length, total] = [0, 0];
  return {
    add(chunk: Buffer) {
      chunks.push(chunk);
      length += chunk.length;
      total += chunk.length;
      // Joining now and then bounds the list even when chunks are single bytes.
      if (chunks.length > 256) chunks.push(Buffer.concat(chunks.splice(0)).subarray(-limit));
      if (chunks.length === 1) length = chunks[0]?.length ?? 0;
      while (chunks[0] && length - chunks[0].length >= limit) length -= chunks.shift()?.length ?? 0;
    },
    bytes: () => Buffer.concat(chunks).subarray(-limit),
    dropped: () => Math.max(0, total - limit),
  };
}
