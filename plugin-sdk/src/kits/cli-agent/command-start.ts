/** `/name` as a word of its own, which a path such as `/app/main.py` is not. */
export const SLASH_COMMAND = /^\/[^\s/]+(\s|$)/;

/** An instruction that begins with a path or a route is still text. A command that the user's template begins with is meant. */
export const notAsCommand = (prompt: string, instruction: string, commandStart: RegExp | undefined) =>
  prompt.startsWith(instruction) && commandStart?.test(instruction.trimStart()) ? `Task:\n${prompt}` : prompt;
