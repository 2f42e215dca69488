import { AssayError } from '#contract/errors.ts';
import { readFileContent, readFileDiff, summarize } from '../../engine/change/index.ts';
import { describeHeld, openChangesOf } from '../parts/open-changes.ts';
import { repoAt } from '../parts/repos.ts';
import { loadChangeIn, rangeIn, snapshotAt } from '../parts/snapshots.ts';
import { reopenChange } from '../parts/reopen-change.ts';
import { startChange } from '../parts/start-change.ts';
import { procedure } from '../procedure.ts';

function noSuchFile(path: string, where: string): AssayError {
  return new AssayError('FILE_NOT_FOUND', `There is no file ${path} in ${where}.`, {
    hint: 'Pick a file from the list.',
  });
}

export default {
  preview: procedure.change.preview.handler(async ({ context, input, signal }) => {
    const repo = await repoAt(context.app, input.repo);
    await using change = await loadChangeIn(repo, await rangeIn(context.app, repo, input.range), signal);
    return summarize(change);
  }),

  start: procedure.change.start.handler(({ context, input, signal }) =>
    startChange(context.app, input, signal),
  ),

  reopen: procedure.change.reopen.handler(({ context, input, signal }) =>
    reopenChange(context.app, input, signal),
  ),

  current: procedure.change.current.handler(async ({ context: { app }, input }) => {
    const held = openChangesOf(app).inRepo((await repoAt(app, input.repo)).root);
    return held ? describeHeld(held) : null;
  }),

  diff: procedure.change.diff.handler(({ context, input }) => {
    const { change } = openChangesOf(context.app).get(input.changeId);
    const file = change.files.find(({ path }) => path === input.path);
    if (!file) throw noSuchFile(input.path, 'this change');
    return readFileDiff(change, file);
  }),

  paths: procedure.change.paths.handler(async ({ context, input }) => {
    const snapshot = await snapshotAt(context.app, input.at);
    return [...(await snapshot.list()).keys()];
  }),

  read: procedure.change.read.handler(async ({ context, input }) => {
    const snapshot = await snapshotAt(context.app, input.at);
    const entry = (await snapshot.list()).get(input.path);
    if (!entry) throw noSuchFile(input.path, 'this revision');
    return readFileContent(snapshot.repo, input.path, entry);
  }),
};
