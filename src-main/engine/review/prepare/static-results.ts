import type { DependencyChange, ReviewKind } from '#contract/file-kinds.ts';
import type { Finding, SkippedFile } from '#contract/finding.ts';
import type { GateRun } from '#contract/gates.ts';
import { qualifiedName, type StructuralDiff } from '#contract/symbols.ts';
import { checkEncodings, readGeneratedMarks, type Change, type FindingDraft } from '../../change/index.ts';
import { listDependencyChanges } from '../../code/dependencies/index.ts';
import { findFileKinds } from '../../code/kinds/index.ts';
import { runStaticRules, type RuleContext } from '../../code/rules/index.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import type { ChangeSymbols, Symbols } from '../../code/symbols/index.ts';
import { failIfSelfExcused, findExcludedFiles, type ExcludedFiles } from './excluded-files.ts';

/** All that git, the parsers and the gates establish about a change. No model can alter it. */
export interface StaticResults extends ExcludedFiles {
  change: Change;
  symbols: ChangeSymbols;
  structure: StructuralDiff;
  /** By path. They label files, and never decide what is read. */
  kinds: Map<string, ReviewKind>;
  dependencies: DependencyChange[];
  findings: Finding[];
  /** Files that a static check could not read. */
  unparsed: SkippedFile[];
  typesUnchecked?: true;
  gates: GateRun;
  notes: string[];
  /** Conventions and requirements that a model should be given, and that cannot be read. */
  unreadDocuments: string[];
  /** Requirements documents that no model may be sent. */
  withheldRequirements: string[];
  /** The same, of conventions and architecture documents. */
  withheldConventions: string[];
}

/** All that depends on the change alone. */
interface Checks extends Pick<StaticResults, 'structure' | 'kinds' | 'dependencies'> {
  statics: { findings: Finding[]; skipped: SkippedFile[]; notes: string[] };
}

async function runChecks(context: RuleContext): Promise<Checks> {
  const { change, symbols } = context;
  const [structure, statics] = await Promise.all([symbols.diff(), runStaticRules(context)]);
  return {
    structure,
    // They are cached, so they keep neither the lines that they quote nor a secret.
    statics: { ...statics, findings: await maskSecretsIn(identifyFindings(statics.findings)) },
    kinds: await findFileKinds(symbols),
    dependencies: await listDependencyChanges(change),
  };
}

/** Needs no key and no network, and runs nothing. */
export async function runStaticStep(
  change: Change,
  ignored: ReviewConfig['ignored'],
  engine: Symbols,
  signal?: AbortSignal,
): Promise<StaticResults> {
  const symbols = await engine.of(change, signal);
  // The same trees can give other hunks and marks, under another configuration of git.
  const inputs = [
    'static',
    change.base.tree,
    change.tip.tree,
    change.files,
    [...(await readGeneratedMarks(change))],
  ];
  const [{ structure, statics, kinds, dependencies }, { excluded, excused }] = await Promise.all([
    engine.keep(inputs, () => runChecks({ change, symbols, signal })),
    findExcludedFiles(change, ignored),
  ]);
  const outOfScope = new Set(excluded.map(({ path }) => path));
  const encodings = await checkEncodings(
    change,
    change.files.filter(({ path }) => !outOfScope.has(path)),
  );
  return {
    change,
    symbols,
    structure,
    kinds,
    dependencies,
    findings: statics.findings.filter(({ path }) => !ignored.has(path)),
    excluded,
    excused,
    notes: [...encodings.notes, ...statics.notes],
    unreadDocuments: [],
    withheldRequirements: [],
    withheldConventions: [],
    unparsed: [
      ...encodings.skipped,
      ...[...structure.skipped, ...statics.skipped].map((file) => failIfSelfExcused(change, file)),
    ],
    gates: { ranIn: null, gates: [], scanners: [], coverage: null, notes: [] },
  };
}

/** Adds the gates' results, and the scanners' alerts as findings. */
export async function withGates(statics: StaticResults, gates: GateRun): Promise<StaticResults> {
  const drafts: FindingDraft[] = [];
  for (const { name, alerts } of gates.scanners) {
    for (const { ruleId, severity, path, line, endLine, quote, message, helpUrl, suppressed } of alerts) {
      const remarks = [suppressed && 'The change also adds the comment that silences this.', helpUrl];
      drafts.push({
        rule: `${name}:${ruleId}`,
        source: `scanner:${name}`,
        severity,
        path,
        side: 'tip',
        line,
        endLine,
        title: message.split('\n')[0] || ruleId,
        body: [message, ...remarks].filter(Boolean).join('\n\n'),
        symbol: await symbolAround(statics, { path, side: 'tip', line }),
        quote,
      });
    }
  }
  return { ...statics, gates, findings: [...statics.findings, ...identifyFindings(drafts)] };
}

/** Its qualified name; empty at the top level. */
export async function symbolAround(
  { symbols }: StaticResults,
  { path, side, line }: Pick<Finding, 'path' | 'side' | 'line'>,
): Promise<string> {
  const symbol = line === null ? null : await symbols[side].enclosing(path, line);
  return symbol ? qualifiedName(symbol) : '';
}
