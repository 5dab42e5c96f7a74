// Runs each `*.offline.test.ts` in a network that has only loopback, so that no vendor's SDK can reach its default host.
import { fileURLToPath } from "node:url";
import { ForksPoolWorker } from "vitest/node";

class OfflineWorker extends ForksPoolWorker {
  name = "offline";

  start() {
    // Vitest forks at once, with this path, and has no option for another.
    const node = process.execPath;
    this.env = { ...this.env, HARBOR_TEST_NODE: node };
    process.execPath = fileURLToPath(new URL("offline-node", import.meta.url));
    try {
      return super.start();
    } finally {
      process.execPath = node;
    }
  }
}

export const offlinePool = { name: "offline", createPoolWorker: (options) => new OfflineWorker(options) };
