import { EventEmitter } from 'node:events';
import type { BrowserContext, Page } from '@playwright/test';
import { attachPreload } from './renderer.ts';

/** Chromium knows no custom scheme, so pages load from this address, which never leaves the browser. */
const PAGE_ORIGIN = 'http://localhost';

export interface WindowHost {
  browser: BrowserContext;
  ipcMain: EventEmitter;
  protocols: Map<string, (request: Request) => Promise<Response>>;
  requireReady(what: string): void;
  onAllClosed(): void;
}

/** A `BrowserWindow` class whose windows are real Chromium pages. */
export function browserWindowClass(host: WindowHost) {
  const windows: StandInWindow[] = [];
  let lastId = 0;
  let focused: StandInWindow | null = null;

  class StandInWindow extends EventEmitter {
    static getAllWindows = () => [...windows];
    static getFocusedWindow = () => focused;
    static fromWebContents = (contents) => windows.find((window) => window.webContents === contents) ?? null;

    readonly id = ++lastId;
    readonly webContents = Object.assign(new EventEmitter(), {
      setWindowOpenHandler: (handler) => void (this.onWindowOpen = handler),
    });
    readonly options;
    readonly page: Promise<Page>;
    onWindowOpen: (details: { url: string }) => object = () => ({ action: 'allow' });
    title = '';
    isFlashing = false;
    #url = '';
    #loading: Promise<unknown> | undefined;
    #size;
    #maximized = false;

    constructor(options) {
      super();
      host.requireReady('BrowserWindow');
      this.options = options;
      this.#size = { width: options.width, height: options.height };
      this.page = this.#openPage();
      windows.push(this);
      this.focus();
    }

    async loadURL(url: string) {
      this.#alive().#url = url;
      const { pathname, search } = new URL(url);
      this.#loading = this.page.then((page) => page.goto(PAGE_ORIGIN + pathname + search));
      await this.#loading;
    }

    async close() {
      this.#alive().emit('close');
      if (await this.#refusesToUnload()) return;
      windows.splice(windows.indexOf(this), 1);
      if (focused === this) focused = windows.at(-1) ?? null;
      await (await this.page).close();
      this.emit('closed');
      if (windows.length === 0) host.onAllClosed();
    }

    focus() {
      focused = this.#alive();
      this.emit('focus');
    }

    blur = () => void (focused = null);
    isFocused = () => focused === this.#alive();
    flashFrame = (flag: boolean) => void (this.#alive().isFlashing = flag);
    setTitle = (title: string) => void (this.#alive().title = title);
    setSize = (width: number, height: number) => void (this.#alive().#size = { width, height });
    getNormalBounds = () => ({ x: 0, y: 0, ...this.#alive().#size });
    maximize = () => void (this.#alive().#maximized = true);
    isMaximized = () => this.#alive().#maximized;
    isMinimized = () => false;
    isDestroyed = () => !windows.includes(this);

    /** A page's `beforeunload` keeps the window open, unless the main process overrules it. */
    async #refusesToUnload() {
      // Playwright can wait for ever on a page that is asked or closed while it starts to load.
      await this.#loading?.catch(() => undefined);
      const objects = await (
        await this.page
      )
        .evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))
        .catch(() => false);
      const event = new Event('will-prevent-unload', { cancelable: true });
      if (objects) this.webContents.emit(event.type, event);
      return objects && !event.defaultPrevented;
    }

    #alive() {
      if (!windows.includes(this)) throw new TypeError('Object has been destroyed');
      return this;
    }

    async #openPage() {
      const page = await host.browser.newPage();
      await page.route('**/*', async (route) => {
        const { origin, pathname, search } = new URL(route.request().url());
        const handler = host.protocols.get(new URL(this.#url).protocol.slice(0, -1));
        if (origin !== PAGE_ORIGIN || !handler) return route.abort();
        const response = await handler(new Request(new URL(pathname + search, this.#url)));
        const body = Buffer.from(await response.arrayBuffer());
        await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
      });
      await attachPreload(page, this.options.webPreferences.preload, (channel, port) => {
        host.ipcMain.emit(channel, {
          sender: this.webContents,
          senderFrame: { url: this.#url },
          ports: [port],
        });
      });
      return page;
    }
  }

  return StandInWindow;
}
