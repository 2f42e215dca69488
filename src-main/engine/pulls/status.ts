import pMap from 'p-map';
import type { AwaitingPull, Check, CiState, PullStatus, PullSummary } from '#contract/pulls.ts';
import { latestDecisions, STATUS_NAME } from './approval.ts';
import type { Forge } from './forge.ts';
import { ifAllowed } from './transport/failures.ts';

const PULLS_AT_ONCE = 4;

/** Assay's own status is left out: it says what a review found, not whether the code builds. */
async function readCi(forge: Forge, pull: PullSummary): Promise<{ ci: CiState; checks: Check[] }> {
  const checks = ((await ifAllowed(forge.readChecks(pull))) ?? [])
    .filter(({ name }) => name !== STATUS_NAME)
    // Whoever reports a status chooses its link.
    .map((check) => ({ ...check, url: /^https?:\/\//i.test(check.url ?? '') ? check.url : null }));
  const ci = (['failed', 'running', 'passed'] as const).find((one) =>
    checks.some(({ state }) => state === one),
  );
  return { ci: ci ?? null, checks };
}

const readRequested = async (forge: Forge, pull: PullSummary): Promise<string[]> =>
  (await forge.readRequestedReviewers?.(pull.number)) ?? pull.requestedReviewers;

export async function readStatus(forge: Forge, pull: PullSummary): Promise<PullStatus> {
  const [ci, reviews, requested] = await Promise.all([
    readCi(forge, pull),
    forge.readReviews(pull.number),
    readRequested(forge, pull),
  ]);
  const states = new Map<string, PullStatus['reviewers'][number]['state']>();
  for (const { author } of reviews) states.set(author, 'comment');
  for (const { author, state } of latestDecisions(reviews))
    if (state !== 'dismissed') states.set(author, state);
  for (const name of requested) states.set(name, 'requested');
  if (states.get(pull.author) === 'comment') states.delete(pull.author);
  return { ...ci, reviewers: [...states].map(([name, state]) => ({ name, state })) };
}

/** Those in which the token's account is asked for a review, by name or through a team. Last updated first. */
export async function listAwaiting(forge: Forge): Promise<AwaitingPull[]> {
  if (forge.token === null) return [];
  const [viewer, pulls] = await Promise.all([forge.readViewer(), forge.listPulls()]);
  const throughTeam = new Set(forge.findTeamRequests && (await ifAllowed(forge.findTeamRequests(pulls))));
  const isAsked = async (pull: PullSummary): Promise<boolean> =>
    (pull.author !== viewer && throughTeam.has(pull)) ||
    (pull.requestedReviewers.includes(viewer) && (await readRequested(forge, pull)).includes(viewer));
  const awaiting = await pMap(
    pulls,
    async (pull) => ((await isAsked(pull)) ? [{ ...pull, ci: (await readCi(forge, pull)).ci }] : []),
    { concurrency: PULLS_AT_ONCE },
  );
  return awaiting.flat();
}
