import type { Severity } from '#contract/finding.ts';
import { addedLines, type Change, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { findSecrets, maskSecrets, type Secret } from '../../platform/secrets/index.ts';
import { LineTable } from '../languages/source-text.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

/** Where made-up credentials are usual. */
const SAMPLE_PATH =
  /(^|[/._-])(tests?|specs?|testdata|fixtures?|mocks?|examples?|samples?|docs?)[/._-]|\.(md|mdx|rst|adoc)$/i;

/** More than any pattern reads before or after the line on which a secret starts. */
const CONTEXT_LENGTH = 1500;

interface Candidate {
  path: string;
  secret: Secret;
  value: string;
  /** Masked, so that a finding's id cannot be used to guess the value. */
  quote: string;
}

const isLikely = ({ confidence }: Secret): boolean => confidence !== 'possible';

/** The added lines, each with the whole lines that lie within `CONTEXT_LENGTH` of it. */
function excerptAroundEdits({ hunks }: DiffedFile, text: string): string {
  const lines = new LineTable(text);
  let excerpt = '';
  let taken = 0;
  for (const { tipStart, tipCount } of hunks.flatMap(({ edits }) => edits)) {
    if (tipCount === 0) continue;
    const start = text.lastIndexOf('\n', lines.startOf(tipStart) - CONTEXT_LENGTH - 1) + 1;
    const end = text.indexOf('\n', lines.startOf(tipStart + tipCount) + CONTEXT_LENGTH) + 1 || text.length;
    excerpt += text.slice(Math.max(taken, start), end);
    taken = end;
  }
  return excerpt;
}

/** Most edits are a small part of their file, which is scanned whole only if there is a secret near one. */
async function findAddedSecrets(file: DiffedFile, text: string): Promise<Secret[]> {
  const excerpt = excerptAroundEdits(file, text);
  if (excerpt.length < text.length / 2 && !(await findSecrets(excerpt)).some(isLikely)) return [];
  const added = addedLines(file);
  return (await findSecrets(text)).filter((secret) => isLikely(secret) && added.has(secret.line));
}

async function findCandidates({ change, signal }: RuleContext): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const file of change.files) {
    signal?.throwIfAborted();
    const text = file.kind === 'text' && file.additions ? await change.tip.readText(file.path) : null;
    const secrets = text ? await findAddedSecrets(file, text) : [];
    if (!text || secrets.length === 0) continue;
    const maskedLines = splitLines(await maskSecrets(text));
    for (const secret of secrets) {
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
