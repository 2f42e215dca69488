// Retakes the pictures in docs/images. Run it with `npm run screenshots`.
// With `-- --all FOLDER`, it pictures every screen there instead, at two sizes and in both themes.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium, type Locator, type Page } from '@playwright/test';
import { fileOf, goToFile } from '../test/e2e/editor.ts';
import { chooseBranches, openFile, rowOf, startReview } from '../test/e2e/pages.ts';
import { findChromium, QUIET_CHROMIUM } from '../test/support/chromium.ts';
import { movedCode } from '../test/support/moved-code.ts';
import { scratchFolder } from '../test/support/program.ts';
import { repoWith } from '../test/support/repo.ts';
import { rivalShops } from '../test/support/rival-branches.ts';

const { values, positionals } = parseArgs({ options: { all: { type: 'string' } }, allowPositionals: true });
if (values.all !== undefined) {
  const runner = fileURLToPath(import.meta.resolve('@playwright/test/cli'));
  const only = positionals.length > 0 ? ['--grep', positionals.join('|')] : [];
  const { status } = spawnSync(process.execPath, [runner, 'test', 'e2e/screens/', '--timeout=0', ...only], {
    stdio: 'inherit',
    env: { ...process.env, SCREENSHOTS_FOLDER: values.all },
  });
  process.exit(status ?? 1);
}

await using browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_CHROMIUM });

/** Runs `assay COMMAND`, and takes a picture in each theme of what `arrange` returns. */
async function takePictures(
  name: string,
  command: string[],
  arrange: (page: Page) => Promise<Page | Locator>,
): Promise<void> {
  const server = spawn(process.execPath, ['bin/assay.js', ...command, '--no-open'], {
    env: { PATH: process.env.PATH, ASSAY_HOME: scratchFolder() },
  });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    await using page = await browser.newPage({ viewport: { width: 1600, height: 820 } });
    await page.goto(url);
    const subject = await arrange(page);
    // A comparison runs no checks.
    if (name !== 'compare') await page.getByRole('button', { name: 'static checks only' }).waitFor();
    await page.mouse.move(0, 0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await subject.screenshot({ path: `docs/images/${name}-${colorScheme}.png`, animations: 'disabled' });
    }
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

await takePictures('review', ['demo'], async (page) => {
  await page.getByRole('tab', { name: 'Findings' }).click();
  await page.getByText('receipt.js').first().waitFor();
  await openFile(page, 'src/checkout.js');
  await page.getByText('findDiscount').first().waitFor();
  return page;
});

await takePictures('moved', ['serve', repoWith(movedCode, scratchFolder()).root], async (page) => {
  await startReview(page, { mode: 'Read-only' });
  await openFile(page, 'payments.js');
  await page.setViewportSize({ width: 1500, height: 380 });
  await page.getByRole('button', { name: 'Moved from' }).waitFor();
  await page.locator('.syntax-keyword').first().waitFor();
  return fileOf(page);
});

await takePictures('progress', ['demo'], async (page) => {
  await page.getByTitle('Next unviewed').waitFor();
  await page.keyboard.press('Shift+>');
  await page.getByText('Commit 1 of 3').waitFor();
  await rowOf(page, 'src/discounts.js').getByTitle('Mark as viewed').click();
  await fileOf(page).getByTitle('Mark this hunk as viewed').first().click();
  await fileOf(page).getByText('No test reaches').waitFor();
  return page;
});

await takePictures('triage', ['demo'], async (page) => {
  await page.getByText('receipt.js').first().waitFor();
  await goToFile(page, 'src/discounts.js:2');
  await fileOf(page).locator('.cm-content:focus').waitFor();
  await page.keyboard.press('c');
  await page.keyboard.type('Can a customer choose this value?');
  await page.setViewportSize({ width: 1500, height: 620 });
  await fileOf(page).getByText('Draft', { exact: true }).waitFor();
  return fileOf(page);
});

await takePictures('overview', ['demo'], async (page) => {
  await page.getByRole('button', { name: 'Show in the graph' }).waitFor();
  await page.getByText('receipt.js').first().waitFor();
  return page;
});

await takePictures('impact', ['demo'], async (page) => {
  await page.getByRole('button', { name: 'Show in the graph' }).click();
  await page.setViewportSize({ width: 1860, height: 600 });
  return page.getByRole('region', { name: 'Overview' });
});

const shop = join(scratchFolder(), 'shop');
mkdirSync(shop);
await takePictures('compare', ['serve', rivalShops(shop).root], async (page) => {
  await chooseBranches(page, { A: 'left', B: 'right' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.getByRole('list', { name: 'Would break once merged' }).waitFor();
  await page.setViewportSize({ width: 1600, height: 480 });
  await page.keyboard.press('n');
  await page.getByRole('region', { name: 'Branch B' }).locator('.syntax-keyword').first().waitFor();
  return page;
});
