import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { sha256 } from '../work/sha256.ts';
import { FlowError } from './errors.ts';
import { checkName, FLOW_VERSION, type Flow, parseFlow } from './flow.ts';

const EXTENSION = '.json';

/** Flows, and the folders for their journals and approved plans, under Sapwright's home. */
export class FlowStore {
  constructor(private readonly home: string) {}

  get names(): string[] {
    const folder = join(this.home, 'flows');
    const files = existsSync(folder) ? readdirSync(folder).sort() : [];
    return files.filter((file) => file.endsWith(EXTENSION)).map((file) => file.slice(0, -EXTENSION.length));
  }

  load(name: string): Flow {
    const file = this.fileOf(name);
    if (!existsSync(file))
      throw new FlowError(`There is no flow ${JSON.stringify(name)}. Flows: ${this.names.join(', ') || 'none'}.`);
    try {
      const flow = parseFlow(JSON.parse(new TextDecoder().decode(readFileSync(file))));
      // The journal goes by the name, so a copied file must not share its original's.
      return this.fileOf(flow.name) === file ? flow : { ...flow, name };
    } catch (error) {
      throw new FlowError(`${file}: ${(error as Error).message}`);
    }
  }

  /** A flow of the same name is kept beside it, as `replaced`. */
  save(draft: Omit<Flow, 'version'>): { flow: Flow; file: string; replaced?: string } {
    const flow = parseFlow({ version: FLOW_VERSION, ...draft });
    const file = this.fileOf(flow.name);
    const replaced = existsSync(file) ? `${file}.previous` : undefined;
    if (replaced) copyFileSync(file, replaced);
    writeJson(file, flow);
    return { flow, file, replaced };
  }

  folderOf(kind: 'journals' | 'plans', { name }: Flow): string {
    return join(this.home, kind, fileName(name));
  }

  /** It is locked while a run works in that SAP session. */
  fileOfSession(session: object): string {
    return join(this.home, 'locks', sha256(JSON.stringify(session)).slice(0, 16));
  }

  private fileOf(name: string): string {
    return join(this.home, 'flows', fileName(name) + EXTENSION);
  }
}

export function writeJson(file: string, data: object): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, `${JSON.stringify(data, null, 2)}\n`, { mode: 0o600 });
}

export function fileName(name: string): string {
  return checkName(name.normalize('NFC')).toLowerCase();
}
