// Blaxel's API and the daemon in each sandbox, as @blaxel/core describes them.
import { randomUUID } from "node:crypto";
import { unzipSync } from "fflate";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";

const PAGE_SIZE = 2;
const DAEMON = /^COPY --from=ghcr.io\/blaxel-ai\/sandbox:.*\nENTRYPOINT \["\/usr\/local\/bin\/sandbox-api"\]\n/m;

export async function blaxelStandIn(cloud) {
  const images = new Map();
  function found(map, { id }) {
    if (!map.has(id)) throw new Refusal(404, `${id} was not found`);
    return map.get(id);
  }
  function running(params) {
    if (found(cloud.boxes, params).endedBy) throw new Refusal(404, "The workload is not available");
    return cloud.boxes.get(params.id);
  }
  const view = ({ id, labels, endedBy }) => ({
    metadata: { name: id, labels, url: `${api.url}/run/${id}` },
    status: endedBy ? "TERMINATED" : "DEPLOYED",
  });

  async function build(files) {
    const dockerfile = `${Buffer.from(files.Dockerfile)}`;
    if (!DAEMON.test(dockerfile)) throw new Error("The image would have no daemon");
    if (!/slim = false/.test(Buffer.from(files["blaxel.toml"]))) throw new Error("The image would be stripped");
    return cloud.build({ dockerfile: dockerfile.replace(DAEMON, ""), files });
  }

  const routes = {
    "POST /images": ({ json: { name } }) => {
      images.set(name, { spec: { tags: [] }, ...images.get(name), metadata: { name, status: "UPLOADING" } });
      return Response.json({ name }, { headers: { "x-blaxel-upload-url": `${api.url}/storage/${name}` } });
    },
    "PUT /storage/:id": ({ params, body }) => {
      const { metadata, spec } = found(images, params);
      build(unzipSync(body)).then(
        (image) => {
          metadata.status = "BUILT";
          spec.tags.push({ name: randomUUID(), createdAt: new Date(), image: () => image });
        },
        ({ message }) => Object.assign(metadata, { status: "FAILED", events: [{ message }] }),
      );
    },
    "GET /images": () => [...images.values()],
    "GET /images/sandbox/:id": ({ params }) => found(images, params),
    "DELETE /images/sandbox/:id": ({ params }) => void images.delete(params.id),
    "POST /sandboxes create": async ({ json: { metadata, spec } }) => {
      if (!/^[a-z\d-]{1,40}$/.test(metadata.name)) throw new Refusal(400, "Invalid name");
      if (cloud.isFull()) throw new Refusal(400, "Quota exceeded");
      const [, id, tag] = spec.runtime.image.split(/[/:]/);
      const image = found(images, { id })
        .spec.tags.find(({ name }) => name === tag)
        .image();
      return view(await cloud.create({ id: metadata.name, labels: metadata.labels, image, spec }));
    },
    "GET /sandboxes list": ({ query: { q, cursor = 0 } }) => {
      const all = [...cloud.boxes.values()].filter(({ labels }) => JSON.stringify(labels).includes(q));
      const end = Number(cursor) + PAGE_SIZE;
      return { data: all.slice(cursor, end).map(view), meta: { hasMore: end < all.length, nextCursor: `${end}` } };
    },
    "GET /sandboxes/:id": ({ params }) => view(found(cloud.boxes, params)),
    "DELETE /sandboxes/:id destroy": ({ params }) => found(cloud.boxes, params).end(),
    "POST /run/:id/process run": ({ params, json }) => {
      const box = running(params);
      box.isKeptAwake ||= json.keepAlive;
      return json.waitForCompletion ? box.exec(json.command) : { status: "running" };
    },
    "PUT /run/:id/filesystem/*path put": async ({ params, form }) =>
      running(params).write(params.path, Buffer.from(await (await form()).get("file").arrayBuffer())),
    "GET /run/:id/filesystem/*path get": ({ params }) => running(params).read(params.path),
  };

  const api = await serveApi(routes, {
    authorize({ path, headers }) {
      if (!path.startsWith("/storage/") && headers["x-blaxel-authorization"] !== `Bearer ${DUMMY_KEY}`)
        throw new Refusal(401, "Unauthorized");
    },
    errorBody: ({ message, status }) => ({ error: message, code: status }),
  });
  return Object.assign(api, {
    env: { BL_API_KEY: DUMMY_KEY, BL_WORKSPACE: "workspace", BL_API_URL: api.url },
    keyVariable: "BL_API_KEY",
    networkMode: "public",
    images,
  });
}
