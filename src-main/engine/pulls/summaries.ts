import { isRequired, type Finding } from '#contract/finding.ts';
import type { PlannedComment, PlannedSummary } from '#contract/pulls.ts';
import { hasGaps } from '#contract/review-outcome.ts';
import { tallyFindings, verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { isRulesOnly } from './approval.ts';
import { latestSummaries, type PullComment } from './conversation.ts';
import type { Draft } from './draft.ts';
import { recordFinding } from './follow-up.ts';
import { withMarker, type Marker } from './markers.ts';
import { LONGEST_TEXT } from './size.ts';
import { summaryText } from './summary-text.ts';

const BUILT_IN = { name: 'assay', marker: '<!-- assay-review -->' };
const RUNS_LOGGED = 10;
const LONGEST_MARKER = 20_000;

type State = Marker<'summary'>;
type Rule = State['rule'];

export interface Summary extends PlannedSummary {
  /** `body` with its hidden state. */
  posted: string;
  existing: PullComment | undefined;
}

const nameOf = (rule: Rule): string => (rule ? `rule:${rule.id}` : BUILT_IN.name);

/** Halves the lists until the marker fits. The most severe fixes stay, and one is enough to block the merge. */
function shrinkToFit(state: State): State {
  if (withMarker('', 'summary', state).length <= LONGEST_MARKER) return state;
  const half = <Item>(items: Item[]): Item[] => items.slice(0, Math.ceil(items.length / 2));
  const smaller = {
    ...state,
    required: half(state.required),
    similar: Object.fromEntries(half(Object.entries(state.similar))),
    severities: Object.fromEntries(half(Object.entries(state.severities ?? {}))),
  };
  return JSON.stringify(smaller) === JSON.stringify(state) ? state : shrinkToFit(smaller);
}

/** Which summaries to write: the built-in one (null), one for each rule that ran, and after a full review one for each rule that no longer applies. */
function subjectsOf(result: ReviewResult, earlier: State[], own: PullComment[]): Rule[] {
  const ran = result.rules.map(({ id, name, marker }) => ({ id, name, marker }));
  if (isRulesOnly(result) && ran.length > 0) return ran;
  const lapsed = earlier.flatMap(({ name, rule }) =>
    rule && !ran.some(({ id }) => id === rule.id) && own.some(({ marker }) => marker?.name === name)
      ? rule
      : [],
  );
  return [null, ...ran, ...(result.scope === 'full' && !hasGaps(result) ? lapsed : [])];
}

function outcomeOf(result: ReviewResult, rule: Rule, findings: Finding[]): string {
  if (!rule) return verdictSummary(result);
  const status = result.rules.find(({ id }) => id === rule.id)?.status ?? 'no longer applies';
  return `${status} (${tallyFindings(findings) || 'no findings'})`;
}

/** `kept` are the plan's comments that go out, as they were edited. */
export function summariesOf(draft: Draft, kept: readonly PlannedComment[]): Summary[] {
  const { plan, conversation, change, repeats } = draft;
  const { result, pull, viewer } = plan;
  if (!result) return [];
  const latest = latestSummaries(conversation);
  const own = conversation.notes.filter(({ author }) => author === viewer);
  const subjects = subjectsOf(result, [...latest.values()], own);
  const names = subjects.map(nameOf);
  const recordedIn = new Map(
    [...latest].flatMap(([name, { required }]) => required.map(({ id }) => [id, name])),
  );
  const stillThere = new Set(conversation.threads.map(({ id }) => id));
  const present = new Set([...result.findings, ...result.dismissed].map(({ id }) => id));

  return subjects.map((rule, index) => {
    const name = nameOf(rule);
    const earlier = latest.get(name);
    // What belongs to no summary of this run goes in its first.
    const isHere = (finding: Pick<Finding, 'rule' | 'reviewers'>): boolean => {
      const homes = [finding.rule, ...(finding.reviewers ?? [])].filter(
        (one) => one !== BUILT_IN.name && names.includes(one),
      );
      return homes.length > 0 ? homes.includes(name) : index === 0;
    };
    const findings = result.findings.filter(isHere);
    const held = draft.held.filter((fix) => !rule || fix.rule === name);
    const outcome = outcomeOf(result, rule, findings);
    const runId = result.runId ?? '';
    const [last] = earlier?.log ?? [];
    const at = last?.runId === runId && last.outcome === outcome ? last.at : new Date().toISOString();
    const state = shrinkToFit({
      name,
      rule,
      log: [
        { runId, at, commit: pull.head, outcome },
        ...(earlier?.log ?? []).filter((entry) => entry.runId !== runId),
      ].slice(0, RUNS_LOGGED),
      severities: draft.severities,
      required: [
        ...findings.filter(isRequired).map((finding) => ({
          ...recordFinding(finding, pull.head, change.tip),
          id: finding.id,
          path: finding.path,
        })),
        // A held fix stays in the summary that recorded it.
        ...draft.held.filter(({ id }) => (recordedIn.get(id) ?? names[0]) === name),
      ],
      similar: Object.fromEntries([
        ...[...repeats].flatMap(([id, { reason, thread }]) =>
          reason === 'similar' ? [[id, thread.id] as const] : [],
        ),
        ...Object.entries(earlier?.similar ?? {}).filter(
          ([id, thread]) => !present.has(id) && stillThere.has(thread),
        ),
      ]),
    });

    const marker = rule?.marker ?? BUILT_IN.marker;
    const room = LONGEST_TEXT - withMarker(marker, 'summary', state).length;
    const section = {
      rule,
      outcome,
      findings,
      held,
      dismissed: result.dismissed.filter(isHere),
      log: state.log,
    };
    const body = `${marker}\n${summaryText(draft, result, section, kept, room)}`;
    const existing =
      own.find((note) => note.marker?.name === name) ??
      own.find((note) => !note.marker && note.body.split(/\r?\n/).includes(marker));
    return {
      name: rule?.name ?? 'Assay',
      action: existing ? 'update' : 'create',
      body,
      posted: withMarker(body, 'summary', state),
      existing,
    };
  });
}
