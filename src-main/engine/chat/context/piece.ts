import { estimateSectionTokens, type Section } from '../../models/index.ts';

/** A prompt section with its size. Names are unique within a prompt. */
export interface Piece extends Section {
  tokens: number;
  /** What was left out of it to make it fit. */
  note?: string | undefined;
}

export function piece(name: string, text: string, extra: Partial<Pick<Piece, 'role' | 'note'>> = {}): Piece {
  return { name, role: 'user', text, tokens: estimateSectionTokens(text), ...extra };
}

export function tokensOf(pieces: readonly { tokens: number }[]): number {
  return pieces.reduce((sum, { tokens }) => sum + tokens, 0);
}
