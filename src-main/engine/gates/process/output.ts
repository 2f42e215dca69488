import { stripVTControlCharacters } from 'node:util';
import { printable } from '#contract/printable.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';

const HEAD_CHARS = 4000;
const TAIL_CHARS = 16_000;
/** Kept beyond each cut until masking is done, so that a secret on the cut is seen whole. */
const MARGIN_CHARS = 25_000;

/** As a terminal would show it: a progress bar leaves only its last state. */
function stripControls(text: string): string {
  const lines = stripVTControlCharacters(text).split(/\r*\n/);
  return printable(
    lines
      .map((line) => line.slice(line.lastIndexOf('\r', line.length - 2) + 1).replace(/\r$/, ''))
      .join('\n'),
  );
}

/** The start and the end of any amount of output, in bounded memory. */
export class OutputBuffer {
  #head = '';
  #tail = '';
  #hasGap = false;

  add(chunk: string): void {
    const room = HEAD_CHARS + MARGIN_CHARS - this.#head.length;
    this.#head += chunk.slice(0, room);
    this.#tail += chunk.slice(room);
    if (this.#tail.length > 2 * (TAIL_CHARS + MARGIN_CHARS)) {
      this.#tail = this.#tail.slice(-(TAIL_CHARS + MARGIN_CHARS));
      this.#hasGap = true;
    }
  }

  async text(secrets: readonly string[]): Promise<string> {
    const kept = this.#head + (this.#hasGap ? '\n' : '') + this.#tail;
    const text = (await maskSecrets(stripControls(kept), secrets)).trim();
    if (!this.#hasGap && text.length <= HEAD_CHARS + TAIL_CHARS) return text;
    const [head, tail] = [text.slice(0, HEAD_CHARS), text.slice(HEAD_CHARS).slice(-TAIL_CHARS)];
    return `${head}\n[… output left out …]\n${tail}`.toWellFormed().trim();
  }
}
