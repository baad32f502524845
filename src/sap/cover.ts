import type { Rectangle } from './screen/model.ts';

/** Paints black over parts of a window's picture. Where a part's place is not known, over all of it. */
export async function cover(png: Buffer, window: Rectangle, parts: Rectangle[]): Promise<Buffer> {
  if (parts.length === 0) return png;
  const { default: sharp } = await import('sharp');
  const { width, height } = await sharp(png).metadata();
  const isPlaced = [window, ...parts].every((part) => part.width > 0 && part.height > 0);
  const frame = isPlaced ? window : { left: 0, top: 0, width, height };
  const rectangles = (isPlaced ? parts : [frame]).map(
    (part) => `<rect x="${part.left - 2}" y="${part.top - 2}" width="${part.width + 4}" height="${part.height + 4}"/>`,
  );
  const viewBox = [frame.left, frame.top, frame.width, frame.height].join(' ');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}" preserveAspectRatio="none">${rectangles.join('')}</svg>`;
  return sharp(png)
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
