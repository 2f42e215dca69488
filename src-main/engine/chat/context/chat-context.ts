import { readFileSync } from 'node:fs';
import { rememberUnlessFailed } from '#contract/remember.ts';
import { installedPath } from '../../platform/install/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { SHARES, type Budget } from './budget.ts';
import { fileTreePiece } from './file-tree.ts';
import { piece, tokensOf, type Piece } from './piece.ts';
import { reviewSummaryPiece } from './review-summary.ts';
import { type Source, createTools, type ReviewTool } from '../../models/tools/index.ts';
import { preChangeMapPiece, symbolMapPiece } from './symbol-maps.ts';

/** What every prompt about a subject holds, whatever is ticked. The lists are empty with no change open. */
export interface Background {
  symbolMap: Piece;
  tree: Piece;
  summary: Piece[];
  preChangeMap: Piece[];
  tokens: number;
}

/** For a chat about something other than one change or commit: what takes the place of the usual parts. */
interface Overrides {
  instructions: string;
  tools: ReviewTool[];
  /** `target` is the size that the whole prompt aims for. */
  summary(target: number): Promise<Piece[]>;
}

/** One subject within one budget. Keep it between prompts: it remembers what is slow to work out. */
export class ChatContext {
  readonly source: Source;
  readonly symbols: Symbols;
  readonly budget: Budget;
  readonly instructions: Piece;
  readonly tools: ReviewTool[];
  readonly #backgrounds = new Map<number, Promise<Background>>();
  readonly #overrides: Overrides | undefined;

  constructor(source: Source, symbols: Symbols, budget: Budget, overrides?: Overrides) {
    this.#overrides = overrides;
    this.source = source;
    this.symbols = symbols;
    this.budget = budget;
    const text =
      overrides?.instructions ?? readFileSync(installedPath('resources', 'prompts', 'chat.md'), 'utf8');
    this.instructions = piece('Instructions', text, { role: 'system' });
    this.tools = overrides?.tools ?? createTools({ source, symbols });
  }

  /** `scale` is the part of its usual room that it may take. At 0, only the review's totals are left. */
  background(scale: number): Promise<Background> {
    return rememberUnlessFailed(this.#backgrounds, scale, () => this.#build(this.budget.target * scale));
  }

  async #build(target: number): Promise<Background> {
    const { source, symbols } = this;
    const { change } = source.subject;
    const symbolMap = await symbolMapPiece(source, symbols, target * SHARES.symbolMap);
    const preChangeMap = change
      ? [await preChangeMapPiece(source, symbols, target * SHARES.preChangeMap)]
      : [];
    const tree = await fileTreePiece(source, target * SHARES.fileTree);
    const summary = change
      ? [reviewSummaryPiece(source, change, target * SHARES.summary)]
      : ((await this.#overrides?.summary(target)) ?? []);
    return {
      symbolMap,
      tree,
      summary,
      preChangeMap,
      tokens: tokensOf([symbolMap, tree, ...summary, ...preChangeMap]),
    };
  }
}
