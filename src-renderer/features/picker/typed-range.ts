/**
 * `A..B` or `A...B`, as git takes them: a side that is left out is HEAD. Both mean the commits of B that A lacks.
 * Null for anything else. No branch or tag can have two dots in a row.
 */
export function parseTypedRange(typed: string): { base: string; tip: string } | null {
  const [, base, tip] = /^(\S*?)\s*\.{2,3}\s*([^\s.]\S*)?$/.exec(typed.trim()) ?? [];
  if (base === undefined || (!base && !tip) || tip?.includes('..')) return null;
  return { base: base || 'HEAD', tip: tip ?? 'HEAD' };
}
