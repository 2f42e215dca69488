import type { Range } from '#contract/range.ts';
import { loadChange } from '../../engine/change/index.ts';
import { overviewTools, Source, subjectOfChange, TOOLS } from '../../engine/models/tools/index.ts';
import type { Repo } from '../../engine/git/index.ts';
import { runToolCall, specOf } from '../../engine/models/index.ts';
import { reviewStatically } from '../../engine/review/index.ts';
import { maskSecrets } from '../../engine/platform/secrets/index.ts';
import type { App } from '../app.ts';
import { modelsOf } from '../parts/models.ts';
import { repoAt } from '../parts/repos.ts';
import { openRunStore } from '../parts/reviews.ts';
import { rangeIn } from '../parts/snapshots.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

function toolsOf(app: App): typeof TOOLS {
  const overview = overviewTools((change, signal) =>
    reviewStatically(openRunStore(app).db, symbolsOf(app), change, signal),
  );
  return [...overview, ...TOOLS];
}

/** An agent is mostly asking about what it has just edited. */
function withDefaults({ bare }: Repo, range: Range): Range {
  return { ...range, uncommitted: range.uncommitted ?? (range.branch === undefined && !bare) };
}

export default {
  list: procedure.tools.list.handler(({ context: { app } }) =>
    toolsOf(app)
      .map(specOf)
      .map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
  ),

  call: procedure.tools.call.handler(async ({ context: { app }, input, signal }) => {
    const repo = await repoAt(app, input.repo);
    await using change = await loadChange(repo, await rangeIn(repo, withDefaults(repo, input.range)), signal);
    const source = new Source(subjectOfChange(change), modelsOf(app).withheldPaths());
    const tools = toolsOf(app).map((tool) => tool.bind({ source, symbols: symbolsOf(app) }));
    const { text, isError } = await runToolCall(
      tools,
      { id: '', name: input.name, input: input.input },
      signal,
    );
    return { text, isError };
  }),

  range: procedure.tools.range.handler(async ({ context: { app }, input }) =>
    withDefaults(await repoAt(app, input.repo), input.range),
  ),

  mask: procedure.tools.mask.handler(({ input }) => maskSecrets(input.text.toWellFormed())),
};
