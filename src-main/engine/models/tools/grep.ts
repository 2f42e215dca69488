import picomatch from 'picomatch';
import { z } from 'zod';
import type { Side } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import { printableName } from '#contract/printable.ts';
import { grepTree, splitLines } from '../../git/index.ts';
import type { Source } from './source.ts';
import { snapshotOn } from './subject.ts';
import { pathFilter } from './files.ts';
import { shortened, type Row } from './page.ts';
import { atSide, pathInput, defineReviewTool, sideInput } from './tool.ts';

const TIME_LIMIT_MS = 20_000;
const MAX_LINE_CHARACTERS = 240;

/** Models write Perl's classes and groups by habit. */
function asPosix(pattern: string): string {
  return pattern.replace(/\\.|\(\?:|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]/g, (token) => {
    if (token === '(?:') return '(';
    if (token === '\\d') return '[0-9]';
    const classes: Record<string, string> = { d: '0-9', w: '[:alnum:]_', s: '[:space:]' };
    return token.startsWith('[')
      ? token.replace(/\\([dws])/g, (_, name: string) => classes[name] ?? '')
      : token;
  });
}

/** Gives the masked lines of one file after another. A file that cannot be read has none. */
export function lineReader(
  source: Source,
  side: Side,
): (path: string, line: number) => Promise<string | undefined> {
  let current: { path: string; lines: string[] } | undefined;
  return async (path, line) => {
    if (current?.path !== path) {
      const read = await source.read(side, path);
      current = { path, lines: 'reason' in read ? [] : splitLines(read.text) };
    }
    return current.lines[line - 1];
  };
}

export function excerptRow(path: string, line: number, text: string, mark = ''): Row {
  return { text: `${printableName(path)}:${line}${mark}: ${shortened(text.trim(), MAX_LINE_CHARACTERS)}` };
}

export const grepTool = defineReviewTool({
  name: 'grep',
  description: 'Lines that match an extended regular expression, optionally under a path or glob.',
  input: z.object({
    pattern: z.string().min(1),
    path: pathInput.optional(),
    side: sideInput,
    ignore_case: z.boolean().optional(),
  }),
  label: ({ pattern, path, side }) => `Searched for ${pattern}${path ? ` in ${path}` : ''}${atSide(side)}`,
  async *rows({ pattern, path = '', side = 'tip', ignore_case: ignoreCase = false }, { source }, signal) {
    const { repo, tree } = snapshotOn(source.subject, side);
    const under = path.includes('/') ? picomatch.scan(path).base : '';
    const [isWanted, lineAt] = [pathFilter(path), lineReader(source, side)];
    const timeout = AbortSignal.timeout(TIME_LIMIT_MS);
    const stop = AbortSignal.any([timeout, ...(signal ? [signal] : [])]);
    let last = '';
    try {
      for await (const match of grepTree(
        repo.git,
        tree,
        { pattern: asPosix(pattern), ignoreCase, under },
        stop,
      )) {
        const place = `${match.path}:${match.line}`;
        if (place === last || !isWanted(match.path)) continue;
        const text = await lineAt(match.path, match.line);
        // A match inside a masked secret is dropped, or repeated guesses would spell the secret out.
        if (!text?.includes(match.text.replace(/^\ufeff/, ''))) continue;
        last = place;
        yield excerptRow(match.path, match.line, text);
      }
    } catch (cause) {
      if (!timeout.aborted) throw cause;
      throw new AssayError('SEARCH_FAILED', `The search took too long (over ${TIME_LIMIT_MS / 1000} s).`, {
        hint: 'Give a simpler pattern or a narrower path.',
        cause,
      });
    }
  },
  whenCut: () => 'There are more matches: narrow the pattern or the path.',
  whenEmpty: 'No line matches.',
});
