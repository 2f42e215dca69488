import { listSome } from '#contract/wording.ts';
import { addedLines, hashAnchor, type Change, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import {
  compareLockFile,
  findStaleLocks,
  LOCK_FORMATS,
  readLockFile,
  type LockRisk,
  type Mismatch,
  type StaleLock,
} from '../dependencies/index.ts';
import { nameOf } from '../languages/index.ts';
import { isSample } from './paths.ts';
import {
  limitFindings,
  type RuleContext,
  type RuleFinding,
  type RuleResult,
  type StaticRule,
} from './rule.ts';

/** For one kind of risk in one lock file. */
const MAX_PER_KIND = 10;

const code = (text: string): string => `\`${text}\``;

/** The first line that holds the most telling of `clues`, among the added lines where there are any. */
function findLine(lines: string[], added: Set<number>, clues: string[]): number | null {
  const candidates = added.size > 0 ? [...added] : lines.map((_, index) => index + 1);
  for (const clue of clues.filter(Boolean)) {
    const line = candidates.find((one) => lines[one - 1]?.includes(clue));
    if (line) return line;
  }
  return null;
}

function describeRisks(
  { kind, detail, isKnown }: LockRisk,
  names: string[],
): Pick<RuleFinding, 'title' | 'body'> {
  const who = listSome(names.map(code), 2);
  const comes = `${isKnown ? 'now ' : ''}${names.length === 1 ? 'comes' : 'come'}`;
  switch (kind) {
    case 'new-host':
      return {
        title: `${who} ${comes} from a new host, ${code(detail)}`,
        body: 'No package came from there before. Whoever controls that address decides what is installed, so check that it is meant.',
      };
    case 'git-source':
      return {
        title: `${who} ${comes} from the git repository ${code(detail)}`,
        body: 'This code was not published to a registry. Check who owns the repository, and what the locked commit holds.',
      };
    case 'other-archive':
      return {
        title: `${who} is locked to another package’s archive`,
        body: `It would be installed from ${code(detail)}. Make the lock file again from the manifest.`,
      };
    case 'new-hash':
      return {
        title: `${who} has a new hash at the same version`,
        body: 'A published version never changes, so this is other content under the same name. Find out why before installing it.',
      };
    case 'install-script':
      return {
        title: `${who} ${isKnown ? 'now runs' : 'is new, and runs'} code when it is installed`,
        body: 'Its script runs on every machine that installs the project. Check what it does.',
      };
  }
}

async function reportRisks(change: Change, file: DiffedFile): Promise<RuleFinding[]> {
  const { path } = file;
  const { risks = [] } = (await compareLockFile(change, file)) ?? {};
  if (risks.length === 0) return [];
  const lines = splitLines((await change.tip.readText(path)) ?? '');
  const added = addedLines(file);
  // Packages that share a new source are one finding.
  const subjectOf = ({ kind, detail, package: { name } }: LockRisk): string =>
    `${kind} ${kind === 'new-host' || kind === 'git-source' ? detail : name}`;
  return [...Map.groupBy(risks, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    const findings = [...Map.groupBy(ofKind, subjectOf)].flatMap(([subject, alike], index): RuleFinding[] => {
      const [first] = alike;
      if (!first) return [];
      const { name } = first.package;
      const clues = [first.detail, `/${name}"`, `"${name}"`, name, 'hasInstallScript', 'requiresBuild'];
      return [
        {
          severity: 'warning',
          path,
          line: index < MAX_PER_KIND ? findLine(lines, added, clues) : null,
          ...describeRisks(first, [...new Set(alike.map((risk) => risk.package.name))]),
          quote: subject,
          cause: hashAnchor('dependency-change', { path, symbol: '', quote: kind }),
        },
      ];
    });
    return limitFindings(findings, MAX_PER_KIND);
  });
}

async function reportLockFile(change: Change, file: DiffedFile): Promise<RuleFinding[]> {
  const { path, oldPath = path } = file;
  const lock = await readLockFile(change.tip, path);
  if (lock?.kind !== 'unreadable') return reportRisks(change, file);
  // An unresolved conflict has a finding of its own.
  if (/^<{7} /m.test((await change.tip.readText(path)) ?? '')) return [];
  const before = (await readLockFile(change.base, oldPath))?.kind;
  const wasUnreadable = before === 'unreadable';
  return [
    {
      severity: before === 'read' ? 'warning' : 'question',
      path,
      line: null,
      title: 'This lock file cannot be parsed, so its packages were not checked',
      body: `The reason: ${lock.reason.replace(/\.$/, '')}. ${wasUnreadable ? 'The base’s cannot be parsed either. Is it in a format that Assay does not know?' : `Make it again with ${code(LOCK_FORMATS.get(nameOf(path))?.update ?? '')}.`}`,
      quote: 'unreadable',
    },
  ];
}

function describeMismatch({ name, kind, wanted, locked }: Mismatch): string {
  if (kind === 'version') return `${code(name)} is wanted at ${code(wanted)} and locked at ${code(locked)}`;
  return `${code(name)} is ${kind === 'missing' ? 'not locked' : 'still locked as a direct dependency'}`;
}

async function reportStaleLock(
  { files, tip }: Change,
  { manifest, lock, mismatches }: StaleLock,
): Promise<RuleFinding> {
  const file = files.find(({ path }) => path === manifest);
  const lines = splitLines((await tip.readText(manifest)) ?? '');
  const update = LOCK_FORMATS.get(nameOf(lock))?.update ?? '';
  // Only pnpm refuses to install over a package that is left behind.
  const isHarmless = nameOf(lock) !== 'pnpm-lock.yaml' && mismatches.every(({ kind }) => kind === 'removed');
  const clues = mismatches.flatMap(({ name }) => [`"${name}"`, name]);
  return {
    severity: isHarmless ? 'suggestion' : 'warning',
    path: manifest,
    line: findLine(lines, file ? addedLines(file) : new Set(), clues),
    title: `${nameOf(lock)} no longer matches ${nameOf(manifest)}`,
    body: `${listSome(mismatches.map(describeMismatch))}. Run ${code(update)}, and commit ${lock}.`,
    quote: lock,
    cause: hashAnchor('dependency-change', { path: lock, symbol: '', quote: 'stale' }),
  };
}

async function findDependencyChanges({ change }: RuleContext): Promise<RuleResult> {
  const findings: RuleFinding[] = [];
  for (const file of change.files)
    if (file.kind === 'text' && !isSample(file.path)) findings.push(...(await reportLockFile(change, file)));
  for (const stale of await findStaleLocks(change))
    if (!isSample(stale.manifest)) findings.push(await reportStaleLock(change, stale));
  return { findings };
}

export const dependencyChange: StaticRule = {
  name: 'dependency-change',
  description:
    'A lock file takes a package from a new source, runs a new script, or no longer matches its manifest.',
  layer: 'security',
  run: findDependencyChanges,
};
