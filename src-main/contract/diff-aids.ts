import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, sideSchema, type LineSpan, type Side } from './change.ts';
import type { Commit } from './repo.ts';

/** Lines of one file, both ends included. The path is the tip's, for a renamed file too. */
export interface MoveEnd {
  path: string;
  line: number;
  endLine: number;
}

/** What differs inside a moved block, with the text of both ends, since they may be in different files. */
export interface MoveEdit extends LineSpan {
  text: Record<Side, string[]>;
}

/** A block that left `base` and arrived at `tip`. Outside its `edits`, the two ends agree line for line. */
export interface Move extends Record<Side, MoveEnd> {
  /** Every line's indentation changed by the same amount. */
  reindented: boolean;
  edits: MoveEdit[];
}

export interface Blame {
  commits: Omit<Commit, 'body'>[];
  /** For each line of the base, an index into `commits`. Empty where the base has no such file. */
  lines: number[];
  /** The clone's history is cut short, so all earlier lines are attributed to its oldest commit. */
  shallow: boolean;
}

export const MAX_PATTERN_CHARS = 1000;

const patternSchema = z.object({
  text: z.string().max(MAX_PATTERN_CHARS),
  matchCase: z.boolean(),
  regexp: z.boolean(),
});
export type SearchPattern = z.infer<typeof patternSchema>;

/** Throws a `SyntaxError` for a regular expression that is not valid. */
export function compilePattern({ text, matchCase, regexp }: SearchPattern): RegExp {
  return new RegExp(regexp ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), matchCase ? 'g' : 'gi');
}

const changeQuerySchema = patternSchema.extend({
  scope: z.enum(['changedLines', 'wholeFiles']),
  side: z.enum([...sideSchema.options, 'both']),
});
export type ChangeQuery = z.infer<typeof changeQuerySchema>;

/** A line's first match. */
export interface SearchHit {
  path: string;
  side: Side;
  line: number;
  column: number;
  kind: 'added' | 'removed' | 'context';
  /** Each part is cut to what a list can show. */
  excerpt: { before: string; match: string; after: string };
}

export interface SearchResult {
  /** By file, each in the order of its unified diff. */
  hits: SearchHit[];
  /** Why the search stopped early. */
  stopped: 'tooMany' | 'outOfTime' | null;
  /** Text files that were not searched. */
  tooLarge: string[];
}

const inFile = inChange.extend({ path: z.string() });

/** Other ways to look at an open change. None of them alters its hunks. */
export const diffAidsContract = {
  /** The moves with an end in this file. */
  moves: oc.input(inFile).output(type<Move[]>()),
  /** The runs of changed lines that `git diff -w` leaves. */
  editsIgnoringWhitespace: oc.input(inFile).output(type<LineSpan[]>()),
  blame: oc.input(inFile).output(type<Blame>()),
  /** Fails with `PATTERN_INVALID` or `PATTERN_TOO_SLOW`. */
  search: oc.input(inChange.extend({ query: changeQuerySchema })).output(type<SearchResult>()),
};
