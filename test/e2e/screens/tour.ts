// Every screen is visited once, here. axe checks each, or `npm run screenshots -- --all` pictures it.
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { ensureDemo } from '../../../src-main/engine/support/demo/index.ts';
import { tempDir } from '../../support/temp.ts';
import { expectAccessible } from '../accessibility.ts';
import { test as base, expect } from '../chat-page.ts';

const SMALL = { width: 1024, height: 700 };
const LAPTOP = { width: 1440, height: 900 };

async function picture(page: Page, folder: string, name: string) {
  for (const size of [SMALL, LAPTOP]) {
    await page.setViewportSize(size);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await page.mouse.move(0, 0);
      // The panes and the diff take a frame each to follow the window.
      await page.evaluate(async () => {
        for (let frame = 0; frame < 4; frame += 1) await new Promise(requestAnimationFrame);
      });
      const path = join(folder, `${size.width}x${size.height}-${colorScheme}`, `${name}.png`);
      await page.screenshot({ path, animations: 'disabled' });
    }
  }
}

interface Tour {
  /** Stops at a screen, once `landmark` shows that it has arrived. */
  see(name: string, landmark: Locator): Promise<void>;
  /** The same for a dialog or a menu, which is then closed. */
  seeAndClose(name: string, landmark: Locator): Promise<void>;
  demo: { repo: string; branch: string };
}

export const test = base.extend<Tour>({
  viewport: LAPTOP,
  actionTimeout: 30_000,
  see: async ({ page }, use, testInfo) => {
    testInfo.slow();
    const folder = process.env.SCREENSHOTS_FOLDER;
    await use(async (name, landmark) => {
      await expect(landmark.first()).toBeVisible();
      await (folder ? picture(page, folder, name) : expectAccessible(page, name));
    });
  },
  seeAndClose: async ({ page, see }, use) => {
    await use(async (name, landmark) => {
      await see(name, landmark);
      await page.keyboard.press('Escape');
      await expect(landmark.first()).toBeHidden();
    });
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => use(await ensureDemo(tempDir('demo'), 'git')),
});

export const dialogOf = (page: Page, name?: string | RegExp) => page.getByRole('dialog', { name });
export const optionsOf = (page: Page, dialog: string) => dialogOf(page, dialog).getByRole('option');

export { expect };
