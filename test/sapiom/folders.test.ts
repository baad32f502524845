import { posix, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { isInside } from '../../src/sapiom/folders.ts';

// check drops the type errors of files inside its built-in API, and an upload keeps to the project.
test.each([
  ['D:/agents/index.ts', 'C:\\tools\\built-in', win32, false],
  ['//server/share/index.ts', 'C:\\tools\\built-in', win32, false],
  ['c:/Tools/built-in/agent.ts', 'C:\\tools\\built-in', win32, true],
  ['/app-old/site', '/app', posix, false],
  ['/app/..site', '/app', posix, true],
  ['/app', '/app', posix, true],
])('%s within %s', (path, folder, platform, inside) => {
  expect(isInside(path, folder, platform)).toBe(inside);
});
