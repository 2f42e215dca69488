import type { Symbols } from '../../code/symbols/index.ts';
import { checkTypes, mergeWithQuickFindings } from '../../code/types/index.ts';
import type { ReviewConfig } from '../../config/index.ts';
import type { Models } from '../../models/index.ts';
import type { WithheldPaths } from '../../platform/secrets/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import type { StaticResults } from './static-results.ts';

export interface TypeServices {
  symbols: Symbols;
  models: Pick<Models, 'withheldPaths'>;
}

/** Adds the type checkers' findings, which take longer than the other static rules'. */
export async function withTypes(
  statics: StaticResults,
  ignored: ReviewConfig['ignored'],
  { symbols: { cache }, models }: TypeServices,
  signal?: AbortSignal,
): Promise<StaticResults> {
  const { change, symbols, unparsed } = statics;
  let withheld: WithheldPaths | undefined;
  const isWithheld = (path: string): boolean => (withheld ??= models.withheldPaths())(path) !== null;
  const { findings, skipped } = await checkTypes({ change, symbols, signal, isWithheld }, cache);
  const excluded = new Set(statics.excluded.map(({ path }) => path));
  const inScope = findings.filter(({ path }) => !ignored.has(path) && !excluded.has(path));
  const { kept, added } = mergeWithQuickFindings(statics.findings, inScope);
  return {
    ...statics,
    findings: [...kept, ...identifyFindings(added)],
    unparsed: [...unparsed, ...skipped],
    ...(skipped.length > 0 && { typesUnchecked: true }),
  };
}
