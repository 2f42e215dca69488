import { EventEmitter } from 'node:events';
import { isAbsolute } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { browserWindowClass } from './browser-window.ts';

const ACCELERATOR =
  /^((CmdOrCtrl|Ctrl|Alt|Shift)\+)*([\x21-\x7e]|F\d{1,2}|Left|Right|Up|Down|Enter|Tab|Space|Escape|Backspace|Delete|Home|End|PageUp|PageDown)$/;

/** The running instance for each `userData` folder. */
const lockHolders = new Map<string, EventEmitter>();

function buildMenu(template) {
  for (const item of template) {
    if (!item.label && !item.role && !item.type) throw new TypeError('Invalid template for MenuItem');
    if (item.accelerator && !ACCELERATOR.test(item.accelerator))
      throw new TypeError(`Invalid ${item.accelerator}`);
    if (item.submenu) buildMenu(item.submenu);
  }
  return template;
}

/** One process's `electron` module, with what it showed to the user and the means to answer. */
export function createElectron(browser: BrowserContext) {
  const user = {
    openedLinks: [] as string[],
    menu: [],
    contextMenu: [],
    clipboard: '',
    messages: [] as string[],
    /** By its label. With none, a question is cancelled. */
    buttonToPress: undefined as string | undefined,
    folderToChoose: undefined as string | undefined,
  };
  const ready = Promise.withResolvers<undefined>();
  const exited = Promise.withResolvers<number>();
  const protocols = new Map();
  const privilegedSchemes: string[] = [];
  const ipcMain = new EventEmitter();
  let [isReady, isQuitting, userData] = [false, false, ''];

  function requireReady(what: string) {
    if (!isReady) throw new Error(`${what} cannot be used before app is ready`);
  }

  const app = Object.assign(new EventEmitter(), {
    isPackaged: false,
    whenReady: () => ready.promise,
    addRecentDocument: () => {},
    setAppUserModelId: () => {},
    setPath(name: string, path: string) {
      if (!isAbsolute(path)) throw new Error('Path must be absolute');
      if (name === 'userData') userData = path;
    },
    requestSingleInstanceLock(data: unknown) {
      const holder = lockHolders.get(userData);
      if (holder) holder.emit('second-instance', {}, [], process.cwd(), JSON.parse(JSON.stringify(data)));
      else lockHolders.set(userData, app);
      return !holder;
    },
    async quit() {
      if (isQuitting) return;
      isQuitting = true;
      for (const window of BrowserWindow.getAllWindows()) await window.close();
      let prevented = false;
      app.emit('will-quit', { preventDefault: () => (prevented = true) });
      if (!prevented) app.exit();
    },
    exit(code = 0) {
      if (lockHolders.get(userData) === app) lockHolders.delete(userData);
      exited.resolve(code);
    },
  });

  const BrowserWindow = browserWindowClass({
    browser,
    ipcMain,
    protocols,
    requireReady,
    onAllClosed: () => isQuitting || app.emit('window-all-closed'),
  });

  /** Those on screen. Emit `click` on one to click it. */
  const notifications = new Set<Notification>();
  class Notification extends EventEmitter {
    static isSupported = () => true;
    readonly options;

    constructor(options) {
      super();
      requireReady('Notification');
      this.options = options;
    }

    show = () => void notifications.add(this);
    close = () => void notifications.delete(this);
  }

  const electron = {
    app,
    BrowserWindow,
    ipcMain,
    Notification,
    nativeTheme: { shouldUseDarkColors: false },
    shell: {
      openExternal: async (url: string) => void user.openedLinks.push(url),
      showItemInFolder: () => {},
    },
    clipboard: { writeText: async (text: string) => void (user.clipboard = text) },
    Menu: {
      buildFromTemplate: (template) =>
        Object.assign(buildMenu(template), { popup: () => (user.contextMenu = [...template]) }),
      setApplicationMenu: (menu) => (user.menu = menu),
    },
    screen: {
      getPrimaryDisplay() {
        requireReady('screen');
        return { workAreaSize: { width: 1920, height: 1080 } };
      },
    },
    session: {
      get defaultSession() {
        requireReady('session');
        return { setPermissionRequestHandler: () => {} };
      },
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (isReady)
          throw new Error('protocol.registerSchemesAsPrivileged should be called before app is ready');
        privilegedSchemes.push(
          ...schemes.filter(({ privileges }) => privileges.standard).map(({ scheme }) => scheme),
        );
      },
      handle(scheme: string, handler) {
        requireReady('protocol.handle');
        // Relative addresses and storage do not work on a scheme that is not standard.
        if (privilegedSchemes.includes(scheme)) protocols.set(scheme, handler);
      },
    },
    dialog: {
      showErrorBox: (title: string) => user.messages.push(title),
      showMessageBox: async ({ message }) => user.messages.push(message),
      showMessageBoxSync(_window, { message, buttons, cancelId }) {
        user.messages.push(message);
        return user.buttonToPress ? buttons.indexOf(user.buttonToPress) : cancelId;
      },
      showOpenDialog: async () => ({
        canceled: !user.folderToChoose,
        filePaths: user.folderToChoose ? [user.folderToChoose] : [],
      }),
    },
  };

  function becomeReady() {
    isReady = true;
    ready.resolve(undefined);
  }

  return { electron, user, notifications, becomeReady, exited: exited.promise };
}
