import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { configFile } from '../support/gates.ts';
import { PAGES } from '../support/manual.ts';
import { tempDir } from '../support/temp.ts';
import { startPull } from '../integration/pulls/support.ts';

/** The arguments of each `assay` line in a page's shell blocks. */
function examplesIn(page: string) {
  const blocks = readFileSync(page, 'utf8').match(/^```(sh|console)\n.*?^```/gms) ?? [];
  const lines = blocks.join('\n').matchAll(/^(?:\$ )?(?:assay|npm run -s assay --) (.*?)(?: +#.*)?$/gm);
  return [...lines].map(([, args]) => args);
}

const FILES = {
  base: {
    ...configFile({ gates: [{ name: 'test', command: 'git --version' }] }),
    'store.ts': 'export class Store {\n  save() {}\n}\nexport const openStore = () => new Store();\n',
  },
  tip: { 'use.ts': "import { openStore } from './store';\nopenStore().save();\n" },
};

test.each(PAGES.filter((page) => examplesIn(page).length > 0))(
  'the commands in %s run as written',
  async (page) => {
    const { clone, origin, env, site } = await startPull(FILES);
    site.openPull({ number: 12 });
    clone.git(
      'fetch',
      '--quiet',
      origin.root,
      'feat:feature',
      'feat:left',
      'main:right',
      'feat:refs/tags/v2.0',
    );
    clone.git('checkout', '--quiet', 'feature');
    clone.write({ '.git/info/exclude': 'assay.*\n' });
    const places = { 'path/to/repository': clone.root, '"$GITHUB_STEP_SUMMARY"': join(tempDir(), 'summary') };

    for (const example of examplesIn(page)) {
      const args = example
        .split(/ +/)
        .map((word) => Object.entries(places).reduce((arg, [name, path]) => arg.replace(name, path), word));
      // Real agents run only in the tests that cut off their network.
      if (example.includes('agent/')) args.push('--dry-run');
      const { exitCode, stderr } = await runCli(args, { cwd: clone.root, env });
      expect(exitCode, `assay ${example}\n${stderr}`).toBe(0);
    }
  },
);
