import type { FindingGroup } from '#contract/finding-groups.ts';
import type { PullRequest, ThreadMark } from '#contract/pulls.ts';
import { sourceWords } from '#contract/review-wording.ts';
import { shortId } from '#contract/wording.ts';
import type { Change } from '../change/index.ts';
import { code, inline, otherPlaceBlocks, placeCode, prose, uriOf, verbatim } from '../review/report/index.ts';
import type { FindingPlace } from './anchors.ts';
import type { ForgeKind } from './forge.ts';
import { withoutMarker } from './markers.ts';
import { clip, joinWithin } from './size.ts';
import { suggestionBlock, type OfferedSuggestion } from './suggestion.ts';

const LONGEST_TITLE = 300;
const LONGEST_PROSE = 6000;
const LONGEST_FINDING = 40_000;
const BANNER = /^\*\*(Fixed|No longer reported)\*\* as of \w+\.[^\n]*\r?\n\r?\n/;

/** Other tools look for a marker in the raw text, where an escape or a code span does not hide it. */
export const breakHtmlComments = (markdown: string): string => markdown.replaceAll('<!--', '<\u200b!--');

export const titleText = ({ title }: { title: string }): string =>
  breakHtmlComments(inline(clip(title, LONGEST_TITLE)));

export function findingText(group: FindingGroup, suggestion: OfferedSuggestion | null): string {
  const [finding] = group;
  const { severity, rule, body, scenario, fix } = finding;
  const safeText = (text: string): string => breakHtmlComments(prose(clip(text, LONGEST_PROSE)));
  const shownFix = suggestion
    ? suggestionBlock(suggestion)
    : fix && breakHtmlComments(verbatim(fix.diff, 'diff'));
  const blocks = [
    `**${severity}**: ${titleText(finding)} (${breakHtmlComments(`${code(rule)}, ${inline(sourceWords(finding))}`)})`,
    body && safeText(body),
    scenario && `How it fails:\n\n${safeText(scenario)}`,
    shownFix && `Suggested fix:\n\n${shownFix}`,
    ...otherPlaceBlocks(group).map((block) => breakHtmlComments(clip(block, LONGEST_PROSE))),
  ];
  return joinWithin(blocks, LONGEST_FINDING);
}

export const HOW_TO_DISMISS = '<sub>A false alarm? With write access, reply `assay dismiss: reason`.</sub>';

/** A posted comment's text, under a line that says what became of it. */
export function markedText(body: string, state: ThreadMark['state'], commit: string): string {
  const banner = {
    open: '',
    fixed: `**Fixed** as of ${shortId(commit)}.\n\n`,
    unreported: `**No longer reported** as of ${shortId(commit)}. These lines have not changed.\n\n`,
  }[state];
  return banner + withoutMarker(body).replace(BANNER, '');
}

/** Links a place to its lines at a commit, so that the link stays right after a push. */
export function placeLink(
  kind: ForgeKind,
  pull: PullRequest,
  { range, files }: Change,
  place: FindingPlace,
): string {
  const { side, line, endLine } = place;
  const file = files.find(({ path }) => path === place.path);
  const isAtBase = side === 'base' || file?.status === 'deleted';
  const path = uriOf((isAtBase && file?.oldPath) || place.path);
  const lines = line === null ? null : { line, endLine: endLine ?? line };
  const commit = (isAtBase ? range.base : range.head) ?? pull.head;
  const repository = pull.url.replace(new RegExp(`/${kind.pullPath}/\\d+$`), '');
  return `[${breakHtmlComments(placeCode(place))}](${repository}/${kind.filePath(commit, path, lines)})`;
}
