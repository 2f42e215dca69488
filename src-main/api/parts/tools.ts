import type { ToolOutcome } from '#contract/tools.ts';
import type { Change } from '../../engine/change/index.ts';
import { runToolCall } from '../../engine/models/index.ts';
import { overviewTools, Source, subjectOfChange, TOOLS } from '../../engine/models/tools/index.ts';
import { reviewStatically } from '../../engine/review/index.ts';
import type { App } from '../app.ts';
import { modelsOf } from './models.ts';
import { openRunStore } from './store.ts';
import { symbolsOf } from './symbols.ts';

/** The tools that an outside agent reads with. */
export function listTools(app: App): typeof TOOLS {
  const overview = overviewTools((change, options) =>
    reviewStatically(
      { db: openRunStore(app).db, symbols: symbolsOf(app), models: modelsOf(app) },
      change,
      options,
    ),
  );
  return [...overview, ...TOOLS];
}

export async function callTool(
  app: App,
  change: Change,
  { name, input }: { name: string; input: unknown },
  signal?: AbortSignal,
): Promise<ToolOutcome> {
  const source = new Source(subjectOfChange(change), modelsOf(app).withheldPaths());
  const tools = listTools(app).map((tool) => tool.bind({ source, symbols: symbolsOf(app) }));
  const { text, isError } = await runToolCall(tools, { id: '', name, input }, signal);
  return { text, isError };
}
