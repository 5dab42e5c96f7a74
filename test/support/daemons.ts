// Servers that tests start, in a network namespace of their own with no route out.
import { once } from "node:events";
import { execa } from "execa";

/** `enter` goes before a command that is to run in it. */
export async function privateNetwork(setUp = "true") {
  const script = `ip link set lo up && ${setUp} && echo && exec cat`;
  const holder = execa("unshare", ["--net", "sh", "-c", script]);
  await Promise.race([once(holder.stdout, "data"), holder]);
  const enter = ["nsenter", `--net=/proc/${holder.pid}/ns/net`];
  const running = new Set();

  /** Resolves once its output matches `ready`. */
  async function daemon(argv, ready, env = {}) {
    // It ends with the tests, even if they are killed.
    const child = execa("setpriv", ["--pdeathsig=TERM", ...enter, ...argv], {
      env: { PATH: `${process.env.PATH}:/usr/sbin`, ...env },
      extendEnv: false,
      buffer: false,
      stdin: "ignore",
      reject: false,
    });
    const exited = once(child, "exit");
    const server = {
      pid: child.pid,
      log: "",
      async stop() {
        child.kill();
        await exited;
        running.delete(server);
      },
    };
    running.add(server);
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (chunk) => {
          server.log += chunk;
          if (ready.test(server.log)) resolve();
        });
      exited.then(() => reject(new Error(`${argv[0]} ended:\n${server.log}`)));
    });
    return server;
  }

  return {
    enter,
    daemon,
    async [Symbol.asyncDispose]() {
      for (const server of [...running].reverse()) await server.stop();
      holder.stdin.end();
      await holder;
    },
  };
}
