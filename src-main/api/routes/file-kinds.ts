import { readLockChanges } from '../../engine/code/dependencies/index.ts';
import { classifiedFilesOf } from '../parts/file-kinds.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { procedure } from '../procedure.ts';

export default {
  list: procedure.kinds.list.handler(({ context: { app }, input }) =>
    classifiedFilesOf(app, openChangesOf(app).get(input.changeId).change),
  ),

  packages: procedure.kinds.packages.handler(({ context: { app }, input }) => {
    const { change } = openChangesOf(app).get(input.changeId);
    const file = change.files.find(({ path }) => path === input.path);
    return file
      ? readLockChanges(change, file)
      : { kind: 'unreadable', reason: 'This change does not touch the file.' };
  }),
};
