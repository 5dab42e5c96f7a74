import { definePlugin } from "@harbor/plugin-sdk";
import { create, exportBoard, remove, show, submit } from "./commands.ts";
import { download, publish } from "./hub.ts";
import { upgrade } from "./upgrade.ts";

// For the viewer, which shows the same ranks.
export { readBoard } from "./board.ts";
export { standingsOf } from "./standings.ts";

export default definePlugin({
  commands: {
    "leaderboard create": create,
    "leaderboard submit": submit,
    "leaderboard remove": remove,
    "leaderboard show": show,
    "leaderboard export": exportBoard,
    "leaderboard upgrade": upgrade,
    "leaderboard publish": publish,
    "leaderboard download": download,
  },
});
