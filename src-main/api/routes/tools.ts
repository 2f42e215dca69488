import type { Range } from '#contract/range.ts';
import type { Repo } from '../../engine/git/index.ts';
import { specOf } from '../../engine/models/index.ts';
import { maskSecrets } from '../../engine/platform/secrets/index.ts';
import { repoAt } from '../parts/repos.ts';
import { loadChangeIn, rangeIn } from '../parts/snapshots.ts';
import { callTool, listTools } from '../parts/tools.ts';
import { procedure } from '../procedure.ts';

/** An agent is mostly asking about what it has just edited. */
function withDefaults({ bare }: Repo, range: Range): Range {
  return { ...range, uncommitted: range.uncommitted ?? (range.branch === undefined && !bare) };
}

export default {
  list: procedure.tools.list.handler(({ context: { app } }) =>
    listTools(app)
      .map(specOf)
      .map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
  ),

  call: procedure.tools.call.handler(async ({ context: { app }, input, signal }) => {
    const repo = await repoAt(app, input.repo);
    await using change = await loadChangeIn(
      repo,
      await rangeIn(app, repo, withDefaults(repo, input.range)),
      signal,
    );
    return await callTool(app, change, input, signal);
  }),

  range: procedure.tools.range.handler(async ({ context: { app }, input }) =>
    withDefaults(await repoAt(app, input.repo), input.range),
  ),

  mask: procedure.tools.mask.handler(({ input }) => maskSecrets(input.text.toWellFormed())),
};
