import type { Finding, SkippedFile } from '#contract/finding.ts';
import type { GateRun } from '#contract/gates.ts';
import { qualifiedName, type StructuralDiff } from '#contract/symbols.ts';
import {
  checkEncodings,
  exclusionOf,
  type Change,
  type DiffedFile,
  type FindingDraft,
} from '../../change/index.ts';
import { runStaticRules } from '../../code/rules/index.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import { languageOf } from '../../code/languages/index.ts';
import type { ChangeSymbols, Symbols } from '../../code/symbols/index.ts';

/** All that git, the parsers and the gates establish about a change. No model can alter it. */
export interface StaticResults {
  change: Change;
  symbols: ChangeSymbols;
  structure: StructuralDiff;
  findings: Finding[];
  /** Files that nobody reads: there is no need to, or, where they are `failed`, no way. */
  excluded: SkippedFile[];
  /** Files that a static check could not read. */
  unparsed: SkippedFile[];
  gates: GateRun;
  notes: string[];
}

const SCRIPT = /\.(sh|bash|zsh|ps1|bat|cmd|pl|lua|sql|html?|vue|svelte|swift|scala|dart)$/i;
const VIDEO_PACKET = { bytes: 188, mark: 0x47 };

/** One NUL byte in a comment makes a file binary to git, and the code still runs. */
async function isCodeTakenForBinary({ tip }: Change, file: DiffedFile): Promise<boolean> {
  if (file.kind !== 'binary' || !file.tip || file.tip.contentId === file.base?.contentId) return false;
  if (!languageOf(file.path) && !SCRIPT.test(file.path)) return false;
  // MPEG transport streams share their endings with TypeScript.
  const content = /\.m?ts$/i.test(file.path) ? await tip.read(file.path) : null;
  return ![0, 1, 2].every((at) => content?.[at * VIDEO_PACKET.bytes] === VIDEO_PACKET.mark);
}

async function excludedFiles(change: Change, ignored: ReviewConfig['ignored']): Promise<SkippedFile[]> {
  const excluded: SkippedFile[] = [];
  for (const file of change.files) {
    const pattern = ignored.get(file.path);
    const reason = pattern === undefined ? await exclusionOf(change, file) : `ignored by ${pattern}`;
    if (pattern === undefined && (await isCodeTakenForBinary(change, file))) {
      const fault = file.tooLarge ? 'is larger than 50 MB' : 'holds a NUL byte';
      const why = `code that cannot be compared, since a version of it ${fault}`;
      excluded.push({ path: file.path, kind: 'failed', reason: why });
    } else if (reason) excluded.push({ path: file.path, kind: 'excluded', reason });
  }
  return excluded;
}

/** Needs no key and no network, and runs nothing. */
export async function runStaticStep(
  change: Change,
  ignored: ReviewConfig['ignored'],
  engine: Symbols,
  signal?: AbortSignal,
): Promise<StaticResults> {
  const symbols = await engine.of(change, signal);
  const [structure, statics, excluded] = await Promise.all([
    symbols.diff(),
    runStaticRules({ change, symbols, signal }),
    excludedFiles(change, ignored),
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
    findings: identifyFindings(statics.findings.filter(({ path }) => !ignored.has(path))),
    excluded,
    notes: encodings.notes,
    unparsed: [...encodings.skipped, ...structure.skipped, ...statics.skipped],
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
