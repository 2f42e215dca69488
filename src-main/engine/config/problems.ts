import { AssayError } from '#contract/errors.ts';

export interface ConfigProblem {
  path: string;
  /** Counted from 1. */
  line?: number;
  text: string;
}

const MOST_SHOWN = 10;

export function invalidConfig(
  problems: ConfigProblem[],
  hint = 'Correct the file. docs/configuration.md describes every key.',
): AssayError {
  const lines = problems
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .slice(0, MOST_SHOWN)
    .map(({ path, line, text }) => `${path}${line === undefined ? '' : `:${line}`}: ${text}`);
  if (problems.length > MOST_SHOWN) lines.push(`And ${problems.length - MOST_SHOWN} more.`);
  const paths = [...new Set(problems.map(({ path }) => path))];
  return new AssayError('CONFIG_INVALID', lines.join('\n'), { hint, paths });
}
