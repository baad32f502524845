import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { FileError } from '../../files/errors.ts';
import { outputPath, writeWhole } from '../../files/output.ts';
import type { Environment } from '../../sap/driver.ts';
import { html } from './html.ts';
import { layOut, summaryOf } from './layout.ts';
import { Recording } from './record.ts';

const QUICK_STEPS = 100;

export interface Naming {
  title?: string;
  file?: string;
}

/** A recording, and the file that it becomes. */
export class EvidenceFile extends Recording {
  private title = 'Work in SAP';
  private path?: string;

  constructor(
    private readonly environment: Environment,
    private readonly folder: string,
    naming: Naming,
  ) {
    super();
    this.rename(naming);
  }

  /** An unusable name fails now, and changes nothing. */
  rename({ title = this.title, file }: Naming): void {
    if (file !== undefined) {
      if (!/\.(docx|html)$/i.test(file)) throw new FileError('file must end in .docx or .html.');
      this.path = outputPath(file, this.folder);
    }
    this.title = title;
  }

  /** Writes the file and ends the recording. After a failure it goes on. */
  async finish(): Promise<string[]> {
    const receipt = await this.write(this.path ?? this.newPath('docx'));
    this.environment.witness = undefined;
    return receipt;
  }

  /** The server may be ended within seconds, which is too soon for a long .docx. */
  async leave(): Promise<void> {
    const isSlow = this.evidence(this.title).entries.length > QUICK_STEPS && !isHtml(this.path);
    if (isSlow) await this.write(this.newPath('html'));
    await (isSlow ? this.finish() : this.finishAnywhere());
  }

  /** For when nobody is left to choose another name. A page needs little memory. */
  finishAnywhere(): Promise<string[]> {
    return this.finish().catch(() => {
      this.path = this.newPath('html');
      return this.finish();
    });
  }

  private async write(path: string): Promise<string[]> {
    const evidence = this.evidence(this.title);
    const blocks = layOut(evidence);
    const parts = isHtml(path)
      ? html(this.title, blocks)
      : [await (await import('./docx.ts')).docx(this.title, blocks)];
    const hash = createHash('sha256');
    await writeWhole(path, async (stream) => {
      for (const part of parts) {
        hash.update(part);
        if (!stream.write(part)) await once(stream, 'drain');
      }
    });
    const sha256 = hash.digest('hex');
    await this.environment.audit.note({ event: 'evidence', file: path, sha256 });
    return [`Wrote ${path}: ${summaryOf(evidence.entries)}.`, ...evidence.limits, `SHA-256: ${sha256}`];
  }

  private newPath(format: 'docx' | 'html'): string {
    return outputPath(`evidence-${new Date().toISOString().replace(/[:.]/g, '-')}.${format}`, this.folder);
  }
}

function isHtml(path = ''): boolean {
  return /\.html$/i.test(path);
}
