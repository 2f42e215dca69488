import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

/** What every command or every review loads. Node is slow to find and link their hundreds of files. */
const BUNDLED = [
  '@exodus/bytes',
  '@orpc/client',
  '@orpc/contract',
  '@orpc/server',
  '@secretlint/core',
  '@secretlint/profiler',
  '@secretlint/secretlint-rule-preset-recommend',
  'atomically',
  'commander',
  'diff',
  'env-paths',
  'ignore',
  'jsonc-parser',
  'leven',
  'lru-cache',
  'marked',
  'p-map',
  'picomatch',
  'saxes',
  'semver',
  'smol-toml',
  'yaml',
  'zod',
];

export default defineConfig({
  main: {
    build: {
      // The CLI shares these bundles, and runs on an older Node than Electron's.
      target: 'node22.19',
      externalizeDeps: { exclude: BUNDLED },
      rollupOptions: {
        input: {
          cli: 'src-main/hosts/cli/main.ts',
          'gate-watchdog': 'src-main/engine/gates/process/watchdog-main.ts',
          parser: 'src-main/engine/code/symbols/parsing/parser-process.ts',
          electron: 'src-main/hosts/electron/main.ts',
        },
        // Every command loads the whole contract, which is quicker as one file than as twenty.
        output: { codeSplitting: { groups: [{ name: 'contract', test: /src-main[\\/]contract[\\/]/ }] } },
      },
    },
  },
  preload: {
    build: {
      rollupOptions: {
        input: 'src-preload/index.ts',
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: 'index.cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte({ configFile: false })],
    build: { minify: true, reportCompressedSize: false, rollupOptions: { input: 'src-renderer/index.html' } },
  },
});
