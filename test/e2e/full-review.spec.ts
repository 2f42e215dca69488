import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { App, connectInProcess } from '../../src-main/api/index.ts';
import { ensureDemo } from '../../src-main/engine/support/demo/index.ts';
import { runCli } from '../support/cli.ts';
import { cite, claim, findings, playing, roleOf, rulings, vote, type Script } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startGoogle, startOpenAi } from '../support/vendors/index.ts';
import { expect, shopRepo, test } from './chat-page.ts';
import { chooseBranches, exitReview, openPicker, runCommand, startReview, toastsOf } from './pages.ts';

const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'AI review' });
const sectionOf = (page: Page, name: string) => panelOf(page).getByRole('group', { name, exact: true });
const verdictOf = (page: Page) => panelOf(page).getByRole('region', { name: 'Verdict' });
const dialogOf = (page: Page) => page.getByRole('dialog', { name: 'Run an AI review' });
const runButtonOf = (page: Page) => page.getByRole('button', { name: 'Run AI review…' }).first();

async function confirmRun(page: Page) {
  const button = dialogOf(page).getByRole('button', { name: 'Run', exact: true });
  await expect(button).toBeEnabled();
  await expect(button).not.toHaveAttribute('aria-busy');
  await button.click();
}

async function unfold(page: Page, name: string) {
  await sectionOf(page, name).getByRole('heading').click();
  return sectionOf(page, name);
}

const INJECTION = 'SQL injection through the code';
const DEMO: Script = {
  requirements: {
    json: {
      requirements: [
        {
          text: 'The receipt shows the discount',
          status: 'missing',
          code: [],
          tests: [],
          document: 'docs/requirements/discount-codes.md',
          explanation: 'No line prints it.',
        },
      ],
    },
  },
  security: findings(
    claim('src/discounts.js', "db.get(`SELECT * FROM discounts WHERE code = '${code}'`)", {
      severity: 'critical',
      title: INJECTION,
      body: '`code` comes from the request and is put into the statement as it is.',
      scenario: "The code `' OR 1=1 --` finds the first discount.",
      replacement: "db.get('SELECT * FROM discounts WHERE code = ?', [code])",
    }),
  ),
  correctness: findings(
    claim('src/checkout.js', 'const discount = code ?', { title: 'No code crashes the order' }),
  ),
  refuter: (request) =>
    rulings(request, (title) =>
      title.startsWith('No code')
        ? {
            verdict: 'refuted',
            reason: 'discountOn handles null.',
            proof: cite('src/checkout.js', 'await findDiscount(db, code)'),
          }
        : {},
    ),
  split: vote('critical', 'Any customer reaches the query.'),
};

test('the demo is reviewed with three providers and its gates, and the report is saved', async ({
  page,
  serve,
  model,
}) => {
  const { repo, branch } = await ensureDemo(tempDir('demo'), 'git');
  await using second = await startOpenAi();
  await using third = await startGoogle();
  const finalVote = Promise.withResolvers<ReturnType<typeof vote>>();
  model.respond(playing({ ...DEMO, finalVote: () => finalVote.promise }));
  second.respond(playing({ findingVote: vote('warning', 'It needs a login.'), finalVote: vote('fail') }));
  third.respond(playing({ finalVote: vote('fail') }));
  await serve({ path: repo, env: { ...model.env, ...second.env, ...third.env } });
  await startReview(page, { branch, mode: 'Read-only' });

  await runButtonOf(page).click();
  const dialog = dialogOf(page);
  await expect(dialog).toContainText(/Estimate\s*about \$\d/);
  await expect(dialog.getByLabel('Cap in USD')).toHaveValue('5');
  await expect(dialog.getByRole('region', { name: 'Gates' })).toContainText(/npm (run )?test/);
  await expect(dialog.getByRole('checkbox')).not.toBeChecked();
  await dialog.getByRole('checkbox').check();
  expect(model.requests).toEqual([]);
  await confirmRun(page);

  // The final vote is held back, so all this shows while the review runs.
  await expect(sectionOf(page, 'Confirmed so far')).toContainText(INJECTION, { timeout: 60_000 });
  await expect(sectionOf(page, 'Gates')).toContainText('failed (new)');
  await expect(sectionOf(page, 'Layers')).toContainText(/Correctness[^]*done/i);
  await sectionOf(page, 'Confirmed so far').getByRole('button', { name: 'src/discounts.js:2' }).click();
  const card = page.getByRole('article', { name: `Critical: ${INJECTION}` });
  await expect(card).toContainText(
    /model: security[^]*How it fails: The code[^]*Checked: applies and parses/,
  );
  finalVote.resolve(vote('fail'));

  await expect(verdictOf(page)).toContainText(/Full review\s*Fail/);
  await expect(sectionOf(page, 'Required fixes')).toContainText(INJECTION);
  await expect(card).toBeVisible();
  await unfold(page, 'Required fixes');
  await sectionOf(page, 'Gates').getByText('Output of').click();
  await expect(sectionOf(page, 'Gates').locator('pre')).toContainText('fail');
  await expect(await unfold(page, 'Requirements')).toContainText(/shows the discount\s*missing/);
  await expect(await unfold(page, 'Consensus log')).toContainText(/warning \(dissent\)\s*It needs a login/);
  await expect(await unfold(page, 'Dropped findings')).toContainText(/refuted\s*discountOn handles null/);

  await panelOf(page).getByRole('button', { name: 'Save the report' }).click();
  const path = `.framework/reviews/${branch.replace('/', '-')}-review.md`;
  await expect(toastsOf(page)).toContainText(path);
  expect(readFileSync(join(repo, path), 'utf8')).toContain(INJECTION);
  await panelOf(page).getByRole('button', { name: 'Export the report' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Export as SARIF' }).click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8')).version).toBe('2.1.0');

  await page.reload();
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByRole('treeitem').filter({ hasText: INJECTION })).toContainText('model: security');
});

test('a cancelled review is incomplete, and resumes without paying twice', async ({ page, serve, model }) => {
  model.respond(playing({ performance: () => new Promise(() => undefined) }));
  await serve({ path: shopRepo().root, env: model.env });
  await startReview(page, { mode: 'Read-only' });
  await runButtonOf(page).click();
  await dialogOf(page).getByLabel('Issue').fill('../up');
  await expect(dialogOf(page)).toContainText('Give an issue id such as');
  await expect(dialogOf(page).getByRole('button', { name: 'Run', exact: true })).toBeDisabled();
  await dialogOf(page).getByLabel('Issue').fill('PAY-12');
  await confirmRun(page);
  await expect(sectionOf(page, 'Layers')).toContainText(/Correctness\D*done\s*Performance\D*running/i);
  await panelOf(page).getByRole('button', { name: 'Cancel' }).click();
  await expect(verdictOf(page)).toContainText('Incomplete');

  model.respond(playing());
  await panelOf(page).getByRole('button', { name: 'Resume…' }).click();
  await expect(dialogOf(page).getByRole('checkbox', { name: 'Reuse stored answers' })).toBeChecked();
  await confirmRun(page);
  await expect(verdictOf(page)).toContainText(/Full review\s*Pass/);
  await expect(sectionOf(page, 'Layers')).toContainText(/Architecture\s*not assessed\s*\w+/);
  expect(model.requests.filter((request) => roleOf(request) === 'correctness')).toHaveLength(1);
});

test('a review goes on while two branches are compared', async ({ page, serve, model }) => {
  const compared = Promise.withResolvers();
  model.respond(playing({ performance: () => compared.promise.then(() => findings()) }));
  await serve({ path: shopRepo().root, env: model.env });
  await startReview(page, { mode: 'Read-only' });
  await runButtonOf(page).click();
  await confirmRun(page);
  await expect(sectionOf(page, 'Layers')).toContainText(/Performance\D*running/i);

  await chooseBranches(page, { A: 'feat', B: 'main' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.getByRole('button', { name: 'Close comparison' }).click();
  compared.resolve(undefined);
  await expect(verdictOf(page)).toContainText(/Full review\s*Pass/);
});

test('with no key the panel says so, and reviews made elsewhere appear in it', async ({ page, serve }) => {
  const repo = shopRepo();
  const env = { ASSAY_HOME: tempDir('home') };
  await serve({ path: repo.root, env });
  await startReview(page, { mode: 'Read-only' });
  await page.getByRole('tab', { name: 'AI review' }).click();
  await expect(panelOf(page)).toContainText('An AI review needs a model');
  await runButtonOf(page).click();
  await expect(dialogOf(page).getByRole('button', { name: 'Set up a model' })).toBeVisible();
  await page.keyboard.press('Escape');

  await runCli(['review', '-C', repo.root, '--no-model'], { env });
  await expect(verdictOf(page)).toContainText(/Static checks only\s*Found 1 suggestion/);
  await expect(panelOf(page)).not.toContainText(/\bpass\b/i);

  const app = new App({ ...process.env, ...env });
  const { agentReview } = connectInProcess({ app, platform: { kind: 'terminal' } });
  const { runId } = await agentReview.start({ repo: repo.root, range: {}, agent: 'codex' });
  const found = {
    path: 'src/tax.ts',
    quote: 'const rate = 2;',
    severity: 'warning',
    title: 'The rate lost a zero',
    body: 'It was 20.',
    scenario: 'A net of 100 is taxed 2.',
  } as const;
  await agentReview.submit({ runId, findings: [found] });
  await agentReview.finish({ runId });
  await app.close();
  await expect(verdictOf(page)).toContainText('Partial review by codex');
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByRole('treeitem').filter({ hasText: found.title })).toContainText('agent codex');
});

test('nothing stops a running review without asking', async ({ page, serve, model }) => {
  const answered = Promise.withResolvers();
  model.respond(playing({ performance: () => answered.promise.then(() => findings()) }));
  await serve({ path: shopRepo().root, env: model.env });
  await startReview(page, { mode: 'Read-only' });
  await runButtonOf(page).click();
  await confirmRun(page);
  await expect(sectionOf(page, 'Layers')).toContainText(/Performance\D*running/i);

  const question = page.getByRole('dialog', { name: 'Stop the AI review?' });
  const decline = () => question.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Exit review' }).click();
  await decline();
  await runCommand(page, 'Close repository');
  await decline();
  const picker = await openPicker(page);
  await picker.getByRole('button', { name: 'Start review' }).click();
  await decline();
  await picker.getByRole('button', { name: 'Cancel' }).click();

  const asked = page.waitForEvent('dialog').then((prompt) => prompt.dismiss().then(() => prompt.type()));
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect(await asked).toBe('beforeunload');
  answered.resolve(undefined);
  await expect(verdictOf(page)).toContainText(/Full review\s*Pass/);
  await exitReview(page);
});
