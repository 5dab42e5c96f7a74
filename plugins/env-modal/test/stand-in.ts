// Modal's control plane and command router, as the `modal` package describes them.
import { randomUUID } from "node:crypto";
import { quote } from "@harbor/plugin-sdk";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { stepsOf } from "../../../test/support/hosted/cloud.ts";
import { routesOf, serveGrpc } from "./grpc.ts";

const [SUCCESS, FAILURE, TERMINATED] = [1, 2, 3];
const ENDS = {
  api: { status: TERMINATED },
  expiry: { status: 4 },
  vendor: { status: 6 },
  eviction: { status: 8 },
  within: { status: FAILURE, exitcode: 137 },
};
const PAGE_SIZE = 2;

export async function modalStandIn(cloud) {
  const [images, published, execs] = [new Map(), new Map(), new Map()];
  let clock = 0;
  function found(map, id) {
    if (!map.has(id)) throw new Refusal(404, `${id} was not found`);
    return map.get(id);
  }
  function running(id) {
    if (found(cloud.boxes, id).endedBy) throw new Refusal(412, "The sandbox has finished");
    return cloud.boxes.get(id);
  }
  /** A command starts once its input is complete, or something waits for it. Its output is read as bytes. */
  function finished({ taskId, execId }) {
    const [box, exec] = [running(taskId), found(execs, execId)];
    exec.result ??= (async () => {
      const stdout = [];
      const onOutput = (name, chunk) => name === "stdout" && stdout.push(chunk);
      const { exitCode } = await box.exec(exec.command, { input: exec.input, onOutput });
      return { code: exitCode, stdout: Buffer.concat(stdout) };
    })();
    return exec.result;
  }

  const methods = {
    authTokenGet: () => ({ token: `a.${btoa(JSON.stringify({ exp: 2 ** 33 }))}.c` }),
    appGetOrCreate: () => ({ appId: "ap-1" }),
    environmentGetOrCreate: () => ({ metadata: { name: "main", settings: { imageBuilderVersion: "2025.06" } } }),
    secretGetOrCreate: ({ deploymentName }) => ({ secretId: `st-${deploymentName}` }),
    async imageGetOrCreate({ image: { dockerfileCommands, baseImages } }) {
      const [[, from], ...steps] = stepsOf(dockerfileCommands.join("\n"));
      const imageId = `im-${randomUUID()}`;
      try {
        const base = images.get(baseImages[0]?.imageId);
        const heeded = steps.filter(([keyword]) => keyword !== "USER");
        images.set(imageId, base ? await cloud.build({ from: base.from, steps: heeded }) : { from });
        return { imageId, result: { status: SUCCESS } };
      } catch ({ message }) {
        return { imageId, result: { status: FAILURE, exception: message } };
      }
    },
    imagePublish: ({ tag, imageId }) => void published.set(tag, imageId),
    imageGetByTag: ({ tag }) => ({ imageId: found(published, tag) }),
    imageFromId: ({ imageId }) => found(images, imageId) && { imageId },
    async "sandboxCreateV2 create"({ definition, tags }) {
      // The worst case: it takes no notice of the key that marks a request as a repeat.
      if (cloud.live().some((box) => box.definition.name === definition.name)) throw new Refusal(409, "Name taken");
      if (cloud.isFull()) throw new Refusal(429, "Too many sandboxes");
      const { id } = await cloud.create({
        image: found(images, definition.imageId),
        labels: Object.fromEntries(tags.map(({ tagName, tagValue }) => [tagName, tagValue])),
        lifetimeMs: 1000 * definition.timeoutSecs,
        createdAt: ++clock,
        definition,
        tags,
      });
      return { sandboxId: id, taskId: id, commandRouterAccess: { url: `https://127.0.0.1:${port}`, jwt: DUMMY_KEY } };
    },
    "sandboxListV2 list": ({ tags: [{ tagName, tagValue }], beforeTimestamp }) => ({
      sandboxes: cloud
        .live()
        .filter(({ labels, createdAt }) => labels[tagName] === tagValue && createdAt < (beforeTimestamp || Infinity))
        .reverse()
        .slice(0, PAGE_SIZE)
        .map(({ id, createdAt }) => ({ id, createdAt })),
    }),
    sandboxTagsGetV2: ({ sandboxId }) => ({ tags: found(cloud.boxes, sandboxId).tags }),
    sandboxWaitV2: ({ sandboxId }) => ({ result: ENDS[found(cloud.boxes, sandboxId).endedBy] }),
    "sandboxTerminateV2 destroy": ({ sandboxId }) => found(cloud.boxes, sandboxId).end(),
    taskSetNetworkAccess({ taskId, networkAccess }) {
      const { definition } = running(taskId);
      if (definition.networkAccess.networkAccessType !== networkAccess.networkAccessType)
        throw new Refusal(412, "The sandbox was not started with allowlists");
      definition.networkAccess = networkAccess;
    },
    "taskExecStart run"({ taskId, execId, commandArgs }) {
      running(taskId);
      if (!execs.has(execId)) execs.set(execId, { command: commandArgs.map(quote).join(" ") });
    },
    "taskExecStdinWrite put"({ execId, offset, data }) {
      const exec = found(execs, execId);
      exec.input = Buffer.concat([exec.input?.subarray(0, offset) ?? Buffer.alloc(0), data]);
    },
    "taskExecStdioRead get": async (request) => ({ data: (await finished(request)).stdout.subarray(request.offset) }),
    taskExecWait: async (request) => ({ code: (await finished(request)).code }),
  };

  const api = await serveApi(routesOf(methods), {
    authorize({ headers }) {
      if (headers.secret.replace("Bearer ", "") !== DUMMY_KEY) throw new Refusal(401, "Token not found");
    },
  });
  const { port, close } = await serveGrpc(api.url, methods);
  return {
    ...api,
    close: () => void [close(), api.close()],
    env: { MODAL_TOKEN_ID: "id", MODAL_TOKEN_SECRET: DUMMY_KEY, MODAL_SERVER_URL: `http://127.0.0.1:${port}` },
    keyVariable: "MODAL_TOKEN_SECRET",
  };
}
