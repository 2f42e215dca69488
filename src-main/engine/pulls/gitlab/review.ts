import type { AssayError } from '#contract/errors.ts';
import type { PullRequest, PullReviewEvent } from '#contract/pulls.ts';
import { placeOf } from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';
import type { LineComment } from '../forge.ts';
import { readMarker } from '../markers.ts';
import { requireHead } from '../preconditions.ts';
import { forgeError, isFault, refusalOf, RERUN } from '../transport/failures.ts';
import { WORDS, type GitLab } from './client.ts';
import { readApprovers, withDecision } from './decisions.ts';
import { readDiscussions } from './discussions.ts';
import { positionOf } from './positions.ts';
import { readDiffs } from './pulls.ts';

// GitLab has no request that posts a whole review. Comments are saved as drafts, which only their author sees, and
// then published. The text comes last, since its marker tells a rerun that the review is complete.

const UNPLACED = Symbol('unplaced');

export function isAnchorFault(error: unknown): boolean {
  const refusal = refusalOf(error);
  if (refusal) return refusal.status === 400 && /position|line.code/i.test(refusal.message);
  return error instanceof Error && error.cause === UNPLACED;
}

const unplaced = ({ anchor }: LineComment): AssayError =>
  forgeError(WORDS, 'REFUSED', `GitLab’s diff has no line ${placeOf(anchor)}.`, {
    hint: RERUN,
    cause: UNPLACED,
  });

/** Those of a try that was cut short, or refused. The user's own drafts have no marker. */
async function discardDrafts(gitlab: GitLab, number: number): Promise<void> {
  for (const { id, note } of await gitlab.drafts.all(gitlab.project, number))
    if (readMarker(note, 'comment')) await gitlab.drafts.remove(gitlab.project, number, id);
}

/** Returns their ids. */
async function saveDrafts(
  gitlab: GitLab,
  pull: PullRequest,
  comments: readonly LineComment[],
): Promise<number[]> {
  const { number } = pull;
  const files = new Map((await readDiffs(gitlab, number)).map((file) => [file.new_path, file]));
  const { diff_refs: refs } = await gitlab.readMergeRequest(number);
  requireHead({ ...pull, head: refs.head_sha }, pull.head);
  const ids: number[] = [];
  for (const comment of comments) {
    const file = files.get(comment.anchor.path);
    const position = file && positionOf(refs, file, comment.anchor);
    if (!position) throw unplaced(comment);
    const draft = await gitlab.drafts.create(gitlab.project, number, comment.body, { position } as object);
    // GitLab saves a draft on a line that it cannot find, and drops it without a word when it is published.
    if ((draft.line_code as unknown) === null) throw unplaced(comment);
    ids.push(draft.id);
  }
  return ids;
}

/** Together they send one email. But that publishes every draft of the user's, so with others they go one by one. */
async function publishDrafts(gitlab: GitLab, number: number, ids: readonly number[]): Promise<void> {
  const { drafts, project } = gitlab;
  if ((await drafts.all(project, number)).every(({ id }) => ids.includes(id)))
    await drafts.publishBulk(project, number);
  else for (const id of ids) await drafts.publish(project, number, id);
}

/** Publishing succeeds even where it drops a comment. */
async function requirePublished(
  gitlab: GitLab,
  number: number,
  comments: readonly LineComment[],
): Promise<void> {
  const nameOf = (body: string): string | undefined => readMarker(body, 'comment')?.name;
  const { threads } = await readDiscussions(gitlab, number);
  const published = new Set(threads.map(({ notes }) => nameOf(notes[0].body)));
  const missing = comments.filter(({ body }) => !published.has(nameOf(body))).length;
  if (missing > 0)
    throw forgeError(
      WORDS,
      'REFUSED',
      `GitLab dropped ${count(missing, 'comment')} when it published the review.`,
      {
        hint: RERUN,
      },
    );
}

/** GitLab refuses a second approval, and taking back one that is not there. */
async function setApproval(
  gitlab: GitLab,
  { number, head }: PullRequest,
  isApproved: boolean,
): Promise<void> {
  const [viewer, approvers] = await Promise.all([gitlab.viewer(), readApprovers(gitlab, number)]);
  if (approvers.some(({ id }) => id === viewer.id) === isApproved) return;
  if (isApproved) await gitlab.approvals.approve(gitlab.project, number, { sha: head });
  else await gitlab.approvals.unapprove(gitlab.project, number);
}

export async function createReview(
  gitlab: GitLab,
  pull: PullRequest,
  event: PullReviewEvent,
  body: string,
  comments: readonly LineComment[],
): Promise<string> {
  const { number } = pull;
  await discardDrafts(gitlab, number);
  try {
    const ids = comments.length > 0 ? await saveDrafts(gitlab, pull, comments) : [];
    // Before anything shows, so that a refused approval posts nothing.
    if (event !== 'comment') await setApproval(gitlab, pull, event === 'approve');
    if (ids.length > 0) {
      await publishDrafts(gitlab, number, ids);
      await requirePublished(gitlab, number, comments);
    }
  } catch (error) {
    // Left there, they would go out with the user's next review on GitLab. If this fails too, a rerun clears them.
    if (!isFault(error, 'RATE_LIMITED')) await discardDrafts(gitlab, number).catch(() => undefined);
    throw error;
  }
  const note = await gitlab.notes.create(gitlab.project, number, withDecision(body, event));
  return gitlab.urlOf(number, note.id);
}
