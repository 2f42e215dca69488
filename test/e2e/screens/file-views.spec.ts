import { quietFiles } from '../../support/quiet-files.ts';
import { repoWith } from '../../support/repo.ts';
import { fileOf, goToFile } from '../editor.ts';
import { startReview } from '../pages.ts';
import { test } from './tour.ts';

test('files that are not shown as plain text', async ({ page, serve, see }) => {
  const file = fileOf(page);
  await serve({ path: repoWith(quietFiles).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'sums.py');
  await see('folded-file', file.getByRole('button', { name: 'Show the diff' }));
  await goToFile(page, 'cart.py');
  await see('folded-moves', file.getByRole('button', { name: /moved away/ }));
  await goToFile(page, 'Cargo.lock');
  await see('packages', file.getByRole('table'));
  await goToFile(page, 'web/package-lock.json');
  await see('unreadable-lock-file', file.getByText('Shown as text'));
  await goToFile(page, 'sales.ipynb');
  await see('notebook', file.getByRole('img', { name: 'The cell’s output' }));
  await goToFile(page, 'README.md');
  await file.getByRole('radio', { name: 'Rendered' }).check();
  await see('rendered-markdown', file.getByRole('img', { name: 'Logo' }));
});

test('those files inside a chapter’s scroll', async ({ page, serve, see }) => {
  const walkthrough = page.getByRole('region', { name: 'Walkthrough' });
  const diffOf = (path: string) => page.getByRole('main').getByRole('group', { name: path, exact: true });
  await serve({ path: repoWith(quietFiles).root });
  await startReview(page, { mode: 'Read-only' });
  await see('notable-packages', walkthrough.getByText('Worth a look'));
  await walkthrough.getByRole('button', { name: /Cargo\.lock/ }).click();
  await diffOf('notes.py').getByRole('heading', { name: 'Only comments changed' }).waitFor();
  await see('chapter-packages', diffOf('Cargo.lock').getByRole('table'));
  await page.keyboard.press('Shift+O');
  await walkthrough.getByRole('button', { name: /sales\.ipynb/ }).click();
  await see(
    'chapter-notebook',
    diffOf('sales.ipynb').getByRole('img', { name: 'The cell’s output' }).first(),
  );
});
