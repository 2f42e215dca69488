import { z } from 'zod';
import type { Finding } from '#contract/finding.ts';
import { qualifiedName, shownSymbol, type ImportChange } from '#contract/symbols.ts';
import { printableName } from '#contract/printable.ts';
import type { ReviewResult } from '#contract/review.ts';
import { describeReview } from '#contract/tools.ts';
import { count, listSome, shortId } from '#contract/wording.ts';
import type { Change, DiffedFile } from '../../change/index.ts';
import { describeCommit, describeFile } from './format.ts';
import { pathFilter } from './files.ts';
import { after, type Row } from './page.ts';
import { changeRow, isWithheld } from './symbols.ts';
import {
  pathInput,
  requireChange,
  defineReviewTool,
  skipInput,
  suggestSkip,
  type ToolDefinition,
  type ToolContext,
} from './tool.ts';

const MAX_COMMITS = 50;
const MAX_RANGES = 40;

const filesInput = z.object({ path: pathInput.optional(), skip: skipInput });

function describeRange({ range, commits, files }: Change): string {
  const tip = shortId(range.head) + (range.uncommitted ? ' and uncommitted work' : '');
  const base = range.base === null ? '' : ` (${shortId(range.base)})`;
  const size = `${count(commits.length, 'commit')}, ${count(files.length, 'file')}`;
  return printableName(`${range.branch} (${tip}) against ${range.baseRef}${base}: ${size}.`);
}

function changedLines({ hunks, tip }: DiffedFile): string {
  if (!tip || hunks.length === 0) return '';
  const ranges = hunks
    .slice(0, MAX_RANGES)
    .map((one) => `${one.tipStart}-${one.tipStart + Math.max(one.tipCount, 1) - 1}`);
  return `; lines ${ranges.join(', ')}${hunks.length > MAX_RANGES ? ` and ${hunks.length - MAX_RANGES} more hunks` : ''}`;
}

async function* manifestRows(
  { source, symbols }: ToolContext,
  path?: string,
  signal?: AbortSignal,
): AsyncGenerator<Row> {
  const change = requireChange(source);
  yield { text: describeRange(change) };
  if (change.commits.length > MAX_COMMITS)
    yield { text: `[The newest ${MAX_COMMITS} commits follow. See git_log for the rest.]` };
  for (const commit of change.commits.slice(-MAX_COMMITS)) yield { text: `commit ${describeCommit(commit)}` };

  const { files } = await (await symbols.of(change, signal)).diff();
  const changesIn = new Map(files.map((file) => [file.path, file.changes]));
  const isWanted = pathFilter(path);
  for (const file of change.files.filter((one) => isWanted(one.path))) {
    const withheld = source.whyWithheld(file.path);
    yield {
      text: describeFile(file) + (withheld === null ? changedLines(file) : `, not readable: ${withheld}`),
    };
    const changed = (changesIn.get(file.path) ?? []).filter((one) => !isWithheld(source, one));
    const names = changed.map((one) => `${qualifiedName(shownSymbol(one).symbol)} (${one.kind})`);
    if (names.length > 0) yield { text: `  ${listSome(names, MAX_RANGES)}` };
  }
}

const manifestTool = defineReviewTool({
  name: 'get_manifest',
  description:
    'An overview of the change, to start from: its commits, and each file with its changed lines and symbols.',
  input: filesInput,
  label: () => 'Read the manifest',
  rows: ({ path, skip }, context, signal) => after(skip, manifestRows(context, path, signal)),
  whenCut: suggestSkip,
  whenEmpty: 'The manifest ends before that line.',
});

function importRows(verb: string, path: string, imports: readonly ImportChange[]): Row[] {
  return imports.map(({ module, name, line }) => ({
    text: printableName(
      `import ${verb}: ${path}:${line}: ${name === null ? module : `${name} from ${module}`}`,
    ),
  }));
}

async function* structureRows(
  { source, symbols }: ToolContext,
  path?: string,
  signal?: AbortSignal,
): AsyncGenerator<Row> {
  const { files, skipped } = await (await symbols.of(requireChange(source), signal)).diff();
  const isWanted = pathFilter(path);
  for (const file of files.filter((one) => isWanted(one.path))) {
    const withheld = source.whyWithheld(file.path);
    if (withheld !== null) {
      yield { text: `not readable: ${printableName(file.path)}: ${withheld}` };
      continue;
    }
    for (const one of file.changes) if (!isWithheld(source, one)) yield await changeRow(source, one);
    yield* importRows('added', file.path, file.importsAdded);
    yield* importRows('dropped', file.path, file.importsDropped);
  }
  for (const file of skipped.filter((one) => isWanted(one.path)))
    yield { text: `not parsed: ${printableName(file.path)}: ${file.reason}` };
}

const structuralDiffTool = defineReviewTool({
  name: 'get_structural_diff',
  description:
    'Symbols added, removed, renamed, moved or changed in signature or body, and imports added or dropped. Formatting is no change.',
  input: filesInput,
  label: ({ path }) => `Read the structural diff of ${path || 'the change'}`,
  rows: ({ path, skip }, context, signal) => after(skip, structureRows(context, path, signal)),
  whenCut: suggestSkip,
  whenEmpty: 'No symbol or import changed there.',
});

type StaticReview = (
  change: Change,
  options: { types: boolean; signal?: AbortSignal },
) => Promise<ReviewResult>;

function staticReviewTool(review: StaticReview): ToolDefinition {
  return defineReviewTool({
    name: 'static_review',
    description:
      'Checks the change with no model: references and calls that it breaks, in unchanged files too, type errors, secrets, conflict markers, syntax errors and missing tests.',
    input: z.object({
      skip: skipInput,
      types: z.boolean().optional().describe('False skips the type checkers, which can take a while'),
    }),
    label: () => 'Ran the static checks',
    async *rows({ skip, types = true }, { source }, signal) {
      const change = requireChange(source);
      const result = await review(change, { types, signal });
      const sendable = <Shown extends Finding>(finding: Shown): Shown => {
        const withheld = source.whyFindingWithheld(finding);
        return withheld === null ? finding : { ...finding, title: `Not shown: ${withheld}`, body: '' };
      };
      const [findings, dismissed] = [result.findings.map(sendable), result.dismissed.map(sendable)];
      const lines = [describeRange(change), ...describeReview({ ...result, findings, dismissed })];
      yield* after(
        skip,
        lines.map((text) => ({ text })),
      );
    },
    whenCut: suggestSkip,
    whenEmpty: 'The review ends before that line.',
  });
}

/** What Assay's own prompts already hold, as tools for an agent that brings its own prompt. */
export function overviewTools(review: StaticReview): ToolDefinition[] {
  return [manifestTool, structuralDiffTool, staticReviewTool(review)];
}
