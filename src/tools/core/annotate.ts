import sharp from 'sharp';
import { SapError } from '../../sap/errors.ts';
import type { Element, Rectangle } from '../../sap/screen/model.ts';
import { paint } from '../../sap/screen/paint.ts';
import { inPicture } from '../../sap/screen/regions.ts';

const MARGIN = 8;

export interface Annotations {
  window: Element;
  highlight: Element[];
  mask: Element[];
  /** The picture is cut down to these. */
  isolate: Element[];
  /** Written below the picture. */
  lines: string[];
}

export async function annotate(png: Buffer, { window, highlight, mask, isolate, lines }: Annotations): Promise<Buffer> {
  const size = await sharp(png).metadata();
  const placed = (elements: Element[]): Rectangle[] =>
    elements.flatMap((element) => inPicture(element, window, size) ?? []);
  let picture = await paint(await paint(png, window, mask, 'black'), window, highlight, 'outline');
  if (isolate.length > 0)
    picture = await sharp(picture)
      .extract(around(placed(isolate)))
      .png()
      .toBuffer();
  return lines.length > 0 ? captioned(picture, lines.join('\n')) : picture;
}

function around(places: Rectangle[]): Rectangle {
  if (places.length === 0) throw new SapError('What isolate names lies outside the window.');
  const [left, top] = [Math.min(...places.map(({ left }) => left)), Math.min(...places.map(({ top }) => top))];
  const right = Math.max(...places.map(({ left, width }) => left + width));
  const bottom = Math.max(...places.map(({ top, height }) => top + height));
  return { left, top, width: right - left, height: bottom - top };
}

async function captioned(png: Buffer, caption: string): Promise<Buffer> {
  const { width, height } = await sharp(png).metadata();
  // The text is taken as markup.
  const text = caption.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const { data, info } = await sharp({ text: { text, font: 'sans 16', width, wrap: 'word-char', rgba: true } })
    .png()
    .toBuffer({ resolveWithObject: true });
  return sharp(png)
    .extend({
      bottom: info.height + 2 * MARGIN,
      right: Math.max(0, info.width + 2 * MARGIN - width),
      background: 'white',
    })
    .composite([{ input: data, left: MARGIN, top: height + MARGIN }])
    .png()
    .toBuffer();
}
