import { readFileSync } from 'node:fs';
import { z } from 'zod';
import {
  BRANCH_KEYS,
  branchKeySchema,
  describeMerge,
  type BranchKey,
  type ComparedFile,
} from '#contract/compare.ts';
import { count, listSome, shortId } from '#contract/wording.ts';
import { exclusionOf, formatHunks } from '../../change/index.ts';
import { ChatContext } from './chat-context.ts';
import {
  createTools,
  describeCommit,
  describeFile,
  fenced,
  linesWithin,
  Source,
  subjectOfChange,
  type ReviewTool,
  type Subject,
} from '../../models/tools/index.ts';
import { piece, type Piece } from './piece.ts';
import type { Budget } from './budget.ts';
import { installedPath } from '../../platform/install/index.ts';
import { estimateTokens } from '../../models/index.ts';
import type { WithheldPaths } from '../../platform/secrets/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Branches } from '../../overview/compare/index.ts';

/** Of the budget's target. The diffs take the room that ticked files would in a review. */
const SHARES = { lists: 0.1, diffs: 0.45 };
const PATHS_NAMED = 20;

type Sources = Record<BranchKey, Source>;

const letterOf = (key: BranchKey): string => key.toUpperCase();

function formatList(title: string, lines: readonly string[], tokens: number): string {
  const kept = linesWithin(lines, tokens);
  const rest = kept.length < lines.length ? [`[${lines.length - kept.length} more.]`] : [];
  return lines.length > 0 ? `\n\n## ${title}\n${[...kept, ...rest].join('\n')}` : '';
}

function summaryPiece({ comparison }: Branches, tokens: number): Piece {
  const { base, files, conflicts } = comparison;
  const conflictLines = conflicts.map(({ path, message, regions }) => {
    const places = regions.map(({ a, b }) => ` At line ${a.line} in A and ${b.line} in B.`);
    return `- ${path}: ${message}${places.join('')}`;
  });
  const sides = BRANCH_KEYS.map((key) => {
    const { name, commit, commits } = comparison[key];
    const changed = files.flatMap((file) => file[key] ?? []).map((file) => `- ${describeFile(file)}`);
    return [
      `\n\n# Branch ${letterOf(key)}: ${name} (${shortId(commit)})`,
      formatList('Commits', commits.map(describeCommit), tokens / 8),
      formatList('Changed files', changed, tokens / 4),
    ].join('');
  });
  const head = `# Comparison\nThe common base is ${shortId(base)}. ${describeMerge(comparison)}`;
  return piece('Comparison', head + formatList('Conflicts', conflictLines, tokens / 4) + sides.join(''));
}

async function formatDiffs(
  branches: Branches,
  sources: Sources,
  path: string,
  mask: boolean,
): Promise<string> {
  let text = '';
  for (const key of BRANCH_KEYS) {
    const file = branches[key].files.find((one) => branches[key].commonPath(one) === path);
    if (!file) continue;
    const reason = await exclusionOf(branches[key], file);
    const texts = reason ? { reason } : await sources[key][mask ? 'texts' : 'unmaskedTexts'](file);
    const body =
      'reason' in texts
        ? `Not shown: ${texts.reason}.`
        : fenced(formatHunks(texts, file.hunks).join(''), 'diff');
    text += `\n\n## ${letterOf(key)}: ${describeFile(file)}\n${body}`;
  }
  return text;
}

/** Conflicts first, then what both touch. A file's two diffs go together or not at all, so neither side is favoured. */
async function diffsPiece(branches: Branches, sources: Sources, tokens: number): Promise<Piece> {
  const { files, conflicts } = branches.comparison;
  const conflicting = new Set(conflicts.map(({ path }) => path));
  const rank = ({ path, touchedBy, identical }: ComparedFile): number =>
    conflicting.has(path) ? 0 : touchedBy === 'both' && !identical ? 1 : 2;
  const size = ({ a, b }: ComparedFile): number =>
    [a, b].reduce((sum, file) => sum + (file?.additions ?? 0) + (file?.deletions ?? 0), 0);

  let [text, left] = ['# Diffs of each branch', tokens];
  const leftOut: string[] = [];
  for (const file of files.toSorted((one, other) => rank(one) - rank(other) || size(one) - size(other))) {
    // A line takes a token at least, which spares reading what cannot fit.
    const needed =
      size(file) < left ? estimateTokens(await formatDiffs(branches, sources, file.path, false)) : Infinity;
    if (needed > left) {
      leftOut.push(file.path);
    } else {
      left -= needed;
      text += await formatDiffs(branches, sources, file.path, true);
    }
  }
  if (leftOut.length === 0) return piece('Diffs of both branches', text);
  text += `\n\nLeft out for lack of room, so use \`read_diff\`: ${listSome(leftOut, PATHS_NAMED)}.`;
  const note = `Holds the diffs of ${files.length - leftOut.length} of ${count(files.length, 'file')}`;
  return piece('Diffs of both branches', text, { note });
}

/** The usual tools, each with a `branch` to say which of the two changes it reads. */
function toolsForBoth(sources: Sources, symbols: Symbols): ReviewTool[] {
  const ofB = createTools({ source: sources.b, symbols });
  const choice = z.object({ branch: branchKeySchema.describe('The branch to take as the tip') });
  return createTools({ source: sources.a, symbols }).map((a, index) => {
    const tools = { a, b: ofB[index] as ReviewTool };
    return {
      ...a,
      input: (a.input as z.ZodObject).safeExtend(choice.shape),
      run: (input, signal) => tools[choice.parse(input).branch].run(input, signal),
      label(input) {
        const key = choice.safeParse(input).data?.branch;
        return key ? `${tools[key].label(input)} (${letterOf(key)})` : `${a.name}, with invalid arguments`;
      },
    };
  });
}

/** `subject` is the common base, which is what the maps, the tree and any ticked file show. */
export function comparisonContext(
  branches: Branches,
  {
    subject,
    withheld,
    symbols,
    budget,
  }: { subject: Subject; withheld: WithheldPaths; symbols: Symbols; budget: Budget },
): ChatContext {
  const alone = BRANCH_KEYS.map((key) => new Source(subjectOfChange(branches[key]), withheld));
  // A withheld file that one branch renames must not get out under its new name through the other.
  const whyWithheld: WithheldPaths = (path) =>
    alone.map((source) => source.whyWithheld(path)).find(Boolean) ?? null;
  const sourceOf = (key: BranchKey): Source => new Source(subjectOfChange(branches[key]), whyWithheld);
  const sources = { a: sourceOf('a'), b: sourceOf('b') };
  return new ChatContext(new Source(subject, whyWithheld), symbols, budget, {
    instructions: readFileSync(installedPath('resources', 'prompts', 'compare.md'), 'utf8'),
    tools: toolsForBoth(sources, symbols),
    summary: async (target) => [
      summaryPiece(branches, target * SHARES.lists),
      await diffsPiece(branches, sources, target * SHARES.diffs),
    ],
  });
}
