import { markdownText } from "@harbor/plugin-sdk";
import { type Block, type Cell, type Document, textOf } from "./document.ts";

const row = (cells: readonly Cell[]) => `| ${cells.map((cell) => markdownText(textOf(cell))).join(" | ")} |`;

function blockOf(block: Block): string {
  if (block.type === "paragraph") return markdownText(block.text);
  if (block.type === "facts")
    return block.facts.map(([name, text]) => `- **${name}:** ${markdownText(text)}`).join("\n");
  return [row(block.header), row(block.header.map(() => "---")), ...block.rows.map(row)].join("\n");
}

export function asMarkdown({ title, lead, highlights, sections, footer }: Document): string {
  const parts = [
    `# ${markdownText(title)}`,
    markdownText(lead),
    blockOf({ type: "table", header: highlights.map(([name]) => name), rows: [highlights.map(([, text]) => text)] }),
    ...sections.flatMap((section) => [`## ${markdownText(section.title)}`, ...section.blocks.map(blockOf)]),
    markdownText(footer),
  ];
  return `${parts.join("\n\n")}\n`;
}
