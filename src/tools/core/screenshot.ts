import { z } from 'zod';
import { outputPath, writeWhole } from '../../files/output.ts';
import { SapError } from '../../sap/errors.ts';
import type { Element } from '../../sap/screen/model.ts';
import { elementsOf, type Region } from '../../sap/screen/regions.ts';
import { describedAs, json, tool } from '../tool.ts';
import { heading } from './outline.ts';

const WIDEST_INLINE = 1920;

const region = z.union([z.string(), z.strictObject({ id: z.string(), column: z.string(), row: z.int().optional() })]);
const regions = describedAs(z.array(z.unknown()), z.array(region).max(200)).optional();

export const screenshot = tool({
  name: 'sap_screenshot',
  toolsets: ['core', 'classic'],
  description:
    'A picture of the active window. save_path also writes a new .png. highlight, mask and isolate (crop) take IDs or {id,column,row?}.',
  access: 'read',
  input: z.strictObject({
    save_path: z.string().default(''),
    inline: z.boolean().default(true),
    highlight: regions,
    mask: regions,
    isolate: regions,
    caption: describedAs(z.string(), z.string().trim().max(1000)).optional(),
    include_context: z.boolean().optional(),
  }),
  async run({ save_path, inline, highlight, mask, isolate, caption, include_context }, { client, work }) {
    if (save_path && !/\.png$/i.test(save_path)) throw new SapError('save_path must end in .png.');
    const filepath = save_path && outputPath(save_path, process.cwd());
    const [{ shot, marks }, { default: sharp }, { annotate }] = await Promise.all([
      client.binding.drive(work, async (driver) => {
        const { screen, targets } = driver;
        const found = (named: Region[] = []): Element[] => named.flatMap((one) => elementsOf(targets, one));
        const lines = [caption ?? '', ...(include_context ? heading(screen).slice(0, 1) : [])].filter(Boolean);
        const marks = {
          window: screen.window,
          highlight: found(highlight),
          mask: found(mask),
          isolate: found(isolate),
          lines,
        };
        return { marks, shot: await driver.photograph() };
      }),
      import('sharp'),
      import('./annotate.ts'),
    ]);
    const png = await annotate(shot.png, marks);
    const { width, height } = await sharp(png).metadata();
    const image = width > WIDEST_INLINE ? await sharp(png).resize({ width: WIDEST_INLINE }).png().toBuffer() : png;
    if (!filepath) return { image };
    await writeWhole(filepath, async (stream) => void stream.write(png));
    return {
      ...json({
        format: 'png',
        filepath,
        window: marks.window.id,
        size_bytes: png.length,
        width,
        height,
        capture: shot.method,
      }),
      image: inline ? image : undefined,
    };
  },
});
