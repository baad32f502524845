import { z } from 'zod';
import type { Driver } from '../../sap/driver.ts';
import { explain } from '../../sap/errors.ts';
import { PREVIEW_CARD } from '../guidance.ts';
import { tool } from '../tool.ts';
import { previewOf, previewText } from './preview-summary.ts';

const WIDEST_INLINE = 1920;
const WIDEST_ON_CARD = 960;

const withCards = z.object({
  extensions: z.object({
    'io.modelcontextprotocol/ui': z.object({
      mimeTypes: z.array(z.string()).refine((types) => types.includes(PREVIEW_CARD.mimeType)),
    }),
  }),
});

export const preview = tool({
  name: 'sap_preview',
  toolsets: ['core', 'classic'],
  description:
    'Show the user the screen, with a note and the values you intend to write (label: value). Changes and approves nothing.',
  access: 'read',
  meta: { ui: { resourceUri: PREVIEW_CARD.uri } },
  input: z.strictObject({
    note: z.string().default(''),
    pending_fields: z.record(z.string(), z.string()).nullable().default(null),
    include_screenshot: z.boolean().default(true),
  }),
  run: ({ note, pending_fields, include_screenshot }, { client, work }) =>
    client.binding.drive(work, async (driver) => {
      const showsCards = withCards.safeParse(client.capabilities).success;
      const width = showsCards ? WIDEST_ON_CARD : WIDEST_INLINE;
      const summary = previewOf(driver.screen, note, pending_fields ?? {});
      const { png, screenshot } = include_screenshot ? await picture(driver, width) : { screenshot: 'omitted' };
      const text = previewText(summary, screenshot);
      if (!showsCards) return { text, image: png };
      return { text, meta: { 'sapwright/preview': { ...summary, screenshot, png: png?.toString('base64') } } };
    }),
});

async function picture(driver: Driver, width: number): Promise<{ png?: Buffer; screenshot: string }> {
  try {
    const [full, { default: sharp }] = await Promise.all([driver.capture(), import('sharp')]);
    const png = await sharp(full).resize({ width, withoutEnlargement: true }).png().toBuffer();
    return { png, screenshot: 'included' };
  } catch (error) {
    driver.work.signal.throwIfAborted();
    return { screenshot: `unavailable. ${explain(error) ?? 'The picture could not be processed.'}` };
  }
}
