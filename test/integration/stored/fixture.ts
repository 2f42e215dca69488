// `npx vitest run --mode record stored/formats` records the present format. A released fixture is never edited.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { openStore } from '../../../src-main/api/parts/store.ts';
import { STORE_FORMAT, type Database } from '../../../src-main/engine/platform/store/index.ts';
import type { startApp } from '../../support/app.ts';
import { collect, taxRepo } from '../../support/chat.ts';
import { listen } from '../../support/network.ts';
import type { TestRepo } from '../../support/repo.ts';
import { claim, findings } from '../../support/reviewers.ts';
import { startReviewers } from '../review/support.ts';

export const FIXTURES = join(import.meta.dirname, 'formats');
export const ROOT = '{{root}}';

/** Its commits have the same ids on every run. */
export function storedRepo() {
  const repo = taxRepo();
  repo.git('config', 'user.name', 'Reviewer');
  return repo;
}

const EDIT = { path: 'src/tax.ts', search: '  const rate = 2;\n', replace: '  const rate = 20;\n' };

/** All that a user can get back, through the contract. */
export async function readEverything({ client, openChange }: ReturnType<typeof startApp>, repo: TestRepo) {
  const at = { repo: repo.root };
  const recent = (await client.repo.recent()).map(({ root, openedAt }) => ({ root, openedAt }));
  const changeId = (await openChange(repo)).id;
  const conversations = await client.chat.conversations.list(at);
  const runs = await client.review.runs({ changeId });
  // A stored fix counts as applied only while the file holds it.
  const unfixed = repo.read(EDIT.path);
  repo.write({ [EDIT.path]: unfixed.replace(EDIT.search, EDIT.replace) });
  const { applied } = await client.chat.fixes.check({ ...at, changeId, edits: [EDIT] });
  repo.git('checkout', '--quiet', '.');
  return {
    recent,
    settings: await client.settings.get(),
    viewState: await client.app.viewState(),
    conversations: await Promise.all(
      conversations.map(({ id }) => client.chat.conversations.get({ conversationId: id })),
    ),
    snippet: (await client.chat.snippets.list(at)).find(({ label }) => label === 'Rounding'),
    fix: applied?.id,
    runs: await Promise.all(runs.map(({ id }) => client.review.get({ runId: id, changeId }))),
    triage: await client.triage.list({ target: { changeId } }),
    progress: await client.progress.get({ changeId }),
  };
}

function dump(db: Database) {
  const sql = "SELECT name, type, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%' ORDER BY rowid";
  const statements = db
    .prepare(sql)
    .all()
    .flatMap(({ name, type, sql }) => {
      if (type !== 'table') return [sql];
      const values = db.pragma(`table_info(${name})`).map((column) => `quote(${column.name})`);
      const rows = db.prepare(`SELECT ${values.join(" || ', ' || ")} FROM ${name}`).pluck();
      return [sql, ...rows.all().map((row) => `INSERT INTO ${name} VALUES (${row})`)];
    });
  return [...statements, `PRAGMA user_version = ${STORE_FORMAT}`, ''].join(';\n');
}

export async function record() {
  const repo = storedRepo();
  const faults = [
    claim('src/tax.ts', 'const rate = 2;'),
    claim('src/discount.ts', 'Math.min(years, 5) * 17'),
  ];
  const started = await startReviewers(repo.root, { correctness: findings(...faults) });
  const { app, client, server, review, openChange } = started;
  const at = { repo: repo.root };
  const site = await listen(
    createServer((_, response) => response.setHeader('content-type', 'text/plain').end('Rates')),
  );

  await client.settings.update({ theme: 'dark', excludedPaths: ['vault/**'], privateUrlHosts: [site] });
  await client.app.saveViewState({ key: 'panes', value: [20, 50, 30] });
  await client.repo.open({ path: repo.root });
  await client.chat.pages.fetch({ url: `http://${site}/rates` });
  await client.chat.snippets.save({ label: 'Rounding', text: 'Check the rounding.' });
  const changeId = (await openChange(repo, { branch: 'feat', base: { kind: 'divergence', ref: 'main' } })).id;
  const target = { changeId };

  const [dismissed, edited] = (await review()).findings.filter(({ severity }) => severity === 'warning');
  await client.triage.decide({
    target,
    finding: dismissed,
    decision: { action: 'dismiss', reason: 'Agreed.' },
  });
  await client.triage.decide({ target, finding: edited, decision: { action: 'accept' } });
  const place = { path: 'src/tax.ts', side: 'base', line: 2, endLine: 3 } as const;
  await client.triage.saveComment({ target, comment: { id: 'said', body: 'Why not 20 %? 税', place } });
  await client.triage.saveDraft({ target, comment: { id: 'unsaid', body: 'And also', place } });
  await client.triage.replyAsAgent({ ...at, id: 'said', body: 'It was asked for.', agent: 'test-agent' });
  const suggested = {
    id: 'settled',
    body: '',
    suggestion: EDIT.replace,
    place: { ...place, side: 'tip', endLine: 2 },
  } as const;
  await client.triage.saveComment({ target, comment: suggested });
  await client.agentLoop.send({ target, findings: [edited], note: 'Two things.' });
  await client.triage.setStatus({ ...at, id: 'settled', status: 'resolved' });
  await client.triage.finish({ target, decision: 'request-changes', note: 'Nearly.' });
  await client.agentLoop.request({ ...at, range: {}, agent: 'test-agent', message: 'Look again.' });
  repo.git('branch', '-m', 'feat', 'draft');
  repo.git('branch', '-m', 'draft', 'feat');
  await client.triage.list({ target: { ...at, range: {} } });
  await client.progress.mark({ changeId, targets: [{ path: 'src/tax.ts' }], viewed: true });
  server.reply({ toolCalls: [{ name: 'read_file', input: { path: 'src/tax.ts' } }] }, 'See src/tax.ts:2.');
  await collect(client.chat.send({ ...at, changeId, text: 'Is the rate right?' }));
  await client.chat.fixes.apply({ ...at, changeId, edits: [EDIT], target: 'workingTree' });
  repo.git('checkout', '--quiet', '.');

  const files = {
    'assay.sql': dump(openStore(app)),
    'settings.json': readFileSync(app.settings.path, 'utf8'),
    'expected.json': `${JSON.stringify(await readEverything(started, repo), null, 1)}\n`,
    'journal.json': await client.reviewMode
      .enter({ ...at, range: {} })
      .then(() => repo.read('.git/assay-review.json')),
  };
  const folder = join(FIXTURES, `format-${STORE_FORMAT}`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, name), text.replaceAll(repo.root, ROOT));
}
