import { dirname } from 'node:path';
import { installRealAgent, writeFiles } from '../../support/agents/real.ts';
import { claim, findings, playing } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { startAnthropic, startOpenAi } from '../../support/vendors/index.ts';
import { chatOf } from '../chat-page.ts';
import { dialogOf, expect, test } from './tour.ts';

test('a new user with Claude Code and no key goes from the welcome screen to a finished review', async ({
  page,
  serve,
  see,
}) => {
  await using claude = await installRealAgent('claude');
  await using codex = await installRealAgent('codex', { signedIn: false });
  writeFiles(dirname(claude.program), { qwen: '#!/bin/sh\nexit 1\n' });
  await serve({ env: { PATH: `${dirname(codex.program)}:${claude.env.PATH}` } });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  const chat = chatOf(page);
  await chat.show();
  await expect(chat.panel).toContainText('Qwen Code is not confined');
  await see('chat-agents', chat.button('Use Claude Code'));

  await page.getByRole('tab', { name: 'AI review' }).click();
  await page.keyboard.press('Shift+R');
  const dialog = dialogOf(page, 'Run an AI review');
  await dialog.getByRole('button', { name: 'Use Codex' }).click();
  await see('review-start-agents', dialog.getByRole('alert').getByText('codex login'));
  await dialog.getByRole('button', { name: 'Use Claude Code' }).click();
  await see('review-start-agent', dialog.getByText('The spending cap does not apply to Claude Code.'));

  const injection = claim('src/discounts.js', "db.get(`SELECT * FROM discounts WHERE code = '${code}'`)", {
    title: 'A discount code goes into SQL as it is typed',
    reviewer: 'security',
  });
  claude.server.respond(playing({ together: findings(injection) }));
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  const report = page.getByRole('tabpanel', { name: 'AI review' });
  await expect(report.getByRole('region', { name: 'Verdict' })).toContainText(/Full review.*Fail/s, {
    timeout: 120_000,
  });
  await see('review-by-agent', report.getByText(injection.title));

  claude.server.reply(
    { toolCalls: [{ name: 'read_file', input: { path: 'src/discounts.js' } }] },
    'Bind the code as a parameter.',
  );
  await chat.show();
  await chat.send('How do I fix the query?');
  await expect(chat.answer).toContainText(/Read src\/discounts.js.*Bind the code/s, { timeout: 60_000 });
  await see('chat-by-agent', chat.button('Answer again'));

  await page.keyboard.press('ControlOrMeta+,');
  await see('settings-agents', dialogOf(page).getByRole('button', { name: 'Test Claude Code' }));
  await page.getByRole('tab', { name: 'Connect your agent' }).click();
  await see('settings-connect', dialogOf(page).getByText(/^claude mcp add/));
});

/** A PATH on which Claude Code is found. It is never started. */
function pathWithClaude() {
  const bin = tempDir('bin');
  writeFiles(bin, { claude: '#!/bin/sh\nexit 1\n' });
  return `${bin}:${process.env.PATH}`;
}

test('the empty Review panel leads to the agents', async ({ page, serve, see }) => {
  await serve({ env: { PATH: pathWithClaude() } });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await page.getByRole('tab', { name: 'AI review' }).click();
  const choose = page.getByRole('button', { name: 'Choose a model or agent…' });
  await see('review-no-model', choose);
  await choose.click();
  await expect(dialogOf(page).getByRole('button', { name: 'Use Claude Code' })).toBeVisible();
});

test('paid voters beside an agent keep their cap', async ({ page, serve, see }) => {
  const [anthropic, openAi] = await Promise.all([startAnthropic(), startOpenAi()]);
  await using servers = new AsyncDisposableStack();
  for (const { close } of [anthropic, openAi]) servers.defer(close);
  await serve({
    env: { ...anthropic.env, ...openAi.env, PATH: pathWithClaude(), ASSAY_MODEL: 'agent/claude' },
  });
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await page.getByRole('button', { name: 'Run AI review…' }).first().click();
  await see('review-start-agent-voters', dialogOf(page).getByLabel('Cap in USD'));
});
