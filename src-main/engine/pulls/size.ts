import { AssayError } from '#contract/errors.ts';
import { count } from '#contract/wording.ts';

/** The tightest limit of any forge is 65,536 characters. The rest is room for a small marker. */
export const LONGEST_TEXT = 62_000;

const LEFT_OUT = '_The rest is too long for one comment. The stored run has all of it._';

/** A person's words are never cut short. */
export function requirePostable(text: string, what: string): void {
  if (text.trim() === '')
    throw new AssayError('COMMENT_EMPTY', `${what} is empty.`, { hint: 'Write something, or drop it.' });
  if (text.length <= LONGEST_TEXT) return;
  throw new AssayError(
    'COMMENT_TOO_LONG',
    `${what} is too long to post, by ${count(text.length - LONGEST_TEXT, 'character')}. The limit is ${count(LONGEST_TEXT, 'character')}.`,
    { hint: 'Shorten it, or split it in two.' },
  );
}

export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Joins as many whole blocks as fit, so that no fence is left open, and says so where some do not. */
export function joinWithin(blocks: readonly (string | false | undefined)[], room: number): string {
  let text = '';
  for (const block of blocks) {
    if (!block) continue;
    // List items stay in one list.
    const gap =
      text === ''
        ? ''
        : block.startsWith('- ') && /^ *- /.test(text.slice(text.lastIndexOf('\n') + 1))
          ? '\n'
          : '\n\n';
    if (text.length + gap.length + block.length > room - LEFT_OUT.length - 2) return `${text}\n\n${LEFT_OUT}`;
    text += gap + block;
  }
  return text;
}
