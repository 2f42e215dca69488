import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../src-main/api/parts/store.ts';
import { problemFrom, startApp } from '../../support/app.ts';
import { taxRepo } from '../../support/chat.ts';
import { CLI_SOURCE, runCli } from '../../support/cli.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { claim, findings } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { startReviewers } from '../review/support.ts';
import { reviewerOf } from '../triage/support.ts';

const PAGE = 4096;

/** A home with one comment and `count` saved values, and the page that holds the middle value zeroed. */
async function homeWithHole(count: number) {
  const repo = taxRepo();
  const { app, comment } = reviewerOf(repo);
  await comment('Keep me', 'src/tax.ts', 2);
  const db = openStore(app);
  const insert = db.prepare('INSERT INTO view_state VALUES (?, ?)');
  db.transaction(() => {
    for (let at = 0; at < count; at++) insert.run(`k${at}`, JSON.stringify(`value ${at}.`.padEnd(3000)));
  })();
  await app.close();

  const path = join(app.home, 'assay.db');
  const place = readFileSync(path).lastIndexOf(`value ${count / 2}.`);
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(PAGE), 0, PAGE, place - (place % PAGE));
  closeSync(file);
  return { home: app.home, damaged: readFileSync(path), restart: () => reviewerOf(repo, startApp(app.env)) };
}

test('a database with a bad page is set aside, and all but that page is carried over', async () => {
  const { home, damaged, restart } = await homeWithHole(10);
  const { client, places } = restart();
  const { notices } = await client.app.info();
  const kept = join(home, String(readdirSync(home).find((name) => /damaged-\d+$/.test(name))));
  expect(notices).toEqual([expect.stringContaining(kept)]);
  expect(readFileSync(kept).equals(damaged)).toBe(true);
  expect(await places()).toEqual({ 'Keep me': 'tip src/tax.ts:2' });
  expect(Object.keys(await client.app.viewState()).join(' ')).toBe('k0 k1 k2 k3 k4 k6 k7 k8 k9');
});

test('damage in a large database is named when it is met, and mended at the next start', async () => {
  const { restart } = await homeWithHole(2400);
  const first = restart();
  expect(await problemFrom(first.client.app.viewState())).toMatchObject({ code: 'STORE_DAMAGED' });
  await first.app.close();
  const { client } = restart();
  expect((await client.app.info()).notices).toEqual([expect.stringContaining('damaged')]);
  expect(Object.keys(await client.app.viewState())).toHaveLength(2399);
});

/** SQLite then fails as it does on a full disk. Returns what makes room again. */
function fillDisk(app: ReturnType<typeof startApp>['app']) {
  const db = openStore(app);
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true })}`);
  return () => db.pragma('max_page_count = 1000000');
}

test('a full disk is named, loses nothing that was saved, and needs no restart', async () => {
  const { app, comment, places } = reviewerOf(taxRepo());
  await comment('Before', 'src/tax.ts', 1);
  const makeRoom = fillDisk(app);
  const long = 'Long. '.repeat(2000).trim();
  expect(await problemFrom(comment(long, 'src/tax.ts', 2))).toMatchObject({ code: 'DISK_FULL' });
  expect(Object.keys(await places())).toEqual(['Before']);
  makeRoom();
  await comment(long, 'src/tax.ts', 2);
  expect(Object.keys(await places())).toEqual(['Before', long]);
});

test('a review on a full disk still gives its result, and says that it is not stored', async () => {
  const fault = claim('src/tax.ts', 'const rate = 2;', { body: 'It is wrong. '.repeat(500) });
  const { app, review } = await startReviewers(taxRepo().root, { correctness: findings(fault) });
  fillDisk(app);
  const result = await review();
  expect(result.findings).toContainEqual(expect.objectContaining({ title: fault.title }));
  expect(result.notes).toContainEqual(expect.stringMatching(/not stored.*disk is full/));
});

test.skipIf(ON_WINDOWS).each(['init', 'review --no-model --report', 'enter'])(
  'where no byte can be written, `assay %s` names the cause and leaves no stump',
  (command) => {
    const repo = taxRepo();
    const before = fingerprint(repo);
    const limited = [
      '-c',
      'ulimit -f 0; exec "$@"',
      'sh',
      process.execPath,
      CLI_SOURCE,
      ...command.split(' '),
    ];
    // A full disk fails the write, and sends no signal as this limit does.
    const NODE_OPTIONS = "--import=data:text/javascript,process.on('SIGXFSZ',()=>{})";
    // Node writes its compile cache on exit, when that handler is already gone.
    const env = {
      ...process.env,
      ASSAY_HOME: tempDir('home'),
      NODE_OPTIONS,
      NODE_DISABLE_COMPILE_CACHE: '1',
    };
    const { status, stderr } = spawnSync('sh', limited, { cwd: repo.root, env, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('disk') });
    expect(fingerprint(repo)).toEqual(before);
  },
);

test('several processes that start at once on a new home all store their review', async () => {
  const repo = taxRepo();
  const env = { ASSAY_HOME: tempDir('home') };
  const run = () => runCli(['review', '--no-model', '--format', 'json'], { cwd: repo.root, env });
  const results = (await Promise.all([run(), run(), run()])).map(({ json }) => json());
  expect(results).toMatchObject(Array(3).fill({ verdict: 'pass', notes: [] }));
  expect(await startApp(env).client.review.runs({ repo: repo.root, range: {} })).toHaveLength(3);
});
