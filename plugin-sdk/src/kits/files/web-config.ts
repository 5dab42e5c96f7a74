import { HarborError, MAX_TEXT_FILE_BYTES, messageOf, withinMs } from "../../index.ts";
import { parseDocument } from "./syntax.ts";

/** A config from the web is only ever data. A link to a file's page on GitHub stands for the file. */
export async function fetchConfig(url: string, timeoutMs: number): Promise<Record<string, unknown>> {
  const raw = url.replace(/^https:\/\/github\.com\/([^/]+\/[^/]+)\/blob\//, "https://raw.githubusercontent.com/$1/");
  const download = async (signal: AbortSignal) => {
    const response = await fetch(raw, { signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    let text = "";
    for await (const part of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += part;
      if (text.length > MAX_TEXT_FILE_BYTES) throw new Error("it is too large");
    }
    return text;
  };
  const text = await withinMs(timeoutMs, download, () => new Error("no answer")).catch((cause) => {
    throw new HarborError("CONFIG_UNREACHABLE", `Could not fetch ${url}: ${messageOf(cause)}.`, {
      hint: "Download it and give its path.",
      cause,
    });
  });
  return parseDocument(url.replace(/[?#].*/, ""), text);
}
