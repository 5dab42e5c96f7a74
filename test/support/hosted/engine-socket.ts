import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { dockerHost } from "../needs.ts";

/** No engine can run in the native sandbox. One that should have its own is handed a folder with the test engine's socket. */
export function engineSocket() {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const engine = connect({ path: dockerHost.replace("unix://", ""), allowHalfOpen: true });
    pipeline(socket, engine, () => {});
    pipeline(engine, socket, () => {});
  });
  let [dir, listening] = [];
  return {
    async folder() {
      dir ??= mkdtempSync(join(tmpdir(), "harbor-test-"));
      listening ??= once(server.listen(join(dir, "docker.sock")), "listening");
      await listening;
      return dir;
    },
    close() {
      server.close();
      if (dir) rmSync(dir, { recursive: true, force: true });
    },
  };
}
