import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { STORE_FORMAT } from '../../../src-main/engine/platform/store/index.ts';
import { startApp } from '../../support/app.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import { tempDir } from '../../support/temp.ts';
import { FIXTURES, readEverything, record, ROOT, storedRepo } from './fixture.ts';

if (import.meta.env.MODE === 'record') test(`format ${STORE_FORMAT} is recorded`, record);

const formats = readdirSync(FIXTURES);

test('the present format has a fixture, with a row in every table', () => {
  const dump = readFileSync(join(FIXTURES, `format-${STORE_FORMAT}`, 'assay.sql'), 'utf8');
  const tables = [...dump.matchAll(/^CREATE TABLE (\w+)/gm)].map(([, name]) => name);
  expect(tables).toContain('conversations');
  expect(tables.filter((name) => !dump.includes(`INSERT INTO ${name} `))).toEqual([]);
});

test.each(formats)('what was stored in %s opens whole', async (format) => {
  const repo = storedRepo();
  const before = fingerprint(repo);
  const root = JSON.stringify(repo.root).slice(1, -1);
  const read = (name: string, rootAs: string) =>
    readFileSync(join(FIXTURES, format, name), 'utf8').replaceAll(ROOT, rootAs);
  const home = tempDir('home');
  new Sqlite(join(home, 'assay.db')).exec(read('assay.sql', repo.root)).close();
  copyFileSync(join(FIXTURES, format, 'settings.json'), join(home, 'settings.json'));

  const started = startApp({ ASSAY_HOME: home });
  const expected = JSON.parse(read('expected.json', root));
  // The fixture recorded this setting's default, which the user never stored and which is now another.
  expected.settings.reviewPrompt = JSON.parse(read('settings.json', root)).reviewPrompt ?? 'auto';
  // A later version may add fields, and may not lose or change any.
  expect(await readEverything(started, repo)).toMatchObject(expected);
  expect((await started.client.app.info()).notices).toEqual([]);

  repo.git('checkout', '--quiet', '--detach');
  repo.git('reset', '--soft', 'main');
  repo.write({ '.git/assay-review.json': read('journal.json', root) });
  expect(await started.client.reviewMode.exit({ repo: repo.root })).toMatchObject({ returnedTo: 'feat' });
  expect(fingerprint(repo)).toEqual(before);
});
