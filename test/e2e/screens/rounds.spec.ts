import { openMcp } from '../../support/mcp-client.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { fileOf, goToFile } from '../editor.ts';
import { saveComment, showPanel, startReview } from '../pages.ts';
import { dialogOf, expect, test } from './tour.ts';

const CART = `export function total(items, coupon) {
  const net = items.reduce((sum, item) => sum + item.price, 0);
  const discount = coupon.percent * net;
  console.log('total', net);
  return net - discount;
}
`;

test('a round with an agent', async ({ page, serve, see, seeAndClose }) => {
  const repo = repoWith({ base: { 'README.md': 'Shop\n' }, tip: { 'README.md': 'A shop\n' } });
  repo.write({ 'src/cart.js': CART, 'src/receipt.js': "import { sum } from './cart.js';\n\nsum([]);\n" });
  const home = tempDir('home');
  await serve({ path: repo.root, env: { ASSAY_HOME: home } });
  const agent = await openMcp(repo.root, { home });
  await agent.read('request_review', {
    message: 'Coupons now reduce the total. Look at the rounding first.',
  });
  await expect(page.getByRole('region', { name: 'Request for a review' })).toBeVisible();

  const begin = async (line: number, key: string) => {
    await goToFile(page, `src/cart.js:${line}`);
    await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
    await page.keyboard.press(key);
  };
  await begin(4, 'c');
  await saveComment(page, 'Left over from debugging.');
  await begin(3, 'Shift+S');
  await page
    .getByRole('textbox', { name: 'Suggested lines' })
    .fill('  const discount = (coupon.percent / 100) * net;');
  await see('suggest-change', page.getByRole('textbox', { name: 'Suggested lines' }));
  await saveComment(page, '`percent` runs from 0 to 100.');
  await see('suggested-change', page.getByRole('button', { name: 'Apply…' }));
  await page.keyboard.press('Shift+Q');
  await see('send-to-agent', dialogOf(page).getByText('## Items'));
  await page.keyboard.press('ControlOrMeta+Enter');

  const ids = [...(await agent.read('list_comments', { wait_seconds: 50 })).matchAll(/id is `(.+?)`/g)];
  repo.write({
    'src/cart.js': CART.replace('coupon.percent * net', 'Math.round(coupon.percent * net) / 100').replace(
      /.*console.*\n/,
      '',
    ),
  });
  await agent.read('reply_to_comment', {
    id: ids[0][1],
    body: 'Divided by 100, and rounded to whole cents.',
  });
  await agent.read('reply_to_comment', { id: ids[1][1], body: 'Removed.' });
  await agent.read('request_review', { message: 'Both are fixed.' });
  await fileOf(page)
    .getByRole('article')
    .filter({ hasText: 'Code changed' })
    .filter({ hasText: 'Removed.' })
    .getByRole('button', { name: 'Resolve' })
    .click();
  await showPanel(page, 'Comments');
  await see('comment-threads', page.getByText('1 open, 1 resolved'));
  await page.getByRole('button', { name: 'Finish review…' }).click();
  await seeAndClose('finish-review', dialogOf(page).getByText('1 open comment'));
  await agent.client.close();
});

test('a long line in a card wraps inside its own indentation', async ({ page, serve, see }) => {
  await serve({ path: repoWith({ base: { 'cart.js': '' }, tip: { 'cart.js': CART } }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'cart.js:3');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await page.keyboard.press('Shift+S');
  await page
    .getByRole('textbox', { name: 'Suggested lines' })
    .fill(`\t\tconst discount = ${'coupon.percent * net + '.repeat(9)}0;`);
  await saveComment(page, 'Add them up.');
  const line = fileOf(page).getByRole('article').locator('code', { hasText: 'net + coupon' });
  await see('card-long-line', line);
  const [first, second] = await line.evaluate((code) => {
    const rows = Map.groupBy([...code.getClientRects()], ({ y }) => y);
    const ch = code
      .appendChild(Object.assign(document.createElement('span'), { textContent: '0' }))
      .getBoundingClientRect().width;
    return [...rows.values()].map(([{ x }]) => x / ch);
  });
  expect(second - first).toBeCloseTo(10, 0);
});
