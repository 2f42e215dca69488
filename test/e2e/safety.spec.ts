import { fingerprint } from '../support/fingerprint.ts';
import { ODD_REPOS, shopRepo } from '../support/odd-repos.ts';
import { fileOf, goToFile, lineOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { bannerOf, exitReview, openPicker, openRepo, runCommand, startReview } from './pages.ts';

const REPOS = Object.entries(ODD_REPOS);
const PER_TEST = 10;

// One server takes several repositories, as it does for a user.
for (let first = 0; first < REPOS.length; first += PER_TEST) {
  test(`odd repositories are opened, read and left as they were, from number ${first + 1}`, async ({
    page,
    serve,
  }) => {
    test.slow();
    await serve();
    for (const [name, { build, changed }] of REPOS.slice(first, first + PER_TEST)) {
      await test.step(name, async () => {
        const repo = build();
        const before = fingerprint(repo);
        await openRepo(page, repo.root);
        const picker = await openPicker(page);
        await picker
          .getByRole('option')
          .getByText(/^(origin\/)?feat$/)
          .first()
          .click();
        if (changed) {
          await picker.getByRole('radio', { name: 'Leave my files alone' }).check();
          await picker.getByRole('button', { name: 'Start review' }).click();
          await expect(bannerOf(page)).toContainText(`${changed.length} files`);
          await expect(picker).toBeHidden();
          await goToFile(page, 'shop/tax.py');
          await expect(lineOf(page, 'tip', 2)).toContainText('cents // 5');
          await exitReview(page);
        } else {
          await expect(picker.getByRole('alert')).toContainText('share no commit');
          await page.keyboard.press('Escape');
        }
        await runCommand(page, 'Close repository');
        expect(fingerprint(repo)).toEqual(before);
      });
    }
  });
}

test('markup in a name or a file is text, and the page could not run it or call out if it were not', async ({
  page,
  serve,
}) => {
  const markup = '<img src=x onerror=document.title=1>';
  const repo = shopRepo({ tip: { [`${markup}.html`]: `${markup}\n` } });
  repo.git('checkout', '--quiet', 'feat');
  repo.git('branch', '-m', '<b>feat');
  const { url } = await serve({ path: repo.root });
  await startReview(page);
  await expect(bannerOf(page)).toContainText('<b>feat');
  await goToFile(page, `${markup}.html`);
  await expect(fileOf(page)).toContainText(markup);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);

  // The same server under another name, which is another origin.
  const elsewhere = new URL(url).origin.replace('127.0.0.1', 'localhost');
  await page.evaluate((elsewhere) => {
    const refused = new Set<string>();
    document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
      document.body.dataset.refused = [...refused.add(effectiveDirective)].sort().join(' ');
    });
    document.body.insertAdjacentHTML('beforeend', `<img src="${elsewhere}/a" onerror="document.title=1">`);
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title=1' }));
    fetch(elsewhere).catch(() => undefined);
  }, elsewhere);
  await expect(page.locator('body')).toHaveAttribute(
    'data-refused',
    'connect-src img-src script-src-attr script-src-elem',
  );
  await expect(page).not.toHaveTitle('1');
});
