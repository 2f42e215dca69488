import type { Symbols } from '../../code/symbols/index.ts';
import { checkTypes, mergeWithQuickFindings } from '../../code/types/index.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import type { StaticResults } from './static-results.ts';

/** Adds the type checkers' findings, which take longer than the other static rules'. */
export async function withTypes(
  statics: StaticResults,
  ignored: ReviewConfig['ignored'],
  { cache }: Symbols,
  signal?: AbortSignal,
): Promise<StaticResults> {
  const { change, symbols, unparsed } = statics;
  const { findings, skipped } = await checkTypes({ change, symbols, signal }, cache);
  const inScope = findings.filter(({ path }) => !ignored.has(path));
  const { kept, added } = mergeWithQuickFindings(statics.findings, inScope);
  return {
    ...statics,
    findings: [...kept, ...identifyFindings(added)],
    unparsed: [...unparsed, ...skipped],
    ...(skipped.length > 0 && { typesUnchecked: true }),
  };
}
