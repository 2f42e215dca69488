import type { PlannedComment, PostPlan, PullRequest, RepeatedComment } from '#contract/pulls.ts';
import type { FindingGroup } from '#contract/finding-groups.ts';
import { isAside, type Finding } from '#contract/finding.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Comment } from '#contract/comment.ts';
import { count } from '#contract/wording.ts';
import type { Change } from '../change/index.ts';
import { applyDismissals } from '../review/index.ts';
import { anchorIn, type Patches } from './anchors.ts';
import { commitStatusOf, fitStatus, heldWords, mergeObstacles } from './approval.ts';
import { groupForPosting } from './cause-groups.ts';
import { findingText } from './comment-text.ts';
import { findPosted, readConversation, type Conversation, type PostedItem } from './conversation.ts';
import { readDismissals, type Dismissals } from './dismissals.ts';
import { dropOutgrownDismissals, type Severities } from './dismissed-severity.ts';
import { followUpEarlierFindings, type EarlierFix } from './follow-up.ts';
import type { Forge, ForgeKind } from './forge.ts';
import { isEditedSince, linesOfThread, ownCommentText } from './own-comments.ts';
import { placeComment, withLinesNamed } from './placing.ts';
import { findRepeats, type RepeatMatcher, type Repeat } from './repeats.ts';

/** Counted with those posted before, so that a rerun adds none. The rest go in the summary. */
const MOST_INLINE_FINDINGS = 50;

/** The reviewer's own that are still open. */
export interface OwnComments {
  toPost: readonly Comment[];
  /** They may be private, and the reviewer did not ask to post them. */
  withheld: readonly Comment[];
  /** The ids of those that a coding agent was given. */
  sentToAgent: ReadonlySet<string>;
}

/** What is to be posted about a pull request's present head. */
export interface PostInput {
  pull: PullRequest;
  change: Change;
  run: { result: ReviewResult; options: ReviewOptions } | null;
  comments: OwnComments;
  matcher: RepeatMatcher | null;
  isAutoMergeOn: boolean;
}

/** A plan and what it was made from. The summaries come later, since they depend on the reviewer's edits. */
export interface Draft {
  kind: ForgeKind;
  plan: Omit<PostPlan, 'summaries'>;
  change: Change;
  conversation: Conversation;
  repeats: ReadonlyMap<string, Repeat>;
  held: EarlierFix[];
  /** The findings that stand. Each group has one comment. */
  groups: FindingGroup[];
  severities: Severities;
  /** Findings and the reviewer's comments, by key. */
  sources: ReadonlyMap<string, Finding>;
}

type Item = Omit<RepeatedComment, 'reason' | 'url'>;

function itemOf({ id: key, severity, title, path, side, line }: Finding, origin: Item['origin']): Item {
  return { key, origin, severity: origin === 'finding' ? severity : null, title, path, side, line };
}

function withDismissals(
  result: ReviewResult,
  groups: readonly FindingGroup[],
  repeats: Draft['repeats'],
  { byFinding, byThread }: Dismissals,
): ReviewResult {
  const local = result.dismissed.map(({ id: findingId, reason, who, at }) => ({
    findingId,
    reason,
    who,
    at,
  }));
  const remote = groups.flatMap((group) => {
    const [{ id }] = group;
    const thread = repeats.get(id)?.thread;
    const dismissal = byFinding.get(id) ?? (thread && byThread.get(thread.id));
    return dismissal ? group.map((member) => ({ findingId: member.id, ...dismissal })) : [];
  });
  return remote.length === 0 ? result : applyDismissals(result, [...local, ...remote]);
}

async function plannedFinding(
  kind: ForgeKind,
  group: FindingGroup,
  { tip }: Change,
  patches: Patches,
): Promise<PlannedComment> {
  const [finding] = group;
  const { anchor, suggestion } = await placeComment(kind, finding, tip, patches);
  const body = withLinesNamed(kind, anchor, findingText(group, suggestion));
  return { ...itemOf(finding, 'finding'), body, anchor };
}

export function plannedEdit(item: Item, body: string, { comment, thread }: PostedItem): PlannedComment {
  return { ...item, body, anchor: null, replaces: { url: comment.url, threadId: thread?.id ?? null } };
}

/** Reads the pull request, and works out what is new. Writes nothing. */
export async function draftPost(forge: Forge, input: PostInput): Promise<Draft> {
  const { pull, change, run, matcher, isAutoMergeOn } = input;
  const { kind } = forge;
  const [conversation, patches] = await Promise.all([
    readConversation(forge, pull.number),
    forge.readPatches(pull),
  ]);
  const found = run ? [...run.result.findings, ...run.result.dismissed] : [];
  const { dismissals, severities } = dropOutgrownDismissals(
    await readDismissals(conversation, kind.words),
    found,
    conversation,
  );
  const { repeats, notes } = await findRepeats(found, conversation, dismissals, matcher);
  const groupsIn = (findings: Finding[] = []): FindingGroup[] =>
    groupForPosting(findings, repeats, dismissals, patches);
  const result = run && withDismissals(run.result, groupsIn(run.result.findings), repeats, dismissals);
  const groups = groupsIn(result?.findings);
  const { marks, held } = result
    ? await followUpEarlierFindings(result, change.tip, conversation, repeats, dismissals)
    : { marks: [], held: [] };

  const comments: PlannedComment[] = [];
  const repeated: RepeatedComment[] = [];
  let inline = 0;
  for (const group of groups) {
    const [finding] = group;
    const repeat = repeats.get(finding.id);
    if (repeat || (!isAside(finding) && anchorIn(patches, finding))) inline++;
    const url = repeat?.thread.comments[0].url;
    const usable = inline <= MOST_INLINE_FINDINGS && !isAside(finding) ? patches : new Map();
    if (url) repeated.push({ ...itemOf(finding, 'finding'), reason: repeat.reason, url });
    else comments.push(await plannedFinding(kind, group, change, usable));
  }
  for (const comment of input.comments.toPost) {
    const item = itemOf(comment, 'reviewer');
    const posted = findPosted(conversation, comment.id);
    if (posted && !isEditedSince(posted, comment)) {
      repeated.push({ ...item, reason: 'posted', url: posted.comment.url });
      continue;
    }
    const usable = posted ? linesOfThread(posted, comment) : patches;
    const { anchor, suggestion } = await placeComment(kind, comment, change.tip, usable);
    const body = withLinesNamed(kind, anchor, ownCommentText(comment, suggestion));
    const origin = input.comments.sentToAgent.has(comment.id) && { wasSentToAgent: true as const };
    comments.push(posted ? plannedEdit(item, body, posted) : { ...item, body, anchor, ...origin });
  }
  const withheldComments = input.comments.withheld.filter((comment) => {
    const posted = findPosted(conversation, comment.id);
    return !posted || isEditedSince(posted, comment);
  }).length;

  const { status, note: statusNote } = await fitStatus(
    forge,
    pull,
    result && commitStatusOf(result, held.length),
  );
  const unlisted = change.files.length - patches.size;
  const { viewer } = conversation.permissions;
  const plan: Draft['plan'] = {
    pull,
    result:
      result && held.length > 0
        ? { ...result, mergeReady: false, notes: [...result.notes, `${heldWords(held.length)}.`] }
        : result,
    viewer,
    events:
      viewer === pull.author && kind.cannot.includes('decide-on-own')
        ? ['comment']
        : ['comment', 'approve', 'request-changes'],
    comments,
    withheldComments,
    repeats: repeated,
    marks,
    heldFixes: held.map(({ rule, tree, ...fix }) => fix),
    status,
    autoMerge: {
      isOn: isAutoMergeOn,
      obstacles: await mergeObstacles(pull, conversation, run && result && { ...run, result }, held.length),
    },
    notes: [
      ...notes,
      ...dismissals.notes,
      statusNote,
      inline > MOST_INLINE_FINDINGS &&
        `Only the ${MOST_INLINE_FINDINGS} most severe findings get a comment of their own.`,
      unlisted > 0 &&
        `${kind.words.name} lists ${count(unlisted, 'file')} fewer than were reviewed. Findings in those go in the summary.`,
      pull.state !== 'open' && `The ${kind.words.pull} is ${pull.state}, so nothing can be posted.`,
    ].filter((note) => typeof note === 'string'),
  };
  const sources = new Map([...found, ...input.comments.toPost].map((one) => [one.id, one]));
  return { kind, plan, change, conversation, repeats, held, groups, severities, sources };
}
