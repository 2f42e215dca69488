import type { CallShape } from './file-symbols.ts';

/** From each argument's name, where a named argument that stands in its own place may precede unnamed ones. */
export function shapeOfNamed(names: (string | undefined)[]): CallShape {
  const positional = names.lastIndexOf(undefined) + 1;
  const keywords = names.slice(positional) as string[];
  return keywords.length > 0 ? { positional, keywords } : { positional };
}
