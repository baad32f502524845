import { z } from 'zod';
import { outputPath, writeWhole } from '../../files/output.ts';
import { SapError } from '../../sap/errors.ts';
import { json, tool } from '../tool.ts';

const WIDEST_INLINE = 1920;

export const screenshot = tool({
  name: 'sap_screenshot',
  toolsets: ['core', 'classic'],
  description:
    'A picture of the active window, for what sap_snapshot cannot read. save_path also writes it to a new .png file.',
  access: 'read',
  input: z.strictObject({ save_path: z.string().default(''), inline: z.boolean().default(true) }),
  async run({ save_path, inline }, { client, work }) {
    if (save_path && !/\.png$/i.test(save_path)) throw new SapError('save_path must end in .png.');
    const filepath = save_path && outputPath(save_path, process.cwd());
    const [{ png, window }, { default: sharp }] = await Promise.all([
      client.binding.drive(work, async (driver) => ({ png: await driver.capture(), window: driver.screen.window.id })),
      import('sharp'),
    ]);
    const { width, height } = await sharp(png).metadata();
    const image = width > WIDEST_INLINE ? await sharp(png).resize({ width: WIDEST_INLINE }).png().toBuffer() : png;
    if (!filepath) return { image };
    await writeWhole(filepath, async (stream) => void stream.write(png));
    return {
      ...json({ format: 'png', filepath, window, size_bytes: png.length, width, height }),
      image: inline ? image : undefined,
    };
  },
});
