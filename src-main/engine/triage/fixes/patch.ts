import { formatPatch, OMIT_HEADERS, structuredPatch, type StructuredPatch } from 'diff';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { Rewrite } from './rewrite.ts';

function patchOf({ path, before, after }: Rewrite): StructuredPatch {
  const from = before === null ? '/dev/null' : `a/${path}`;
  return structuredPatch(from, `b/${path}`, before ?? '', after, undefined, undefined, { context: 3 });
}

export function hunksOf(rewrite: Rewrite): string {
  return formatPatch(patchOf(rewrite), OMIT_HEADERS);
}

/** For a report. Whole files are masked, since a few lines from the middle of a key look harmless. */
export async function maskedHunksOf({ path, before, after }: Rewrite): Promise<string> {
  return hunksOf({ path, before: before && (await maskSecrets(before)), after: await maskSecrets(after) });
}

/** For `git apply`. */
export function gitPatchOf(rewrites: readonly Rewrite[]): string {
  return rewrites
    .map((rewrite) => formatPatch({ ...patchOf(rewrite), isGit: true, isCreate: rewrite.before === null }))
    .join('');
}
