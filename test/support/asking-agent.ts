// An agent that asks its model one question from the host, so that it runs in the simulated sandbox too.
import { defineAgent, definePlugin } from "@harbor/plugin-sdk";

const asking = defineAgent({
  create: () => ({
    version: "1.0.0",
    capabilities: { protocols: ["openai_chat_completions"] },
    async run({ task, model, signal }) {
      await model.ask({ messages: [{ role: "user", text: task.name }], signal });
    },
  }),
});

export default definePlugin({ agents: { asking } });
