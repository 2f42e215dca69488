import { basename } from 'node:path';
import { app as electronApp, BrowserWindow, dialog, nativeTheme } from 'electron';
import type { LaunchParams } from '#contract/bridge.ts';
import type { Client } from '#contract/index.ts';
import { installedPath } from '../../api/index.ts';
import { addContextMenu } from './context-menu.ts';
import { confinePage, pageUrl } from './page.ts';
import { rememberedSize, rememberSize } from './window-size.ts';

/** The open windows, one for each repository. */
export class Windows {
  readonly #client: Client;
  readonly #closeRepo: (root: string) => Promise<void>;
  /** Null for a window at the welcome screen. */
  readonly #repos = new Map<BrowserWindow, string | null>();
  #work: Promise<unknown> = Promise.resolve();

  constructor(client: Client, closeRepo: (root: string) => Promise<void>) {
    this.#client = client;
    this.#closeRepo = closeRepo;
  }

  /** Brings up the repository's window, or an idle or new one. With no repository, any window will do. */
  show(launch: LaunchParams): void {
    this.#enqueue(async () => {
      if (launch.repo === undefined)
        return focus(this.#repos.keys().next().value ?? (await this.#create(launch)));
      // A path that is no repository goes to the page as it is, which explains what is wrong with it.
      const root = (await this.#client.repo.open({ path: launch.repo }).catch(() => null))?.root ?? null;
      const existing = root === null ? undefined : this.#showing(root);
      if (existing) return focus(existing);

      const target = { ...launch, repo: root ?? launch.repo };
      const idle = this.#showing(null);
      const window = idle ?? (await this.#create(target));
      if (idle) load(idle, target);
      this.#assign(window, root);
      focus(window);
    });
  }

  /** A page's request to show a repository, or with null, to give its own up. */
  claim(window: BrowserWindow, root: string | null): 'here' | 'elsewhere' {
    const current = this.#repos.get(window) ?? null;
    if (root === current) return 'here';
    if (root !== null && (current !== null || this.#showing(root))) {
      this.show({ repo: root });
      return 'elsewhere';
    }
    this.#assign(window, root);
    return 'here';
  }

  /** Resolves once closed windows have been cleaned up after. */
  settled(): Promise<unknown> {
    return this.#work;
  }

  /** One at a time, so that two quick drops of one folder cannot make two windows. */
  #enqueue(job: () => Promise<unknown>): void {
    this.#work = this.#work.then(job).catch((error: unknown) => console.error(error));
  }

  #showing(root: string | null): BrowserWindow | undefined {
    return this.#repos.entries().find(([, shown]) => shown === root)?.[0];
  }

  #assign(window: BrowserWindow, root: string | null): void {
    this.#repos.set(window, root);
    window.setTitle(root === null ? 'Assay' : `${basename(root)} – Assay`);
    if (root !== null) electronApp.addRecentDocument(root);
  }

  async #create(launch: LaunchParams): Promise<BrowserWindow> {
    const { maximized, ...size } = await rememberedSize(this.#client);
    const window = new BrowserWindow({
      ...size,
      minWidth: 720,
      minHeight: 480,
      icon: installedPath('resources', 'icons', '256x256.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#15171c' : '#ffffff',
      webPreferences: {
        preload: installedPath('out', 'preload', 'index.cjs'),
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
      },
    });
    if (maximized) window.maximize();
    confinePage(window.webContents);
    addContextMenu(window);
    // The page objects to closing while an AI review runs. Electron shows no prompt of its own for that.
    window.webContents.on('will-prevent-unload', (event) => {
      if (agreesToStopReview(window)) event.preventDefault();
    });
    window.on('page-title-updated', (event) => event.preventDefault());
    window.on('close', () => {
      const saved = rememberSize(this.#client, window).catch((error: unknown) => console.error(error));
      this.#enqueue(() => saved);
    });
    window.on('closed', () => {
      const root = this.#repos.get(window);
      this.#repos.delete(window);
      if (root) this.#enqueue(() => this.#closeRepo(root));
    });
    this.#assign(window, null);
    load(window, launch);
    return window;
  }
}

function agreesToStopReview(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'question',
    message: 'Stop the AI review?',
    detail: 'It is still running in this window. If you run it again, its answers so far are reused.',
    buttons: ['Keep reviewing', 'Stop and close'],
    defaultId: 0,
    cancelId: 0,
  });
  return choice === 1;
}

function load(window: BrowserWindow, launch: LaunchParams): void {
  window.loadURL(pageUrl(launch)).catch((error: unknown) => {
    // A load that a later one overtakes, or whose window closes, rejects too.
    if (!window.isDestroyed() && !String(error).includes('ERR_ABORTED')) console.error(error);
  });
}

export function focus(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
