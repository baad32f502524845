import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    env: { BROWSER: 'none' },
    maxWorkers: 3,
    // The tests of installation run apart: they need a registry, and packing rebuilds dist under other tests.
    ...(mode === 'install'
      ? { include: ['test/install/*.test.ts'], testTimeout: 900_000, hookTimeout: 900_000 }
      : { include: ['test/**/*.test.ts'], exclude: ['test/install'], testTimeout: 60_000, hookTimeout: 180_000 }),
  },
}));
