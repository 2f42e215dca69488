import { createHash } from 'node:crypto';
import type { Finding } from '#contract/finding.ts';

/** A place in the code, named by what is there, so that it survives lines moving above it. */
export interface Anchor {
  path: string;
  /** The enclosing symbol's qualified name; empty at the top level. */
  symbol: string;
  quote: string;
}

/** `scope` keeps apart the things that share a place, such as two rules. Indentation and wrapping do not count. */
export function hashAnchor(scope: string, { path, symbol, quote }: Anchor): string {
  const identity = JSON.stringify([scope, path, symbol, quote.replace(/\s+/g, '')]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 16);
}

/** A finding before it has an id. `quote` is hashed and never shown. */
export type FindingDraft = Omit<Finding, 'id'> & Omit<Anchor, 'path'>;
