import { join } from 'node:path';
import type { SnapshotRef } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import { reviewHoldingHead } from '../../engine/review-mode/index.ts';
import { launchEditor, locateForEditor } from '../../engine/support/editor/index.ts';
import { findCommit, isAncestor, type Repo } from '../../engine/git/index.ts';
import type { App } from '../app.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { snapshotAt } from '../parts/snapshots.ts';
import { procedure } from '../procedure.ts';

interface Versions {
  repo: Repo;
  shown: Buffer | null;
  tip: Buffer | null;
  tipIsCheckedOut: boolean;
}

async function versionsOf(app: App, at: SnapshotRef, path: string): Promise<Versions> {
  if (!('changeId' in at)) {
    const snapshot = await snapshotAt(app, at);
    const shown = await snapshot.read(path);
    return { repo: snapshot.repo, shown, tip: shown, tipIsCheckedOut: at.rev === undefined };
  }
  const { repo, range, files, base, tip } = openChangesOf(app).get(at.changeId).change;
  const basePath = files.find((file) => file.path === path)?.oldPath ?? path;
  const checkedOut = (await reviewHoldingHead(repo))?.range.head ?? (await findCommit(repo, 'HEAD'));
  const atTip = await tip.read(path);
  return {
    repo,
    shown: at.side === 'base' ? await base.read(basePath) : atTip,
    tip: atTip,
    tipIsCheckedOut: checkedOut !== null && (await isAncestor(repo, range.head, checkedOut)),
  };
}

export default {
  open: procedure.editor.open.handler(async function* ({ context: { app }, input }) {
    const { at, path, line, column } = input;
    const { editorCommand } = app.settings.read();
    if (editorCommand === undefined) {
      throw new AssayError('EDITOR_NOT_SET', 'No editor has been chosen.', {
        hint: 'Choose one in Settings, under General.',
      });
    }
    const { repo, shown, ...rest } = await versionsOf(app, at, path);
    if (!shown) {
      throw new AssayError('FILE_NOT_FOUND', `${path} is not a file that an editor can open.`, {
        hint: 'Open a submodule as a repository of its own.',
      });
    }
    const target = await locateForEditor(repo, { path, shown, line, ...rest }, join(app.home, 'copies'));
    const editor = await launchEditor(editorCommand, { ...target, column }, app.env);
    yield target;
    await editor.ended();
  }),
};
