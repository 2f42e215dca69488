/** Tools that read comments, and the words that they look for. */
const TOOL_WORD = new RegExp(
  `\\b(${[
    'noqa|nosec|nosem(grep)?|nolint\\w*|nosonar|noinspection|nocov|novermin|pragma|lgtm|codeql|gitleaks',
    '[et]slint|oxlint|js[hl]int|stylelint|yamllint|pylint|mypy|pyright|pyre|ruff|flake8|isort|yapf|rubocop|ktlint',
    'phpcs|phpstan|psalm|checkstyle|nopmd|resharper|cppcheck|coverity|iwyu|clang-format|istanbul|[cv]8 ignore',
    'l?g?covr?_excl\\w*|falls?[ -]?thr(ough|u)|webpack[a-z]+|source(mapping)?url|\\$flow\\w+|flow(fixme|lint)',
    'do not edit|auto-?generated|swagger|openapi|translators',
  ].join('|')})\\b|[-:_](ignore|disable|enable)\\b|__[A-Z_]+__`,
  'i',
);
/** How a line starts that is written for a program: `go:embed`, `type: int`, `+build`, `cloud-config`, `key=value`. */
const PROGRAM_LINE =
  /^([a-z][\w.-]*\s?(:(?!\/\/)|=)|[a-z]+(-\w+)+$|[+!$%:<][\w/]|!|-\*-|\/\/\/|(globals?|exported|export|extern|line|sys|ex|vim?) \S+(, *\S+)*$|[A-Z_-]{3,}(-NEXT)?: *[%$]|(RUN|CHECK[\w-]*):)/;
/** Examples that a test runner executes or checks. */
const EXAMPLE = />>>|```|~~~|^(unordered )?output:|<code>|@example/im;
/** These end a comment early, or carry it on, in some language. */
const ALTERS_EXTENT = /\?>|.\/\*/s;
const CODING = /coding[:=]/;
const TAG = /(?<![\w.`])@([\w\\-]+)/g;
const PROSE_TAG =
  /^(param|arg|returns?|throws?|exception|raise|see|link|linkplain|code|literal|value|since|author|version|copyright|note|todo|remarks|brief|details|description|summary|file|var|type|property|prop|template|inheritDoc)$/i;
/** The part of a tag's line that a type checker reads, by family of languages. */
const TYPED_TAG: Record<string, RegExp> = {
  script: /@(type|template)\b.*|@\w+\s*\{.*\}(\s*\[.*\]|(?<=@(param|arg|prop|property)\b.*)\s*\S+)?/g,
  php: /@(param|property)\b.*?(\$\w+|$)|@(var|returns?|throws|template)\b.*/gm,
};

/** `placed` means that it applies to the code beside or below it. */
export interface Directive {
  text: string;
  placed: boolean;
}

const withoutMarks = (line: string): string =>
  line.replace(/^\s*(\/\/[/!]?|\/\*+|#(?!!)|\*+(?!\/))?\s*|\s*(\*+\/)?\s*$/g, '');

const isBalanced = (line: string): boolean => line.split(/[{<(]/).length <= line.split(/[}>)]/).length;

/**
 * What a program may read in a run of comments, or null if it is all prose. A wrong "prose" would hide a change, and
 * a wrong "directive" only shows one, so anything shaped like an instruction counts.
 */
export function findDirective(comment: string, family: string): Directive | null {
  const lines = comment.split('\n').map(withoutMarks);
  const body = lines.join('\n');
  // The first line keeps its marks and ending: `// go:embed` is prose, and `#!/bin/sh\r` names another program.
  const whole = { text: comment.replace(/\n\s+/g, '\n'), placed: true };
  const isIndentedExample = family === 'rust' && /^\s*(\/\/[/!]|\*)( {4}|\s?\t)/m.test(comment);
  if (isIndentedExample) return { text: comment, placed: false };
  if (EXAMPLE.test(body)) return { text: comment.replace(/\n\s*(?=[/#*])/g, '\n'), placed: false };
  if (TOOL_WORD.test(body) || CODING.test(body) || ALTERS_EXTENT.test(comment)) return whole;
  if (lines.some((line) => PROGRAM_LINE.test(line.replace(/^#!/, '!')))) return whole;

  const tags = [...body.matchAll(TAG)].map(([, tag = '']) => tag);
  if (tags.some((tag) => !PROSE_TAG.test(tag))) return whole;
  const typed = TYPED_TAG[family];
  if (!typed || tags.length === 0) return null;
  if (lines.some((line) => line.includes('@') && !isBalanced(line))) return whole;
  const types = body.match(typed);
  return types && { text: `${comment.slice(0, 3)} ${types.join('\n')}`, placed: false };
}

/** Whether the number of its line matters, as it does for `#!` and Python's coding line. */
export const isBoundToLine = (comment: string): boolean => comment.startsWith('#!') || CODING.test(comment);
