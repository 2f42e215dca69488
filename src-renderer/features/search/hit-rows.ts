import type { SearchHit } from '#contract/diff-aids.ts';
import type { TreeRow } from '../../ui/index.ts';

/** A file's heading holds its first hit. */
export interface HitRow extends TreeRow {
  hit: SearchHit;
}

export function hitRows(hits: readonly SearchHit[]): HitRow[] {
  return hits.flatMap((hit, index) => [
    ...(hit.path === hits[index - 1]?.path ? [] : [{ id: `file:${hit.path}`, depth: 0, hit }]),
    { id: `${hit.side}:${hit.line}:${hit.path}`, depth: 1, hit },
  ]);
}
