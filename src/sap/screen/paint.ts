import type { Rectangle } from './model.ts';
import { inPicture } from './regions.ts';

const STYLES = { black: 'fill="black"', outline: 'fill="none" stroke="red" stroke-width="4"' };

/** Paints over parts of a window's picture. Where a part's place is not known, over all of it. */
export async function paint(
  png: Buffer,
  window: Rectangle,
  parts: Rectangle[],
  style: keyof typeof STYLES,
): Promise<Buffer> {
  if (parts.length === 0) return png;
  const { default: sharp } = await import('sharp');
  const size = await sharp(png).metadata();
  const isPlaced = [window, ...parts].every(({ width, height }) => width > 0 && height > 0);
  const places = isPlaced
    ? parts.flatMap((part) => inPicture(part, window, size) ?? [])
    : [{ ...size, left: 0, top: 0 }];
  const shapes = places.map(
    ({ left, top, width, height }) =>
      `<rect x="${left}" y="${top}" width="${width}" height="${height}" ${STYLES[style]}/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">${shapes.join('')}</svg>`;
  return sharp(png)
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
