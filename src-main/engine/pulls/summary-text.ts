import { groupDismissed, type FindingGroup } from '#contract/finding-groups.ts';
import { isAside, isRequired, type DismissedFinding, type Finding } from '#contract/finding.ts';
import type { PlannedComment } from '#contract/pulls.ts';
import { hasGaps, requiredFixes, stricterVote } from '#contract/review-outcome.ts';
import { ASIDE_HEADING, readinessWords } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count, listSome, shortId } from '#contract/wording.ts';
import { code, collapsed, dismissedItem, inline, list, placeCode } from '../review/report/index.ts';

import { breakHtmlComments, findingText, placeLink, titleText } from './comment-text.ts';
import type { Draft } from './draft.ts';
import type { EarlierFix } from './follow-up.ts';
import type { Marker } from './markers.ts';
import { clip, joinWithin } from './size.ts';

const LONGEST_SENTENCE = 600;
const MOST_LISTED = 30;

/** The part of a result that one summary is about. */
interface Section extends Pick<Marker<'summary'>, 'rule' | 'log'> {
  outcome: string;
  findings: Finding[];
  held: EarlierFix[];
  dismissed: DismissedFinding[];
}

const safeText = (text: string): string => breakHtmlComments(inline(clip(text, LONGEST_SENTENCE)));
const safeCode = (text: string): string => breakHtmlComments(code(text));

function listUnder(heading: string, items: readonly string[], most = Infinity): string[] {
  const shown = items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
  return items.length === 0 ? [] : [`### ${heading}`, ...shown.map((item) => `- ${item}`)];
}

function gapItems({ incomplete, coverage }: ReviewResult): string[] {
  const failedFirst = coverage.skipped.toSorted(
    (a, b) => Number(b.kind === 'failed') - Number(a.kind === 'failed'),
  );
  return [
    ...incomplete.map((reason) => `**failed**: ${safeText(reason)}`),
    ...failedFirst.map(({ kind, path, reason }) => `**${kind}** ${safeCode(path)}: ${safeText(reason)}`),
  ];
}

function verdictFixes(result: ReviewResult): string[] {
  const vote = stricterVote(result);
  return [
    ...requiredFixes(result).gates.map(
      ({ name, summary }) => `**gate** ${safeCode(name)}: ${safeText(summary)}`,
    ),
    ...(vote === undefined ? [] : [`**final vote**: ${safeText(vote)}`]),
  ];
}

/** What matters most comes first, since the end is cut when it is too long. The log always stays. */
export function summaryText(
  { kind, plan, change, repeats, groups }: Draft,
  result: ReviewResult,
  { rule, outcome, findings, held, dismissed, log }: Section,
  kept: readonly PlannedComment[],
  room: number,
): string {
  const { pull } = plan;
  const byKey = new Map(kept.map((comment) => [comment.key, comment]));
  const here = new Set(findings);
  const shown = groups.filter(([first]) => here.has(first) && (byKey.has(first.id) || repeats.has(first.id)));
  const leftOut = findings.length - shown.flat().length;
  const item = ([finding, ...others]: FindingGroup): string => {
    const also = others.length > 0 ? `. Also at ${breakHtmlComments(listSome(others.map(placeCode)))}` : '';
    const url = repeats.get(finding.id)?.thread.comments[0].url;
    return `**${finding.severity}** ${placeLink(kind, pull, change, finding)}: ${titleText(finding)}${url ? ` ([thread](${url}))` : ''}${also}`;
  };
  const details = shown.flatMap(([finding]) => {
    const comment = byKey.get(finding.id);
    return comment && !comment.anchor && !isAside(finding)
      ? `#### ${placeLink(kind, pull, change, finding)}, id ${code(finding.id)}\n\n${comment.body}`
      : [];
  });
  const aside = shown.filter(([first]) => isAside(first));
  const asideItems = aside.slice(0, MOST_LISTED).map((group) => {
    const [{ id, body }] = group;
    const planned = byKey.get(id)?.body;
    const isEdited = planned !== undefined && planned !== findingText(group, null);
    return `${item(group)}, id ${code(id)}\n  - ${safeText(isEdited ? planned : body)}`;
  });
  if (aside.length > MOST_LISTED) asideItems.push(`and ${aside.length - MOST_LISTED} more`);
  const blocks = [
    `## ${rule ? safeText(rule.name) : 'Assay'}`,
    `**${safeText(outcome).replace(' (', '** (')} at ${shortId(pull.head)}.${rule ? '' : ` ${readinessWords(result)}`}`,
    hasGaps(result) && 'Not everything could be checked, so findings may be missing.',
    leftOut > 0 && `The reviewer left out ${count(leftOut, 'finding')}, which the verdict still counts.`,
    ...listUnder(
      'Required fixes',
      [...(rule ? [] : verdictFixes(result)), ...shown.filter(([first]) => isRequired(first)).map(item)],
      4 * MOST_LISTED,
    ),
    ...listUnder(
      'Still required from earlier reviews',
      held.map(
        (fix) =>
          `**${fix.severity}** ${safeCode(fix.path)}: ${titleText(fix)} (at ${safeText(shortId(fix.commit))}, id ${safeCode(fix.id)})`,
      ),
      MOST_LISTED,
    ),
    ...listUnder(
      'Dismissed',
      groupDismissed(dismissed).map(([one, ...others]) =>
        breakHtmlComments(
          dismissedItem([
            {
              ...one,
              title: clip(one.title, LONGEST_SENTENCE),
              reason: clip(one.reason, LONGEST_SENTENCE),
            },
            ...others,
          ]),
        ),
      ),
      MOST_LISTED,
    ),
    ...listUnder('Not reviewed', rule && !hasGaps(result) ? [] : gapItems(result), MOST_LISTED),
    ...listUnder(
      'Suggestions and questions',
      shown.filter(([first]) => !isRequired(first) && !isAside(first)).map(item),
      MOST_LISTED,
    ),
    ...listUnder('Notes', rule ? [] : [...result.notes, ...plan.notes].map(safeText), MOST_LISTED),
    details.length > 0 &&
      '### Findings with no comment in the diff\n\nWith write access, dismiss one by commenting `assay dismiss ID: reason`.',
    ...details,
    aside.length > 0 && collapsed(`${ASIDE_HEADING} (${aside.length})`, list(asideItems)),
  ];
  const entries = log.map(({ at, commit, outcome: then }) =>
    safeText(`${at.slice(0, 16).replace('T', ' ')} UTC, ${shortId(commit)}: ${then}`),
  );
  const activity = collapsed('Activity', list(entries));
  return `${joinWithin(blocks, room - activity.length)}\n\n${activity}`;
}
