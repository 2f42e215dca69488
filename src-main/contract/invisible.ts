// A variation selector or a joiner that shapes an emoji is part of that emoji, and is not reported.
const IN_EMOJI = String.raw`(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|(?<=[#*\d])\ufe0f(?=\u20e3)|(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{Extended_Pictographic})`;
const UNSEEN = String.raw`[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u2800\ufff9-\ufffc\p{Default_Ignorable_Code_Point}]`;
const ODD_SPACE = String.raw`[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]`;

/** Characters that take no room, reorder the text around them, or look like a plain space. */
export const INVISIBLE = new RegExp(`(?=${UNSEEN}|${ODD_SPACE})(?!${IN_EMOJI})[^]`, 'gu');

export type InvisibleKind = 'bidirectional' | 'invisible' | 'space';

export function invisibleKind(char: string): InvisibleKind {
  if (/\p{Bidi_Control}/u.test(char)) return 'bidirectional';
  return /\p{Space_Separator}/u.test(char) ? 'space' : 'invisible';
}

/** Such as `U+202E`. */
export function codePointName(char: string): string {
  return `U+${(char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
