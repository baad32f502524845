import { isUtf8 } from 'node:buffer';
import { segment } from '../api.ts';
import type { SourceFile } from '../remote.ts';
import type { Gateway } from './gateway.ts';

const PART_BYTES = 5 * 2 ** 20;

/** Writes one file into a sandbox. JSON carries only text, so other bytes, and large files, go in parts. */
export async function upload(gateway: Gateway, sandboxPath: string, { path, content }: SourceFile): Promise<void> {
  const target = path.split('/').map(segment).join('/');
  if (content.length <= PART_BYTES && isUtf8(content)) {
    await gateway.request('PUT', `${sandboxPath}/filesystem/${target}`, { content: content.toString() });
    return;
  }
  const { uploadId } = await gateway.request('POST', `${sandboxPath}/filesystem/multipart/initiate/${target}`, {});
  const transfer = `${sandboxPath}/filesystem/multipart/${segment(String(uploadId))}`;
  try {
    const parts: object[] = [];
    for (let offset = 0; offset < content.length; offset += PART_BYTES) {
      const partNumber = parts.length + 1;
      const form = new FormData();
      form.append('file', new Blob([content.subarray(offset, offset + PART_BYTES)]));
      const { etag } = await gateway.request('PUT', `${transfer}/part?partNumber=${partNumber}`, form);
      parts.push({ partNumber, etag });
    }
    await gateway.request('POST', `${transfer}/complete`, { parts });
  } catch (error) {
    // Also after a cancellation, so that no parts are left behind.
    await gateway.request('DELETE', transfer, undefined, { signal: undefined, deadlineMs: 5000 }).catch(() => {});
    throw error;
  }
}
