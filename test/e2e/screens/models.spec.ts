import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cite, claim, findings, playing, vote } from '../../support/reviewers.ts';
import { chatOf, shopRepo } from '../chat-page.ts';
import { homeWith } from '../fixtures.ts';
import { startReview } from '../pages.ts';
import { dialogOf, expect, optionsOf, test } from './tour.ts';

const FIX = 'src/tax.ts\n<<<<<<< SEARCH\n  const rate = 2;\n=======\n  const rate = 20;\n>>>>>>> REPLACE\n';

test('with no model', async ({ page, serve, see, seeAndClose }) => {
  await serve({ path: shopRepo().root });
  await startReview(page, { mode: 'Read-only' });
  await chatOf(page).show();
  await see('chat-no-model', chatOf(page).panel.getByRole('heading'));
  await page.getByRole('tab', { name: 'AI review' }).click();
  await see('review-empty', page.getByRole('tabpanel', { name: 'AI review' }).getByRole('heading'));
  await page.keyboard.press('Shift+R');
  await seeAndClose('review-start-no-model', dialogOf(page).getByText(/No model/));
  await page.keyboard.press('ControlOrMeta+,');
  await page.getByRole('tab', { name: 'Diagnostics' }).click();
  await see('settings-diagnostics-warning', dialogOf(page).getByText('needs attention'));
});

test('the chat', async ({ page, model, openChat, see, seeAndClose }) => {
  const chat = await openChat();
  await see('chat-empty', chat.tick('src/cart.ts'));
  model.reply(
    { toolCalls: [{ name: 'read_file', input: { path: 'src/tax.ts' } }] },
    `The rate in \`src/tax.ts:2\` lost a zero, so every order is **undercharged**.\n\n${FIX}`,
  );
  await chat.ask('Is the new rate right?');
  await see('chat-answer', chat.answer.getByText('Checked: applies and parses'));
  await chat.button('Apply…').click();
  await seeAndClose('chat-apply', dialogOf(page));
  await chat.input.pressSequentially('And @c');
  await see('chat-mention', chat.panel.getByRole('option'));
  await chat.input.press('Enter');
  await chat.button('Inspect the next request').click();
  await seeAndClose('chat-inspector', page.getByRole('radio', { name: 'Exact body' }));
  await chat.button('Search earlier prompts').click();
  await seeAndClose('chat-prompts', optionsOf(page, 'Search earlier prompts'));
  model.reply({ status: 401 });
  await chat.send('And the cart?');
  await see('chat-error', chat.panel.getByRole('alert'));
  await chat.button('Clear review').click();
  await seeAndClose('confirmation', dialogOf(page));
  await chat.button('Show snippets').click();
  await see('chat-snippets', chat.button('Add a snippet…'));
  await chat.button('Add a snippet…').click();
  await seeAndClose('chat-snippet-form', dialogOf(page));
  await chat.button('Show conversations').click();
  await see('chat-conversations', chat.panel.getByRole('list', { name: 'Conversations' }));
});

test('a full review', async ({ page, serve, model, demo, see }) => {
  const finalVote = Promise.withResolvers<ReturnType<typeof vote>>();
  const injection = claim('src/discounts.js', "db.get(`SELECT * FROM discounts WHERE code = '${code}'`)", {
    severity: 'critical',
    title: 'SQL injection through the code',
    body: '`code` comes from the request and is put into the statement as it is.',
    scenario: "The code `' OR 1=1 --` finds the first discount.",
    replacement: "db.get('SELECT * FROM discounts WHERE code = ?', [code])",
  });
  model.respond(
    playing({
      security: findings({ ...injection, alsoAt: [cite('src/checkout.js', 'await findDiscount(db, code)')] }),
      maintainability: findings(
        claim('src/discounts.js', 'discount.expires_at > Date.now()', {
          severity: 'suggestion',
          title: 'Expiry has no test',
          body: 'No test gives a code that has expired.',
          scenario: '',
        }),
      ),
      performance: () => finalVote.promise.then(() => findings()),
      finalVote: () => finalVote.promise,
    }),
  );
  await serve({ path: demo.repo, env: model.env });
  await startReview(page, { branch: demo.branch, mode: 'Read-only' });
  await page.keyboard.press('Shift+R');
  await see('review-start', dialogOf(page).getByText(/about \$\d/));
  await dialogOf(page).getByRole('button', { name: 'Run', exact: true }).click();
  await expect(dialogOf(page)).toBeHidden();
  const panel = page.getByRole('tabpanel', { name: 'AI review' });
  await see('review-running', panel.getByRole('group', { name: 'Layers' }));
  finalVote.resolve(vote('fail'));
  await expect(panel.getByRole('region', { name: 'Verdict' })).toBeVisible();
  await panel.getByRole('button', { name: 'src/discounts.js:2' }).first().click();
  await see('review-result', page.getByRole('article', { name: /SQL injection/ }));
  await page.getByRole('tab', { name: /^Findings/ }).click();
  const minor = page.getByRole('article', { name: /Expiry has no test/ });
  const fold = page.getByRole('tabpanel', { name: /^Findings/ }).getByText('Minor, or there before');
  await see('review-minor-folded', fold);
  await expect(minor).toBeHidden();
  await page
    .getByRole('main')
    .getByRole('button', { name: /Expiry has no test/ })
    .click();
  await see('review-minor-open', minor);
});

test('a fetched page in the chat', async ({ page, openChat, see }) => {
  await using site = createServer((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/html', connection: 'close' });
    response.end('<title>Tax guide</title><p>The standard rate is twenty.</p>');
  }).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const host = `127.0.0.1:${(site.address() as AddressInfo).port}`;
  const chat = await openChat({ env: { ASSAY_HOME: homeWith({ privateUrlHosts: [host] }) } });
  await chat.input.fill(`See http://${host}/guide`);
  await chat.button(/Fetch$/).click();
  await chat.button(/^Tax guide/).click();
  await see('chat-page', dialogOf(page, 'Tax guide'));
});
