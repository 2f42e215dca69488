// A server with no reasoning parser leaves the model's thinking in the text, between one of these pairs of tags.
const TAGS: [open: string, close: string][] = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['<reasoning>', '</reasoning>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
  ['<|channel|>analysis<|message|>', '<|channel|>final<|message|>'],
];

/** Takes the thinking off the start of a streamed answer. Tags further on are the answer's own text. */
export class ReasoningFilter {
  /** Null once the answer has begun. */
  #held: string | null = '';
  #closingTag: string | null = null;

  /** Returns the part of the text so far that can now be shown. */
  push(piece: string): string {
    if (this.#held === null) return piece;
    let text = this.#held + piece;
    for (;;) {
      if (this.#closingTag !== null) {
        const end = text.indexOf(this.#closingTag);
        this.#held = text.slice(-this.#closingTag.length);
        if (end < 0) return '';
        [text, this.#closingTag] = [text.slice(end + this.#closingTag.length), null];
      }
      const start = text.trimStart();
      const tag = TAGS.find(([open]) => start.startsWith(open));
      if (!tag) {
        this.#held = TAGS.some(([open]) => open.startsWith(start)) ? start : null;
        return this.#held === null ? start : '';
      }
      [text, this.#closingTag] = [start.slice(tag[0].length), tag[1]];
    }
  }

  /** At the end of the stream: text that was held because it could have become a tag. */
  rest(): string {
    return this.#closingTag === null ? (this.#held ?? '') : '';
  }
}

/**
 * For an answer in JSON: what follows the last closing tag. Some chat templates write the opening tag themselves.
 * A tag quoted inside the JSON stays, since a string holds no line break and no bare quote.
 */
export function afterReasoning(text: string): string {
  const ends = TAGS.flatMap(([, close]) => {
    const tag = close.replace(/[[\]|]/g, '\\$&');
    const matches = text.matchAll(
      new RegExp(`^${tag}|${tag}(?=[ \\t]*(\\r?\\n|$|\\{\\s*"\\w|\`{3}\\w*\\r?\\n))`, 'gm'),
    );
    return [...matches].map(({ index }) => index + close.length);
  });
  return text.slice(Math.max(0, ...ends));
}
