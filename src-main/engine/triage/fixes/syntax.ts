import type { FixCheck } from '#contract/chat-fix.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Rewrite } from './rewrite.ts';

/** A file that did not parse before the fix cannot be held against it: grammars reject some valid code. */
export async function checkSyntax(
  symbols: Symbols,
  rewrites: readonly Rewrite[],
): Promise<Pick<FixCheck, 'state' | 'reason'>> {
  let doubt: string | undefined;
  for (const { path, before, after } of rewrites) {
    const parses = await symbols.parses(path, after);
    if (parses === null) doubt ??= `Assay cannot check the syntax of ${path}.`;
    if (parses !== false) continue;
    if (before === null || (await symbols.parses(path, before))) {
      return { state: 'breaksSyntax', reason: `${path} would no longer parse.` };
    }
    doubt ??= `${path} does not parse, with or without this fix.`;
  }
  return doubt === undefined ? { state: 'checked' } : { state: 'applies', reason: doubt };
}
