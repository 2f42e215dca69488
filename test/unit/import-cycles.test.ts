import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const component = (code: string, opening = '<script lang="ts">') =>
  `${opening}\n  ${code}\n</script>\n<p>It's here</p>\n`;

test('the linter names each import circle, through types and components too', () => {
  const { root } = new TestRepo(tempDir()).write({
    'src-main/contract/a.ts': "import type { B } from '#contract/b.ts';\n",
    'src-main/contract/b.ts': "export type { A } from './a.ts';\n",
    'src-renderer/List.svelte': component("import type { Item } from './state.ts';"),
    'src-renderer/Row.svelte': component(
      "import List from './List.svelte';",
      '<script\n  lang="ts"\n  generics="T extends Map<string, number>"\n>',
    ),
    'src-renderer/state.ts': "export const load = () => import('./Row.svelte');\n",
    'src-renderer/Tree.svelte': component("import Tree from './Tree.svelte';\n  import './leaf.ts';"),
    'src-renderer/leaf.ts': "// import './Tree.svelte';\n",
  });
  const { status, stderr } = spawnSync(process.execPath, [resolve('scripts/import-cycles.ts')], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(
    stderr
      .replace(/\S*[\\/]/g, '')
      .trim()
      .split('\n'),
  ).toEqual([
    'Import circle: a.ts → b.ts → a.ts',
    'Import circle: List.svelte → state.ts → Row.svelte → List.svelte',
  ]);
  expect(status).toBe(1);
});
