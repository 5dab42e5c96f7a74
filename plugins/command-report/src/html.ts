// One page with no script and no link. Its policy forbids both, in case some text should ever get through as markup.
import { printable } from "@harbor/plugin-sdk";
import { type Block, type Cell, type Document, textOf } from "./document.ts";

const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2330; --faint: #5d6879; --rule: #e1e5eb; --accent: #1f6feb; --good: #2da44e; --bad: #e5534b }
@media (prefers-color-scheme: dark) { :root { --page: #0f131a; --card: #181e28; --ink: #e4e8ee; --faint: #97a2b2; --rule: #2a3341; --accent: #6ca8ff } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 64rem; padding: 2.5rem 1.25rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.9rem; letter-spacing: -.02em }
h2 { margin: 0 0 .75rem; font-size: 1.1rem }
h1, h2, p, dd { overflow-wrap: anywhere }
p { margin: .4rem 0 }
header p, footer, dt, th { color: var(--faint) }
footer { font-size: .85rem }
section, .highlights div { background: var(--card); border: 1px solid var(--rule); border-radius: 10px }
section { margin: 1rem 0; padding: 1.1rem 1.35rem }
dd { margin: 0 }
.highlights { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.25rem 0 }
.highlights div { flex: 1 1 7rem; padding: .65rem 1rem }
.highlights dd { font-size: 1.45rem; font-weight: 600; white-space: nowrap }
.facts { margin: 1rem 0 0; font-size: .9rem }
.facts div { display: grid; grid-template-columns: 8rem 1fr; padding: .12rem 0 }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { font-size: .82rem; font-weight: 600; vertical-align: bottom }
th, td { padding: .4rem .6rem; text-align: left; border-bottom: 1px solid var(--rule) }
th:first-child, td:first-child { padding-left: 0 }
.long { overflow-wrap: anywhere; min-width: 14rem }
.number { text-align: right }
td.number, .interval { white-space: nowrap }
.shade { background: color-mix(in srgb, color-mix(in oklch, var(--good) var(--share), var(--bad)) 24%, transparent) }
.scale { position: relative; display: inline-block; width: 9rem; height: 6px; margin-right: .75rem; vertical-align: middle; border-radius: 3px; background: var(--rule) }
.scale i, .scale b { position: absolute; border-radius: 6px; background: var(--accent) }
.scale i { inset-block: 0; opacity: .4 }
.scale b { top: -3px; width: 12px; height: 12px; margin-left: -6px }
@media print { body { background: none; padding: 0 } * { print-color-adjust: exact } }
`;

const escaped = (text: string) => printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function cellOf(cell: Cell, numeric: boolean): string {
  const text = escaped(textOf(cell));
  if (typeof cell === "string")
    return `<td${numeric ? ' class="number"' : cell.length > 40 ? ' class="long"' : ""}>${text}</td>`;
  if (!cell.interval) return `<td class="number shade" style="--share:${percent(cell.share)}">${text}</td>`;
  const [low, high] = cell.interval;
  const marks = `<i style="left:${percent(low)};width:${percent(high - low)}"></i><b style="left:${percent(cell.share)}"></b>`;
  return `<td class="interval"><span class="scale">${marks}</span>${text}</td>`;
}

const listOf = (sort: string, items: readonly [string, string][]) =>
  `<dl class="${sort}">${items.map(([name, text]) => `<div><dt>${escaped(name)}</dt><dd>${escaped(text)}</dd></div>`).join("")}</dl>`;

function blockOf(block: Block): string {
  if (block.type === "paragraph") return `<p>${escaped(block.text)}</p>`;
  if (block.type === "facts") return listOf("facts", block.facts);
  const isNumber = (cell: Cell = "") =>
    typeof cell === "string" ? /^-?[\d.]+( \(\d+\))?$/.test(cell) : !cell.interval;
  const numeric = block.header.map((_, index) => index > 0 && block.rows.some((cells) => isNumber(cells[index])));
  const head = block.header.map(
    (title, index) => `<th${numeric[index] ? ' class="number"' : ""}>${escaped(title)}</th>`,
  );
  const rows = block.rows.map(
    (cells) => `<tr>${cells.map((cell, index) => cellOf(cell, numeric[index] ?? false)).join("")}</tr>`,
  );
  return `<div class="scroll"><table><thead><tr>${head.join("")}</tr></thead><tbody>\n${rows.join("\n")}\n</tbody></table></div>`;
}

export const asHtml = ({ title, lead, highlights, sections, footer }: Document) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)} · Harbor report</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${escaped(title)}</h1><p>${escaped(lead)}</p></header>
<main>
${listOf("highlights", highlights)}
${sections.map((section) => `<section><h2>${escaped(section.title)}</h2>\n${section.blocks.map(blockOf).join("\n")}\n</section>`).join("\n")}
</main>
<footer>${escaped(footer)}</footer>
</body>
</html>
`;
