import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type HttpServer, startHttpServer } from '../../scripts/http-server.ts';
import { scratchFolder } from '../support/server.ts';

const SUITE = ['--import', './test/support/node-20.js', 'node_modules/@modelcontextprotocol/conformance/dist/index.js'];
const BOTH = [
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
];

/** The other scenarios call fixture tools, or need a capability that the server does not declare. */
const SCENARIOS = {
  '2025-11-25': [...BOTH, 'server-initialize', 'server-session-lifecycle', 'ping'],
  '2026-07-28': [...BOTH, 'server-stateless', 'http-header-validation', 'sep-2164-resource-not-found', 'caching'],
};
/** These checks call a fixture tool, test_missing_capability. */
const NEED_FIXTURES: Record<string, string[]> = {
  'server-stateless': ['sep-2575-server-rejects-undeclared-capability', 'sep-2575-missing-capability-http-400'],
};

const home = mkdtempSync(join(tmpdir(), 'sapwright-'));
let server: HttpServer;
beforeAll(async () => {
  // The suite cannot send a token.
  server = await startHttpServer(['--demo', '--no-auth'], home);
});
afterAll(async () => {
  await server.stop();
  rmSync(home, { recursive: true });
});

describe.each(Object.entries(SCENARIOS))('MCP %s', (version, scenarios) => {
  test.each(scenarios)('%s', async (scenario) => {
    const folder = scratchFolder();
    const args = ['server', '--url', server.url.href, '--scenario', scenario, '--spec-version', version, '-o', folder];
    const output = await new Promise<string>((resolve) =>
      execFile(process.execPath, [...SUITE, ...args], (_, stdout, stderr) => resolve(stdout + stderr)),
    );
    expect(readdirSync(folder), output).toHaveLength(1);
    const checks = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0], 'checks.json'), 'utf8'));
    const having = (...wanted: string[]) => checks.filter(({ status }) => wanted.includes(status)).map(({ id }) => id);
    expect(having('FAILURE', 'WARNING'), output).toEqual(NEED_FIXTURES[scenario] ?? []);
    expect(having('SUCCESS')).not.toEqual([]);
  });
});
