import { expect, type Page } from '@playwright/test';

const pickerOf = (page: Page) => page.getByRole('dialog', { name: 'Choose a change' });
export const bannerOf = (page: Page) => page.getByRole('region', { name: 'Review', exact: true });
export const treeOf = (page: Page) => page.getByRole('tree', { name: 'Files', exact: true });
export const toastsOf = (page: Page) => page.getByRole('region', { name: 'Notifications' });

/** A folder's path ends in a slash. */
export const rowOf = (page: Page, path: string) =>
  treeOf(page).locator(`[data-path=${JSON.stringify(path)}]`);

/** From the welcome screen. */
export async function openRepo(page: Page, path: string) {
  await page.getByRole('combobox', { name: 'Repository path' }).fill(path);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('navigation', { name: 'Files' })).toBeVisible();
}

export async function openPicker(page: Page) {
  await page.getByTitle('Choose a change').click();
  await expect(pickerOf(page).getByRole('combobox', { name: 'Branch' })).toBeVisible();
  return pickerOf(page);
}

const MODE_CHOICES = { 'Review mode': 'Check out the change', 'Read-only': 'Leave my files alone' };

export const modeOf = (page: Page, mode: keyof typeof MODE_CHOICES) =>
  pickerOf(page).getByRole('radio', { name: MODE_CHOICES[mode] });
export const modeQuestionOf = (page: Page) => page.getByRole('dialog', { name: 'How should changes open?' });

interface ReviewOptions {
  /** A branch, or `Uncommitted changes`. By default the current branch. */
  branch?: string;
  /** By default the remembered one, and review mode where none is. */
  mode?: keyof typeof MODE_CHOICES;
  timeout?: number;
}

export async function startReview(page: Page, { branch, mode, timeout }: ReviewOptions = {}) {
  const picker = await openPicker(page);
  if (branch) await picker.getByRole('option').getByText(branch, { exact: true }).click();
  if (mode) await modeOf(page, mode).check();
  await picker.getByRole('button', { name: 'Start review' }).click();
  if (!mode) {
    const answer = modeQuestionOf(page).getByRole('button', { name: MODE_CHOICES['Review mode'] });
    const isSettled = async () => (await answer.isVisible()) || (await picker.isHidden());
    await expect.poll(isSettled, { timeout, intervals: [50] }).toBe(true);
    if (await answer.isVisible()) await answer.click();
  }
  await expect(picker).toBeHidden({ timeout });
  await expect(bannerOf(page)).toBeVisible();
}

export async function exitReview(page: Page) {
  await bannerOf(page).getByRole('button', { name: 'Exit review' }).click();
  await expect(bannerOf(page)).toBeHidden();
}

export async function openFile(page: Page, path: string) {
  await rowOf(page, path).click();
}

export async function showPanel(page: Page, title: string) {
  await page.getByRole('tablist', { name: 'Side panel' }).getByRole('tab', { name: title }).click();
}

/** Opens the chat, since the file list has its checkboxes only then. */
export async function tickFile(page: Page, path: string) {
  await showPanel(page, 'Chat');
  await rowOf(page, path).getByRole('checkbox').check();
}

export async function runCommand(page: Page, title: string) {
  await page.getByRole('button', { name: 'Command palette' }).click();
  await page.getByRole('combobox', { name: 'Command palette' }).fill(title);
  await page.getByRole('option', { name: title }).first().click();
}

/** With the model that is set up. */
export async function startFullReview(page: Page) {
  await runCommand(page, 'Run an AI review…');
  const dialog = page.getByRole('dialog', { name: 'Run an AI review' });
  const button = dialog.getByRole('button', { name: 'Run', exact: true });
  await expect(button).toBeEnabled();
  await expect(button).not.toHaveAttribute('aria-busy');
  await button.click();
  await expect(dialog).toBeHidden();
}

export async function runFullReview(page: Page) {
  await startFullReview(page);
  await expect(page.getByRole('region', { name: 'Verdict' })).toBeVisible();
}

/** Fills in the dialog that compares two branches, from the keyboard. */
export async function chooseBranches(page: Page, names: { A: string; B: string }) {
  await expect(page.getByRole('navigation', { name: 'Files' })).toBeVisible();
  await page.keyboard.press('Shift+B');
  const dialog = page.getByRole('dialog', { name: 'Compare two branches' });
  for (const [letter, name] of Object.entries(names)) {
    await dialog.getByRole('combobox', { name: `Branch ${letter}` }).fill(name);
    await page.keyboard.press('Enter');
  }
  return dialog;
}

/** Into the comment box that is open. */
export async function saveComment(page: Page, text: string) {
  const box = page.getByRole('textbox', { name: 'Comment', exact: true });
  await box.fill(text);
  await box.press('ControlOrMeta+Enter');
  await expect(box).toBeHidden();
}

/** The one comment of the reviewer's in the open file. */
export async function rewriteComment(page: Page, text: string) {
  await page
    .getByRole('tabpanel', { name: /\.\w+$/ })
    .getByRole('button', { name: /^Edit( comment)?$/ })
    .click();
  await saveComment(page, text);
}
