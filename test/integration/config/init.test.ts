import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadConfig } from '../../../src-main/engine/config/index.ts';
import { installedPath } from '../../../src-main/engine/platform/install/index.ts';
import { changeOf, problemFrom, startApp } from '../../support/app.ts';
import { runCli } from '../../support/cli.ts';
import { configOf, packageJson } from '../../support/gates.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const ownFile = (path: string) => readFileSync(installedPath(path), 'utf8');

test('assay init writes a configuration that loads, with the detected gates', async () => {
  const repo = repoWith({
    base: { 'package.json': packageJson({ test: 'x', lint: 'y' }) },
    tip: { 'src/a.ts': '' },
  });
  const { exitCode, stdout } = await runCli(['-C', repo.path('src'), 'init']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('Created .framework/config.yaml');

  repo.write({ '.framework/reviews/1-review.md': 'A report.' });
  expect(repo.git('status', '--porcelain', '--untracked-files=all')).not.toContain('reviews');
  const config = await loadConfig(await changeOf(repo, { uncommitted: true }), { trustConfig: true });
  expect(config.gates?.map(({ command }) => command)).toEqual(['npm run test', 'npm run lint']);
  expect(config.mode).toEqual((await configOf({})).mode);
});

test('it works before the first commit, and never overwrites', async () => {
  const { client } = startApp();
  const repo = TestRepo.init().write({ '.framework/Config.yml': '# Mine\n' });
  expect((await client.config.init({ repo: repo.root })).kept).toEqual(['.framework/config.yaml']);
  repo.write({ '.framework/modes/review.yaml': 'edited' });
  expect((await client.config.init({ repo: repo.root })).created).toEqual([]);
  expect([repo.read('.framework/Config.yml'), repo.read('.framework/modes/review.yaml')]).toEqual([
    '# Mine\n',
    'edited',
  ]);
});

test('it does not write through a link', async () => {
  const [repo, elsewhere] = [TestRepo.init(), tempDir()];
  symlinkSync(elsewhere, repo.path('.framework'));
  expect((await problemFrom(startApp().client.config.init({ repo: repo.root }))).code).toBe('WRITE_FAILED');
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("Assay's own configuration is valid, and its schema is the current one", async () => {
  const repo = TestRepo.init();
  await startApp().client.config.init({ repo: repo.root });
  const schema = '.framework/schemas/config.schema.json';
  expect(JSON.parse(ownFile(schema))).toEqual(JSON.parse(repo.read(schema)));

  const paths = ['config.yaml', 'rules/untrusted-branch.md', 'checklists/released.md'].map(
    (path) => `.framework/${path}`,
  );
  const own = Object.fromEntries(paths.map((path) => [path, ownFile(path)]));
  const config = await configOf(own, { 'src-main/a.ts': 'a', 'resources/demo/a.js': 'b' });
  expect([...config.ignored.keys()]).toEqual(['resources/demo/a.js']);
  expect(config.rules).toMatchObject([{ files: ['src-main/a.ts'] }]);
});
