import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { SapiomError } from '../errors.ts';
import type { SourceFile } from '../remote.ts';
import type { Task } from '../task.ts';
import { collect, tooLarge, withheldOf } from './files.ts';
import { LinkApi, link } from './link-api.ts';
import { chooseSandbox } from './resources.ts';

const MOST_BYTES = 10 * 2 ** 20;
const uploaded = z.object({ bundleSha256: z.string(), manifest: z.unknown().optional() });
const activated = link.nullable().catch(null);

export interface Publication {
  resource?: string;
  slug: string;
  name: string;
  description?: string;
  visibility?: string;
  confirmPublic?: boolean;
  dailySpendCapUsd?: string;
}

export async function publishApp(dir: string, { resource, ...fields }: Publication, task: Task): Promise<object> {
  const { signal } = task;
  const api = new LinkApi(signal);
  const { source, build, start, port, env } = chooseSandbox(dir, resource, api.account);
  const collected = await collect(dir, source.path, { mostBytes: MOST_BYTES, signal });
  const bundle = { files: bundleOf(collected.files), start, port, build: build || undefined };

  const created = await api.request({ method: 'POST', body: { ...fields, env } }, link);
  const { id } = created;
  try {
    task.progress(1, 3, 'steps of publishing done');
    const { bundleSha256, manifest } = await api.request(
      { method: 'PUT', id, action: 'bundle', body: bundle },
      uploaded,
    );
    task.progress(2, 3, 'steps of publishing done');
    const active = await api.request({ method: 'POST', id, action: 'publish', body: {} }, activated);
    const { url } = active ?? created;
    const serves = active?.bundleSha256 ?? bundleSha256;
    const warning = `The link serves bundle ${serves}, not the uploaded ${bundleSha256}: another publish came between.`;
    return {
      summary: `Published "${fields.name}" at ${url}. The first visit wakes it.`,
      url,
      appLinkId: id,
      bundleSha256: serves,
      manifest,
      ...(serves !== bundleSha256 && { warning }),
      ...withheldOf(collected),
    };
  } catch (error) {
    if (!(error instanceof SapiomError)) throw error;
    const state = error.code === 'NETWORK' ? 'but may not have' : 'without';
    throw new SapiomError(
      error.code,
      `${error.message} The link ${created.url} exists ${state} the new bundle.`,
      error.more,
    );
  }
}

function bundleOf(sources: SourceFile[]): Record<string, string> {
  const binary = sources.find(({ content }) => !isUtf8(content));
  if (binary) {
    throw new SapiomError('BUNDLE_BINARY_FILE', `${binary.path} is not UTF-8 text. Nothing was uploaded.`, {
      step: 'collect',
      hint: 'An App Link carries only text. Inline the file, or let the build fetch it.',
    });
  }
  const files = Object.fromEntries(sources.map(({ path, content }) => [path, content.toString()]));
  const bytes = Buffer.byteLength(JSON.stringify({ files }));
  if (bytes > MOST_BYTES) throw tooLarge(`${MOST_BYTES} bytes, with ${bytes} as JSON`);
  return files;
}
