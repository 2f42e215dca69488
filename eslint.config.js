import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each row of the engine imports only from the rows above it. */
const ENGINE_ROWS = [
  ['platform'],
  ['git'],
  ['change', 'review-mode', 'config'],
  ['code'],
  ['triage', 'gates'],
  ['models'],
  ['overview'],
  ['review', 'chat'],
  ['pulls'],
  ['support'],
];

const engine = (folder) => `src-main/engine/${folder}`;
const forbid = (target, ...from) => ({ target, from });

const rowZones = ENGINE_ROWS.flatMap((row, index) =>
  row.map((folder) => {
    const notAbove = ENGINE_ROWS.slice(index).flat();
    return forbid(engine(folder), ...notAbove.filter((other) => other !== folder).map(engine));
  }),
).filter(({ from }) => from.length > 0);

const layerZones = [
  forbid('src-main', 'src-renderer', 'src-preload', 'test'),
  forbid('src-main/contract', 'src-main/engine', 'src-main/api', 'src-main/hosts'),
  forbid('src-main/engine', 'src-main/api', 'src-main/hosts'),
  forbid('src-main/api', 'src-main/hosts'),
  forbid('src-main/hosts', 'src-main/engine'),
  { target: ['src-renderer', 'src-preload'], from: 'src-main', except: ['./contract'] },
  forbid('src-renderer/ui', ...['client', 'commands', 'features', 'views'].map((at) => `src-renderer/${at}`)),
  forbid(['src-renderer/client', 'src-renderer/commands'], 'src-renderer/features', 'src-renderer/views'),
  forbid('src-renderer/features', 'src-renderer/views'),
];

const NO_ELECTRON = { group: ['electron'], message: 'Importing electron from plain Node starts a download.' };
const NO_NODE = { group: ['node:*'], message: 'This code also runs in a browser.' };

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results', 'playwright-report', 'resources/demo']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { ignores: ['src-renderer/**'], languageOptions: { globals: globals.node } },
  { files: ['src-renderer/**', 'test/e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['src-*/**/*.{ts,svelte}'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/resolver-next': [createNodeResolver()] },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones: [...rowZones, ...layerZones] }],
      'no-restricted-imports': ['error', { patterns: [NO_ELECTRON] }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src-main/**/*.ts', 'src-preload/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['src-main/contract/**/*.ts', 'src-renderer/**/*.{ts,svelte}'],
    rules: { 'no-restricted-imports': ['error', { patterns: [NO_ELECTRON, NO_NODE] }] },
  },
  {
    files: ['src-main/hosts/electron/**/*.ts', 'src-preload/**/*.ts'],
    rules: { 'no-restricted-imports': 'off' },
  },
);
