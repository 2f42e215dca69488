import type { Severity } from '#contract/finding.ts';
import { addedLines, type Change } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { findSecrets, maskSecrets, type Secret } from '../../platform/secrets/index.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

/** Where made-up credentials are usual. */
const SAMPLE_PATH =
  /(^|[/._-])(tests?|specs?|testdata|fixtures?|mocks?|examples?|samples?|docs?)[/._-]|\.(md|mdx|rst|adoc)$/i;

interface Candidate {
  path: string;
  secret: Secret;
  value: string;
  /** Masked, so that a finding's id cannot be used to guess the value. */
  quote: string;
}

async function findCandidates({ change, signal }: RuleContext): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const file of change.files) {
    signal?.throwIfAborted();
    const text = file.kind === 'text' && file.additions ? await change.tip.readText(file.path) : null;
    const secrets = (await findSecrets(text ?? '')).filter(({ confidence }) => confidence !== 'possible');
    if (!text || secrets.length === 0) continue;
    const added = addedLines(file);
    const maskedLines = splitLines(await maskSecrets(text));
    for (const secret of secrets.filter(({ line }) => added.has(line))) {
      const value = text.slice(secret.start, secret.end);
      candidates.push({ path: file.path, secret, value, quote: maskedLines[secret.line - 1] ?? '' });
    }
  }
  return candidates;
}

/** Drops the secrets that the base already had, and that the change only moves or reformats. */
async function dropExisting(change: Change, candidates: Candidate[]): Promise<Candidate[]> {
  for (const file of change.files) {
    if (candidates.length === 0) break;
    const before =
      file.kind === 'text' && file.deletions ? await change.base.readText(file.oldPath ?? file.path) : null;
    if (before) candidates = candidates.filter(({ value }) => !before.includes(value));
  }
  return candidates;
}

/** A vendor's token works wherever it is kept. A private key among tests is usually made for them. */
function severityOf({ path, secret: { confidence, label } }: Candidate): Severity {
  const isSample = SAMPLE_PATH.test(path);
  if (confidence === 'certain') return isSample && label === 'a private key' ? 'warning' : 'critical';
  return isSample ? 'question' : 'warning';
}

function toFinding(candidate: Candidate): RuleFinding {
  const { path, secret, quote } = candidate;
  const severity = severityOf(candidate);
  const remedy =
    'revoke it: deleting the line does not take it out of git’s history. Read it from the environment or a secret store instead.';
  return {
    severity,
    path,
    line: secret.line,
    title: `This line ${secret.confidence === 'certain' ? 'adds' : 'seems to add'} ${secret.label}`,
    body: `${severity === 'question' ? 'Is it made up? ' : ''}If it is real and has been committed, ${remedy}`,
    quote,
  };
}

/** Lock files and generated ones are scanned too, since a build can put a secret there. */
async function findNewSecrets(context: RuleContext): Promise<RuleResult> {
  const candidates = await dropExisting(context.change, await findCandidates(context));
  const byLine = Map.groupBy(candidates, ({ path, secret }) => `${secret.line}:${path}`);
  const mostCertain = [...byLine.values()].flatMap(
    (onLine) => onLine.find(({ secret }) => secret.confidence === 'certain') ?? onLine.slice(0, 1),
  );
  return { findings: mostCertain.map(toFinding) };
}

export const secret: StaticRule = {
  name: 'secret',
  description: 'The change adds a credential.',
  layer: 'security',
  run: findNewSecrets,
};
