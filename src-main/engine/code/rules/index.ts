import type { SkippedFile } from '#contract/finding.ts';
import type { FindingDraft } from '../../change/index.ts';
import { brokenReference } from './broken-reference.ts';
import { conflictMarker } from './conflict-marker.ts';
import { dependencyChange } from './dependency-change.ts';
import { hiddenCharacter } from './hidden-character.ts';
import { missingTests } from './missing-tests.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';
import { secret } from './secret.ts';
import { suppression } from './suppression.ts';
import { syntaxError } from './syntax-error.ts';
import { undeclaredDependency } from './undeclared-dependency.ts';
import { weakenedTest } from './weakened-test.ts';
import { unresolvedReference } from './unresolved-reference.ts';

export { findRealBreaks, describeBreak } from './broken-reference.ts';
export { causeOfSymbol } from './cause.ts';
export type { RuleContext };

const RULES: readonly StaticRule[] = [
  brokenReference,
  unresolvedReference,
  syntaxError,
  missingTests,
  conflictMarker,
  secret,
  hiddenCharacter,
  dependencyChange,
  undeclaredDependency,
  weakenedTest,
  suppression,
];

/** It runs after the others, from `code/types`. */
export const TYPE_ERROR: Omit<StaticRule, 'run'> = {
  name: 'type-error',
  description: 'A type checker rejects code that it accepted, or that was not there, before the change.',
};

export const findStaticRule = (name: string): Omit<StaticRule, 'run'> | undefined =>
  [...RULES, TYPE_ERROR].find((rule) => rule.name === name);

function toDraft(rule: StaticRule, finding: RuleFinding): FindingDraft {
  const { severity, path, side = 'tip', line, endLine = line, symbol = '', ...rest } = finding;
  return { rule: rule.name, source: 'static', severity, path, side, line, endLine, symbol, ...rest };
}

export async function runStaticRules(
  context: RuleContext,
): Promise<{ findings: FindingDraft[]; skipped: SkippedFile[]; notes: string[] }> {
  const run = async (rule: StaticRule): Promise<RuleResult & { rule: StaticRule }> => ({
    rule,
    ...(await rule.run(context)),
  });
  // Rules that read texts and rules that follow names each use much memory, so one group runs after the other.
  const first = await Promise.all(RULES.filter((rule) => !rule.followsNames).map(run));
  const second = await Promise.all(RULES.filter((rule) => rule.followsNames).map(run));
  const results = [...first, ...second].sort((a, b) => RULES.indexOf(a.rule) - RULES.indexOf(b.rule));
  return {
    findings: results.flatMap(({ rule, findings }) => findings.map((finding) => toDraft(rule, finding))),
    skipped: results.flatMap(({ skipped = [] }) => skipped),
    notes: results.flatMap(({ notes = [] }) => notes),
  };
}
