import { join, relative } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { ensureDemo } from '../../engine/support/demo/index.ts';
import { installedVersion } from '../../engine/platform/install/index.ts';
import { readViewState, saveViewState } from '../../engine/platform/store/index.ts';
import { gitProgramOf, repoAt } from '../parts/repos.ts';
import { openStore } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

function desktopOnly(what: string): AssayError {
  return new AssayError('DESKTOP_ONLY', `Only the desktop app can ${what}.`, {
    hint: 'Type or copy the path instead.',
  });
}

export default {
  info: procedure.app.info.handler(({ context: { app, platform } }) => {
    // Opening the store is what reveals a damaged one.
    openStore(app);
    return { version: installedVersion(), host: platform.kind, notices: app.notices.splice(0) };
  }),

  chooseFolder: procedure.app.chooseFolder.handler(({ context: { platform } }) => {
    if (!platform.chooseFolder) throw desktopOnly('show a folder dialog');
    return platform.chooseFolder();
  }),

  showRepo: procedure.app.showRepo.handler(async ({ context: { app, platform }, input }) => {
    const root = input.repo === null ? null : (await repoAt(app, input.repo)).root;
    return platform.showRepo?.(root) ?? 'here';
  }),

  revealFile: procedure.app.revealFile.handler(async ({ context: { app, platform }, input }) => {
    if (!platform.revealFile) throw desktopOnly('open the file manager');
    const { root } = await repoAt(app, input.repo);
    const file = join(root, input.path);
    platform.revealFile(/^\.\.([/\\]|$)/.test(relative(root, file)) ? root : file);
  }),

  demo: procedure.app.demo.handler(({ context: { app } }) => ensureDemo(app.home, gitProgramOf(app))),

  menuCommands: procedure.app.menuCommands.handler(async function* ({ context: { platform } }) {
    yield* platform.menuCommands?.() ?? [];
  }),

  viewState: procedure.app.viewState.handler(({ context }) => readViewState(openStore(context.app))),

  saveViewState: procedure.app.saveViewState.handler(({ context, input }) => {
    saveViewState(openStore(context.app), input.key, input.value);
  }),
};
