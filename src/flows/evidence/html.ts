import type { Block } from './model.ts';

const TAGS = { title: 'h1', section: 'h2', step: 'h3', text: 'p', note: 'p', warning: 'p' };
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
@page { margin: 18mm }
body { font: 14px/1.4 "Segoe UI", Arial, sans-serif; color: #1c2530; max-width: 900px; margin: 32px auto; padding: 0 16px }
h1, h2, h3 { color: #1f3a5f; break-after: avoid; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 0 }
h2 { font-size: 19px; margin: 28px 0 8px }
h3 { font-size: 15px; margin: 24px 0 0; padding-top: 10px; border-top: 1px solid #c5ced8 }
.note, figcaption { color: #55606c; font-size: 12px; margin: 4px 0 8px }
h3 + .note { break-after: avoid }
.warning { color: #a61c1c; font-weight: 600 }
table { border-collapse: collapse; table-layout: fixed; width: 100%; margin: 8px 0; font-size: 13px }
th, td { border: 1px solid #c5ced8; padding: 4px 8px; text-align: left; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere }
th { background: #eef2f6; font-weight: 600 }
tr, figure { break-inside: avoid }
figure { margin: 10px 0 }
img { max-width: 100%; box-sizing: border-box; border: 1px solid #c5ced8 }
@media print { body { margin: 0; padding: 0 } img { max-height: 95mm } }`;

/** One file that loads nothing and runs nothing. */
export function* html(title: string, blocks: Block[]): Generator<string> {
  yield `<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">`;
  yield `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  yield `<title>${escaped(title)}</title><style>${STYLE}</style></head><body>\n`;
  for (const block of blocks) yield `${markupOf(block)}\n`;
  yield '</body></html>\n';
}

function markupOf(block: Block): string {
  if (block.kind === 'picture') {
    const caption = escaped(block.caption);
    return `<figure><img alt="${caption}" src="data:image/png;base64,${block.png.toString('base64')}"><figcaption>${caption}</figcaption></figure>`;
  }
  if (block.kind !== 'table')
    return `<${TAGS[block.kind]} class="${block.kind}">${escaped(block.text)}</${TAGS[block.kind]}>`;
  const { widths, head, rows } = block;
  const row = (cells: string[], headings: number): string =>
    `<tr>${cells.map((text, at) => (at < headings ? `<th>${escaped(text)}</th>` : `<td>${escaped(text)}</td>`)).join('')}</tr>`;
  const columns = widths.map((width) => `<col style="width:${width}%">`).join('');
  const body = rows.map((cells) => row(cells, head ? 0 : 1)).join('');
  return `<table>${columns}${head ? `<thead>${row(head, head.length)}</thead>` : ''}<tbody>${body}</tbody></table>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
