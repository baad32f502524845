// Draws a window from its elements.
import type { Variant } from '../automation/members.ts';
import type { Element } from './element.ts';

const INK = '#1d2d3e';
const EDGE = '#89919a';
const PAPER = '#f5f6f7';
const LINE_HEIGHT = 24;
const LIST_COLOURS = ['none', '#c6dcf0', '#e9eef4', '#fff8b0', '#b9e3ea', '#c2ecb8', '#ffb3a8', '#ffd9a0'];
const MESSAGE_COLOURS: Record<string, string> = { S: '#2b7d2b', W: '#e78c07', E: '#bb0000', A: '#bb0000' };

class Canvas {
  readonly shapes: string[] = [];

  constructor(private readonly window: Element) {}

  private member(element: Element, name: string): string {
    const value = element.comClass.find(name)?.get(element);
    return typeof value === 'string' ? value.trimEnd() : '';
  }

  rectangle(x: number, y: number, width: number, height: number, fill: string, stroke = 'none'): void {
    this.shapes.push(`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" stroke="${stroke}"/>`);
  }

  text(x: number, y: number, width: number, content: string, style = ''): void {
    if (content === '' || width <= 0) return;
    const escaped = content.replace(/\p{Cc}/gu, ' ').replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    const text = `<text x="3" y="17" xml:space="preserve" ${style}>${escaped}</text>`;
    this.shapes.push(`<svg x="${x}" y="${y}" width="${width}" height="${LINE_HEIGHT}">${text}</svg>`);
  }

  /** The rows of a control; a row of one cell runs over the whole width. */
  private rows(x: number, y: number, width: number, height: number, rows: string[][]): void {
    const shown = rows.slice(0, Math.floor(height / LINE_HEIGHT));
    const widthOf = (column: number): number =>
      12 + 8.5 * Math.max(...shown.map((row) => (row.length > 1 ? (row[column]?.length ?? 0) : 0)));
    shown.forEach((row, index) => {
      let left = x;
      row.forEach((cell, column) => {
        const room = Math.min(x + width - left, row.length > 1 ? widthOf(column) : width);
        if (room <= 0) return;
        if (row.length > 1) this.rectangle(left, y + index * LINE_HEIGHT, room, LINE_HEIGHT, 'none', '#d9dde1');
        this.text(left, y + index * LINE_HEIGHT, room, cell);
        left += room;
      });
    });
  }

  draw(element: Element): void {
    const { type, props, control, table } = element.widget;
    const x = element.onScreen('Left') - this.window.onScreen('Left');
    const y = element.onScreen('Top') - this.window.onScreen('Top');
    const width = Number(element.read('Width', 0));
    const height = Number(element.read('Height', 0));
    const text = this.member(element, 'Text');
    const frame = (fill: string, stroke = EDGE): void => this.rectangle(x, y, width, height, fill, stroke);
    if (type === 'GuiMenubar') {
      return this.text(x, y, width, element.children.map((menu) => menu.read('Text')).join('    '));
    }
    if (control) {
      frame('white');
      this.rows(x, y, width, height, control.picture());
    } else if (type === 'GuiTitlebar' || type === 'GuiModalWindow') {
      this.rectangle(x, y, width, 32, '#354a5f');
      this.text(x + 6, y + 4, width, text, 'fill="white" font-weight="bold"');
    } else if (type === 'GuiStatusbar') {
      frame(PAPER, 'none');
      this.rectangle(x + 6, y + 12, 14, 14, MESSAGE_COLOURS[String(element.read('MessageType'))] ?? 'none');
      return this.text(x + 26, y + 6, width, text);
    } else if (type === 'GuiCheckBox' || type === 'GuiRadioButton') {
      this.rectangle(x + 2, y + 5, 14, 14, 'white', EDGE);
      if (props.Selected) this.rectangle(x + 5, y + 8, 8, 8, '#0a6ed1');
      this.text(x + 20, y, width, text);
    } else if (type === 'GuiButton' || type === 'GuiTab') {
      frame(element.children.length > 0 ? 'white' : '#e5eaf0');
      this.text(x, y, width, text || String(element.read('Tooltip')).slice(0, 2), 'font-size="13"');
    } else if (type === 'GuiLabel' || type === 'GuiBox') {
      frame(LIST_COLOURS[Number(element.read('ColorIndex', 0))] ?? 'none', type === 'GuiBox' ? EDGE : 'none');
      this.text(x, y, width, text, props.IsListElement ? 'font-family="monospace" font-size="16"' : '');
    } else if (/Field$|ComboBox/.test(type)) {
      if (props.Changeable || type === 'GuiOkCodeField') frame('white', props.Highlighted ? '#bb0000' : EDGE);
      this.text(x, y, width, text);
    } else if (table) {
      frame('#e9eef4');
      for (const cell of element.children.filter(({ widget }) => widget.id.endsWith(',0]'))) {
        const title = element.dialog.say(cell.widget.binding?.field.label ?? '');
        this.text(x + Number(cell.read('Left')), y + 4, Number(cell.read('Width')), title, 'font-weight="bold"');
      }
    }
    // Toolbars can lie over the title and the status bar.
    const isToolbar = ({ widget }: Element): number => Number(widget.type === 'GuiToolbar');
    for (const child of element.children.toSorted((a, b) => isToolbar(a) - isToolbar(b))) this.draw(child);
  }
}

function svgOf(window: Element): string {
  const width = Number(window.read('Width')) || 800;
  const height = Number(window.read('Height')) || 600;
  const canvas = new Canvas(window);
  canvas.rectangle(0, 0, width, height, window.line.minimised ? 'black' : PAPER);
  if (!window.line.minimised) canvas.draw(window);
  const attributes = `width="${width}" height="${height}" font-family="sans-serif" font-size="14" fill="${INK}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${canvas.shapes.join('')}</svg>`;
}

/** An uncompressed 32-bit bitmap, top row first. */
function bitmap(rgba: Buffer, width: number, height: number): Buffer {
  const header = Buffer.alloc(54);
  header.write('BM');
  const words = { 2: header.length + rgba.length, 10: header.length, 14: 40, 18: width, 22: -height, 26: 0x200001 };
  for (const [offset, word] of Object.entries(words)) header.writeInt32LE(word, Number(offset));
  for (let at = 0; at < rgba.length; at += 4) rgba.subarray(at, at + 3).reverse();
  return Buffer.concat([header, rgba]);
}

/** The type must be a number: anything else, `"PNG"` included, silently gives a bitmap. */
export async function photograph(window: Element, type?: Variant): Promise<Uint8Array> {
  const svg = Buffer.from(svgOf(window));
  const image = (await import('sharp')).default(svg);
  const format = typeof type === 'number' ? ([undefined, 'jpeg', 'png', 'gif'] as const)[type] : undefined;
  if (format) return image.toFormat(format).toBuffer();
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return bitmap(data, info.width, info.height);
}
