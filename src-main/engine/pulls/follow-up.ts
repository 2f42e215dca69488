import { isRequired, type Finding } from '#contract/finding.ts';
import type { ThreadMark } from '#contract/pulls.ts';
import { hasGaps } from '#contract/review-outcome.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Snapshot } from '../change/index.ts';
import { splitLines } from '../git/index.ts';
import { latestSummaries, type Conversation } from './conversation.ts';
import type { Dismissals } from './dismissals.ts';
import { hashText, type Marker, type RecordedFinding } from './markers.ts';
import { isFromModel, type Repeat } from './repeats.ts';
import { clip } from './size.ts';

// What became of the findings of earlier runs.

const LONGEST_TITLE = 200;

export type EarlierFix = Marker<'summary'>['required'][number];
type Posted = NonNullable<Marker<'comment'>['finding']>;

export function recordFinding(
  { rule, source, severity, title }: Finding,
  commit: string,
  tip: Snapshot,
): RecordedFinding {
  return { rule, source, severity, title: clip(title, LONGEST_TITLE), commit, tree: tip.tree };
}

async function readLinesWithoutSpaces(tip: Snapshot, path: string): Promise<string[]> {
  return splitLines((await tip.readText(path)) ?? '').map((line) => line.replace(/\s+/g, ''));
}

const hashLines = (lines: readonly string[]): string => hashText(lines.join('\n'));

export async function hashCode(
  { path, side, line, endLine }: Finding,
  tip: Snapshot,
): Promise<Posted['code']> {
  if (side !== 'tip' || line === null) return null;
  const lines = (await readLinesWithoutSpaces(tip, path)).slice(line - 1, endLine ?? line);
  return lines.length > 0 ? { hash: hashLines(lines), lines: lines.length } : null;
}

async function containsCode(
  tip: Snapshot,
  path: string,
  code: NonNullable<Posted['code']>,
): Promise<boolean> {
  const lines = await readLinesWithoutSpaces(tip, path);
  return lines.some((_, at) => hashLines(lines.slice(at, at + code.lines)) === code.hash);
}

/** Whether this run would have reported the finding again: it ran the same check, and for a model, on changed code. */
function wouldHaveFound(result: ReviewResult, tip: Snapshot, earlier: EarlierFix): boolean {
  const { source, rule, path, tree } = earlier;
  if (result.coverage.skipped.some((skipped) => skipped.path === path && skipped.kind === 'failed'))
    return false;
  if (source === 'static') return !(rule === 'type-error' && result.typesUnchecked);
  if (!isFromModel(earlier))
    return result.scanners.some(({ name, status }) => `scanner:${name}` === source && status === 'completed');
  if (tree === tip.tree || hasGaps(result)) return false;
  return (
    result.scope === 'full' ||
    result.source === source ||
    result.rules.some(({ id }) => `rule:${id}` === rule)
  );
}

export interface FollowUp {
  marks: ThreadMark[];
  /** Required by an earlier run, not reported by this one, and not cleared by it either. */
  held: EarlierFix[];
}

export async function followUpEarlierFindings(
  result: ReviewResult,
  tip: Snapshot,
  conversation: Conversation,
  repeats: ReadonlyMap<string, Repeat>,
  dismissals: Dismissals,
): Promise<FollowUp> {
  const summaries = [...latestSummaries(conversation).values()];
  const recorded = new Map(summaries.flatMap(({ required }) => required.map((fix) => [fix.id, fix])));
  const similar = summaries.flatMap((summary) => Object.entries(summary.similar));
  const standing = new Set(result.findings.map(({ id }) => repeats.get(id)?.thread.id));
  const claimed = new Set([...repeats.values()].map(({ thread }) => thread.id));
  const settled = new Set([
    ...[...result.findings, ...result.dismissed].map(({ id }) => id),
    ...dismissals.byFinding.keys(),
  ]);

  const marks: ThreadMark[] = [];
  for (const { id: threadId, path, marker, comments } of conversation.threads) {
    const ids = [
      ...(marker ? [marker.name] : []),
      ...similar.flatMap(([id, thread]) => (thread === threadId ? id : [])),
    ];
    const isSettled =
      claimed.has(threadId) || dismissals.byThread.has(threadId) || ids.some((id) => settled.has(id));
    if (isSettled) for (const id of ids) settled.add(id);
    if (!marker?.finding) continue;

    const { code, state, ...record } = marker.finding;
    const mark = (next: ThreadMark['state']): void => {
      if (next !== state)
        marks.push({ threadId, path, title: record.title, url: comments[0].url, state: next });
    };
    if (standing.has(threadId)) mark('open');
    if (isSettled || state === 'fixed') continue;
    // A run that was stopped before its summary has left only the thread.
    const earlier = ids.map((id) => recorded.get(id)).find(Boolean) ?? { ...record, id: marker.name, path };
    if (wouldHaveFound(result, tip, earlier)) {
      const isUnchanged =
        isFromModel(earlier) &&
        (code ? await containsCode(tip, path, code) : result.files.some((file) => file.path === path));
      mark(isUnchanged ? 'unreported' : 'fixed');
    } else if (state === 'open' && isRequired(earlier)) recorded.set(earlier.id, earlier);
  }
  const held = [...recorded.values()].filter(
    (fix) => !settled.has(fix.id) && !wouldHaveFound(result, tip, fix),
  );
  return { marks, held };
}
