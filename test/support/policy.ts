import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './server.ts';

export function policyFile(policy: object | string) {
  const file = join(scratchFolder(), 'policy.json');
  writeFileSync(file, typeof policy === 'string' ? policy : JSON.stringify(policy));
  return file;
}

export const withPolicy = (policy: object) => ['--policy-file', policyFile(policy)];

export function auditLog() {
  const file = join(scratchFolder(), 'audit.jsonl');
  const text = () => readFileSync(file, 'utf8');
  const entries = (event: string) =>
    text()
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((entry) => entry.event === event);
  return { file, flags: ['--audit-log', file], text, entries };
}
