import { TrialFailure } from "@harbor/plugin-sdk";

let outageIsOver = false;
const agent = {
  version: "1.0.0",
  capabilities: { protocols: ["openai_chat_completions"] },
  async run({ task, instruction, model, sandbox, signal }) {
    if (task.name === "acme/retried" && !outageIsOver) {
      outageIsOver = true;
      throw new TrialFailure("ApiOverloadedError", "Overloaded.", { blame: "outside", transient: true });
    }
    const { text } = await model.ask({ messages: [{ role: "user", text: instruction }], signal });
    await sandbox.exec({ argv: ["sh", "-c", text], signal });
  },
};

export default { agents: { asker: { create: () => agent } } };
