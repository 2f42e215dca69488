import type { PullSummary } from '#contract/pulls.ts';
import type { PullBases } from '../../engine/change/index.ts';
import { listRemotes, type Repo } from '../../engine/git/index.ts';
import { readViewStateAt, saveViewState, tryWriting } from '../../engine/platform/store/index.ts';
import type { App } from '../app.ts';
import { openRunStore } from './store.ts';

const FRESH_FOR_MS = 5 * 60 * 1000;
/** Choosing a base must not hang on a slow network. */
const LONGEST_WAIT_MS = 5000;

interface Stored {
  askedAtMs: number;
  bases: [branch: string, base: string][];
}

const keyOf = ({ commonDir }: Repo): string => `_pullBases:${JSON.stringify(commonDir)}`;
const readStored = (app: App, repo: Repo): Stored | undefined =>
  readViewStateAt(openRunStore(app).db, keyOf(repo)) as Stored | undefined;

/** What the forge said when it was last asked. */
export const knownPullBases = (app: App, repo: Repo): PullBases => new Map(readStored(app, repo)?.bases);

async function listIfConnected(app: App, repo: Repo): Promise<PullSummary[] | null> {
  // Loaded only now, since most commands need no forge.
  const { withOwnForge } = await import('./pulls.ts');
  return withOwnForge(app, repo, AbortSignal.timeout(LONGEST_WAIT_MS), async (forge) =>
    forge.hosted.remote === null ? null : forge.listPulls(),
  );
}

/** Asks the forge every few minutes, where there is a token for it. If it does not answer, its last answer serves. */
export async function findPullBases(app: App, repo: Repo): Promise<PullBases> {
  if ((await listRemotes(repo)).length === 0) return new Map();
  const stored = readStored(app, repo);
  if (stored && Date.now() - stored.askedAtMs < FRESH_FOR_MS) return new Map(stored.bases);
  const pulls = await listIfConnected(app, repo).catch(() => null);
  // A fork's branch may have any name, including that of an unrelated one here.
  const bases: Stored['bases'] =
    pulls?.filter(({ isFork }) => !isFork).map(({ headRef, baseRef }) => [headRef, baseRef]) ??
    stored?.bases ??
    [];
  tryWriting(() => saveViewState(openRunStore(app).db, keyOf(repo), { askedAtMs: Date.now(), bases }));
  return new Map(bases);
}
