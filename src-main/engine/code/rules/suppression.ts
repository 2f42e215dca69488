import { addedLines, hashAnchor, type Change } from '../../change/index.ts';
import { isTestFile } from '../languages/index.ts';
import { isSupportCode } from './paths.ts';
import {
  limitFindings,
  type RuleContext,
  type RuleFinding,
  type RuleResult,
  type StaticRule,
} from './rule.ts';
import { splitSource } from './source-parts.ts';
import { listWrittenFiles } from './written-files.ts';

/** The names of a tool's checks, separated by commas. */
const NAMES = String.raw`[\w@][\w@/.:-]*(?: *, *[\w@][\w@/.:-]*)*`;
const BRACKETS = String.raw`(?: ?\[[^\]]*\])?`;

/** Each takes in the checks that it names, so that whatever is left of the comment is the reason. */
const DIRECTIVES = [
  String.raw`@ts-(?:ignore|nocheck|expect-error)(?::? *(?:TS)?\(?\d+\)?)?`,
  String.raw`(?:eslint|oxlint|stylelint)-disable(?:-next-line|-line)?(?: +${NAMES})?`,
  String.raw`(?:tslint|rubocop|swiftlint|phpcs|revive) ?: ?(?:disable|ignore|todo)[\w-]*(?:[: ] *${NAMES})?`,
  String.raw`(?:biome-ignore(?:-all|-start)?|deno-lint-ignore(?:-file)?|svelte-ignore|lint:(?:file-)?ignore|noinspection|cppcheck-suppress) +${NAMES}`,
  String.raw`\$Flow(?:FixMe|Ignore)${BRACKETS}`,
  String.raw`(?:type|pyright|ty|mypy|pyrefly): ?ignore(?:-errors)?${BRACKETS}`,
  String.raw`(?:(?:ruff|flake8): ?)?(?:noqa|NOQA|nosec)\b(?::? *[A-Z]+\d+(?:[, ]+[A-Z]+\d+)*)?`,
  String.raw`(?:pylint: ?disable(?:-next)?|shellcheck disable|hadolint ignore) ?= ?${NAMES}`,
  String.raw`(?:nolint|nosemgrep)\b(?:: ?${NAMES})?`,
  String.raw`NOLINT(?:NEXTLINE|BEGIN)?\b(?:\([^)]*\))?|NOSONAR`,
  String.raw`@(?:phpstan-ignore(?:-next-line|-line)?|psalm-suppress)(?: +${NAMES})?`,
];
/** A directive starts its comment. Further in, it is only being talked about. */
const IN_COMMENT = new RegExp(String.raw`(?<=(?:\/\/|\*|#|<!--) {0,3})(?:${DIRECTIVES.join('|')})`, 'g');
const IN_CODE =
  /@(?:file:)?Suppress(?:Warnings|Lint)?\(|#!?\[allow\(|# ?pragma +(?:warning[ (]+disable|(?:GCC|clang) diagnostic ignored)|\[SuppressMessage\(/;

const MAX_PER_FILE = 3;

interface Suppression {
  line: number;
  directive: string;
  hasReason: boolean;
  quote: string;
}

const hasWords = (comment: string): boolean =>
  /\p{L}{3}|\p{Ideographic}|#\d/u.test(
    comment.replace(IN_COMMENT, '').replace(/\b(todo|fixme|pragma: no cover)\b/gi, ''),
  );

/** `wanted` holds numbers of lines, in order. */
function listSuppressions(path: string, text: string, wanted: Iterable<number>): Suppression[] {
  const lines = text.split('\n');
  const mayHoldOne = (line = ''): boolean => line.search(IN_COMMENT) !== -1 || IN_CODE.test(line);
  const indexes = Array.from(wanted, (line) => line - 1).filter((index) => mayHoldOne(lines[index]));
  const parts = indexes.length > 0 ? splitSource(path, text) : null;
  if (!parts) return [];
  const [code, withStrings, comments] = [
    parts.code.split('\n'),
    parts.withStrings.split('\n'),
    parts.comments.split('\n'),
  ];
  return indexes.flatMap((index) => {
    const comment = comments[index] ?? '';
    const start = code[index]?.search(IN_CODE) ?? -1;
    const inCode =
      start === -1 ? undefined : /^.*?(\)\]?|$)/.exec(withStrings[index]?.slice(start).trim() ?? '')?.[0];
    const directive = inCode ?? comment.match(IN_COMMENT)?.[0];
    if (directive === undefined) return [];
    // A comment of its own on the line above counts, and so does the rest of a block comment.
    const above = code[index - 1]?.trim() === '' ? (comments[index - 1] ?? '') : '';
    const below =
      code[index]?.trim() === '' && code[index + 1]?.trim() === '' ? (comments[index + 1] ?? '') : '';
    const isExplained = !!inCode && /\b(reason|Justification) *=/.test(code.slice(index, index + 4).join(''));
    const hasReason =
      isExplained || [comment, /^\s*(#!|\/\/[/!])/.test(above) ? '' : above, below].some(hasWords);
    return { line: index + 1, directive: directive.trim(), hasReason, quote: lines[index] ?? '' };
  });
}

/** The tool, without the checks that it names. */
const kindOf = ({ directive }: Suppression): string =>
  /^(@ts|eslint|\W*\w+)/.exec(directive)?.[0] ?? directive;

/** The suppressions on the lines that the change deletes, by kind. A new one may be one of them, moved or edited. */
async function countRemoved({ base, files }: Change): Promise<Map<string, number>> {
  const removed = new Map<string, number>();
  for (const { kind, deletions, oldPath, path, hunks } of files) {
    const text = kind === 'text' && deletions ? await base.readText(oldPath ?? path) : null;
    const deleted = hunks
      .flatMap((hunk) => hunk.edits)
      .flatMap(({ baseStart, baseCount }) => Array.from({ length: baseCount }, (_, at) => baseStart + at));
    for (const one of text ? listSuppressions(oldPath ?? path, text, deleted) : [])
      removed.set(kindOf(one), (removed.get(kindOf(one)) ?? 0) + 1);
  }
  return removed;
}

function toFinding(path: string, { line, directive, quote }: Suppression): RuleFinding {
  return {
    severity: 'suggestion',
    path,
    line,
    title: `\`${directive.slice(0, 80)}\` silences a check without saying why`,
    body: 'Fix what the tool reports, or give the reason in a comment beside it.',
    quote,
    cause: hashAnchor('suppression', { path: '', symbol: '', quote: directive }),
  };
}

/** Tests and examples are left out, since they break a tool's rules on purpose. */
async function findSuppressions({ change }: RuleContext): Promise<RuleResult> {
  const findings: RuleFinding[] = [];
  let removed: Map<string, number> | undefined;
  for (const file of await listWrittenFiles(change, (path) => !isTestFile(path) && !isSupportCode(path))) {
    const { path } = file;
    const text = file.additions ? await change.tip.readText(path) : null;
    const bare: Suppression[] = [];
    for (const one of text ? listSuppressions(path, text, addedLines(file)) : []) {
      if (one.hasReason) continue;
      const left = (removed ??= await countRemoved(change)).get(kindOf(one)) ?? 0;
      if (left > 0) removed.set(kindOf(one), left - 1);
      else bare.push(one);
    }
    findings.push(
      ...limitFindings(
        bare.map((one) => toFinding(path, one)),
        MAX_PER_FILE,
      ),
    );
  }
  return { findings };
}

export const suppression: StaticRule = {
  name: 'suppression',
  description: 'The change silences a linter or a type checker, and gives no reason.',
  run: findSuppressions,
};
