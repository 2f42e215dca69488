import { exclusionOf } from '../../engine/change/index.ts';
import { readLockChanges } from '../../engine/code/dependencies/index.ts';
import { classifiedFilesOf } from '../parts/file-kinds.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { procedure } from '../procedure.ts';

export default {
  list: procedure.kinds.list.handler(({ context: { app }, input }) =>
    classifiedFilesOf(app, openChangesOf(app).get(input.changeId).change),
  ),

  packages: procedure.kinds.packages.handler(async ({ context: { app }, input }) => {
    const { change } = openChangesOf(app).get(input.changeId);
    const file = change.files.find(({ path }) => path === input.path);
    return file && (await exclusionOf(change, file)) === 'lock file' ? readLockChanges(change, file) : null;
  }),
};
