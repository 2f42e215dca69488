// What the window asks of the engine, without the browser and without the calls that may reach a forge.
// Keep it in step with the renderer.
import type { Client } from '#contract/index.ts';
import type { Range } from '#contract/range.ts';

/** As in the runs list of the renderer. */
const RUNS_POLLED_EVERY_MS = 2000;

/** Calls that last until the window moves on, when they are cancelled. */
function lastingCalls() {
  const stop = new AbortController();
  const calls: Promise<unknown>[] = [];
  const failures: unknown[] = [];
  return {
    signal: stop.signal,
    keep: (call: Promise<unknown>) =>
      void calls.push(call.catch((error) => stop.signal.aborted || failures.push(error))),
    async cancel() {
      stop.abort();
      await Promise.all(calls);
      if (failures.length > 0) throw failures[0];
    },
  };
}

const toEnd = async <Event>(stream: Promise<AsyncIterable<Event>>) => Array.fromAsync(await stream);

export async function showRepo(client: Client, path: string) {
  const { root: repo } = await client.repo.open({ path });
  await client.reviewMode.status({ repo });
  await client.change.current({ repo });
  const { signal, keep, cancel } = lastingCalls();
  keep(toEnd(client.agentLoop.watch(undefined, { signal })));
  const watching = await client.repo.watch({ repo }, { signal });
  // Watching has begun long before a person has chosen a change.
  await watching.next();
  keep(Array.fromAsync(watching));
  return { repo, [Symbol.asyncDispose]: cancel };
}

/** Opens a change on its overview, and at once its first file. Dispose of it as the window moves on. */
export async function showChange(client: Client, repo: string, range: Range) {
  const { change } = (await toEnd(client.change.start({ repo, range, mode: 'readOnly' }))).at(-1);
  const { id: changeId, files } = change;
  const [target, path] = [{ changeId }, files[0]?.path];
  const [lasting, types] = [lastingCalls(), lastingCalls()];
  const { signal } = lasting;

  lasting.keep(toEnd(client.triage.watch({ target }, { signal })));
  types.keep(client.review.static({ changeId, types: true }, { signal: types.signal }));
  const indexed = toEnd(client.symbols.index({ at: { changeId, side: 'tip' } }, { signal }));
  const panes = [
    client.chat.defaultTicks({ repo, changeId }, { signal }),
    client.repo.stack({ repo, branch: change.range.branch }, { signal }),
    client.kinds.list(target, { signal }),
    client.symbols.changes(target, { signal }),
    client.review.static({ changeId, types: false }, { signal }),
    client.triage.mutes({ target }, { signal }),
    client.progress.get(target, { signal }),
    client.progress.news(target, { signal }),
    client.reviewMode.status({ repo }, { signal }),
    client.overview.sketch(target, { signal }),
    client.overview.analyse(target, { signal }),
    client.overview.narration(target, { signal }),
    client.review.runs(target, { signal }),
    client.triage.list({ target }, { signal }),
  ];
  const firstDiff = Promise.resolve(path && client.change.diff({ changeId, path }, { signal }));
  const moves = firstDiff.then(() => path && client.reading.moves({ changeId, path }, { signal }));
  const loaded = Promise.all([indexed, ...panes, moves]);
  lasting.keep(loaded);
  const polling = setInterval(
    () => lasting.keep(client.review.runs(target, { signal })),
    RUNS_POLLED_EVERY_MS,
  );

  return {
    change,
    firstDiff,
    indexed,
    /** All but the type check, which takes minutes on a large project. */
    loaded,
    cancelTypeCheck: types.cancel,
    async [Symbol.asyncDispose]() {
      clearInterval(polling);
      await Promise.all([types.cancel(), lasting.cancel()]);
    },
  };
}
