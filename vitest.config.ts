import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/{unit,integration}/**/*.test.ts'] } },
      { extends: true, test: { name: 'long', include: ['test/long/**/*.test.ts'] } },
    ],
    // By default Vitest leaves a core free, which on two cores runs one file at a time.
    maxWorkers: '100%',
    globalSetup: ['test/support/temp.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // Real git and real child processes: the limit catches hangs, and measures nothing.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
