import { AssayError } from '#contract/errors.ts';
import { isEmptyRange } from '#contract/range.ts';
import type { App } from '../app.ts';
import { describeHeld, openChangesOf } from '../parts/open-changes.ts';
import { repoAt } from '../parts/repos.ts';
import { repoSessionOf } from '../parts/review-mode.ts';
import { rangeIn } from '../parts/snapshots.ts';
import { procedure } from '../procedure.ts';

async function sessionAt(app: App, path: string): Promise<ReturnType<typeof repoSessionOf>> {
  return repoSessionOf(app, await repoAt(app, path));
}

export default {
  status: procedure.reviewMode.status.handler(async ({ context, input }) =>
    (await sessionAt(context.app, input.repo)).status(),
  ),

  enter: procedure.reviewMode.enter.handler(async ({ context: { app }, input }) => {
    if (input.range.uncommitted) {
      throw new AssayError('DIRTY_TREE', 'Uncommitted changes cannot be opened in review mode.', {
        hint: 'Review them read-only (`assay review --uncommitted`).',
      });
    }
    const repo = await repoAt(app, input.repo);
    const range = await rangeIn(app, repo, input.range);
    if (isEmptyRange(range)) return { range, left: { returnedTo: null, savedBranches: [] } };
    return { range, left: await repoSessionOf(app, repo).enter(range) };
  }),

  resume: procedure.reviewMode.resume.handler(async ({ context, input }) =>
    describeHeld(await (await sessionAt(context.app, input.repo)).resume()),
  ),

  exit: procedure.reviewMode.exit.handler(async ({ context, input }) =>
    (await sessionAt(context.app, input.repo)).exit(),
  ),

  close: procedure.reviewMode.close.handler(({ context: { app }, input }) =>
    repoSessionOf(app, openChangesOf(app).get(input.changeId).change.repo).close(input.changeId),
  ),
};
