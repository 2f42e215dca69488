import type { ChangedFile } from '#contract/change.ts';
import type { LockChanges } from '#contract/file-kinds.ts';
import type { FileRisk, ImpactSource, RiskReason } from '#contract/overview.ts';
import { qualifiedName, shownSymbol } from '#contract/symbols.ts';
import { count } from '#contract/wording.ts';
import { roleOf } from '../code/kinds/index.ts';
import type { FileEffect } from './effects.ts';
import { listNames } from './phrases.ts';
import { isDependable, type Trace } from './traces.ts';

const MANY_TEST_LINES = 20;

/** Places where a small mistake costs much, and that no parser follows. The first that fits is given. */
const SENSITIVE: [RegExp, string, number][] = [
  [
    /^\.github\/(workflows|actions)\/|^\.gitlab-ci\.yml$|^\.circleci\/|(^|\/)Jenkinsfile$/,
    'Changes what CI runs',
    12,
  ],
  [/(^|\/)(migrations?|migrate)\//i, 'A data migration, which is hard to take back', 18],
  [
    /(^|[/_.-])(o?auth[nz]?|authentication|authori[sz]ation|login|passwords?|permissions?|crypto|security|csrf)([/_.-]|$)/i,
    'Its path suggests access control or cryptography',
    15,
  ],
  [/(^|\/)Dockerfile[^/]*$|\.tf$/, 'Changes how the project is deployed', 10],
];

function* fromFile({
  path,
  status,
  kind,
  additions,
  deletions,
  base,
  tip,
}: ChangedFile): Generator<RiskReason> {
  const role = roleOf(path);
  const [added, removed] = [additions ?? 0, deletions ?? 0];
  if (kind === 'submodule') yield { text: 'A submodule, whose code the diff does not show', weight: 15 };
  if (role === 'test' && status === 'deleted') yield { text: 'Deletes a test file', weight: 14 };
  else if (role === 'test' && removed - added >= MANY_TEST_LINES)
    yield { text: `Leaves the tests ${count(removed - added, 'line')} shorter`, weight: 10 };
  if (role === 'test' || role === 'docs') return;

  const [, text, weight = 0] = SENSITIVE.find(([pattern]) => pattern.test(path)) ?? [];
  if (text) yield { text, weight };
  if (base && base.mode !== '100755' && tip?.mode === '100755')
    yield { text: 'Becomes executable', weight: 8 };
}

function* fromCode({ file, lostErrorHandling: lost }: FileEffect): Generator<RiskReason> {
  if (lost > 0 && file.tip && roleOf(file.path) === 'code')
    yield { text: `Removes ${count(lost, 'line')} of error handling`, weight: 8 };
}

/** Tests do not count as callers at risk: they report a mistake, and do not ship it. */
function* fromUsers(traces: readonly Trace[], isReshaped: boolean): Generator<RiskReason> {
  const used = traces
    .filter(({ change }) => change.base && change.tip && (change.kind !== 'body') === isReshaped)
    .map(({ change, uses }) => ({
      name: qualifiedName(shownSymbol(change).symbol),
      paths: uses
        .filter((use) => !use.inDiff && isDependable(use) && roleOf(use.path) !== 'test')
        .map(({ path }) => path),
    }))
    .filter(({ paths }) => paths.length > 0)
    .sort((a, b) => b.paths.length - a.paths.length);
  const files = new Set(used.flatMap(({ paths }) => paths));
  if (files.size === 0) return;
  const names = new Set(used.map(({ name }) => name));
  const subject = listNames([...names], 'definition') + (isReshaped ? ', now declared differently,' : '');
  yield {
    text: `${subject} ${names.size === 1 ? 'is' : 'are'} used outside the change, in ${listNames([...files], 'file', 1)}`,
    weight: (isReshaped ? 10 : 7) * Math.log2(1 + files.size),
  };
}

function* fromBreaks(sources: readonly ImpactSource[]): Generator<RiskReason> {
  const users = sources.reduce((sum, { brokenCount }) => sum + brokenCount, 0);
  const names = listNames(
    sources.map(({ formerName, name, path }) => formerName ?? name ?? path),
    'definition',
  );
  if (users > 0)
    yield { text: `Breaks ${count(users, 'user')} of ${names}`, weight: 150 + users, isBreak: true };
}

/** What a lock file brings in that nobody here has run before. */
export function risksOfLock(lock: LockChanges | undefined): RiskReason[] {
  if (lock?.kind !== 'packages') return [];
  const major = lock.changes.filter(({ step }) => step === 'major').map(({ name }) => name);
  const added = lock.changes.filter(({ from }) => from === null).map(({ name }) => name);
  const kinds = [
    ['Keeps the version but changes the source or hash of', lock.resourced, 15],
    ['Changes the major version of', major, 10],
    ['Newly depends on', added, 8],
  ] as const;
  return kinds
    .filter(([, names]) => names.length > 0)
    .map(([start, names, weight]) => ({ text: `${start} ${listNames(names, 'package', 3)}`, weight }));
}

export function risksOf(
  effects: readonly FileEffect[],
  traces: readonly Trace[],
  impact: readonly ImpactSource[],
): FileRisk[] {
  const tracesIn = Map.groupBy(traces, ({ path }) => path);
  const breakingIn = Map.groupBy(
    impact.filter(({ brokenCount }) => brokenCount > 0),
    ({ path }) => path,
  );
  return effects
    .map((effect) => {
      const { file } = effect;
      const { path, oldPath } = file;
      const ids = new Set(effect.symbols.map(({ id }) => id));
      const own =
        tracesIn
          .get(path)
          ?.filter(({ change, isHarmlessRename }) => ids.has(change.id) && !isHarmlessRename) ?? [];
      const breaking = [path, oldPath].flatMap((name) => (name && breakingIn.get(name)) || []);
      return {
        path,
        reasons: [
          ...fromBreaks(breaking),
          ...(breaking.length > 0 ? [] : fromUsers(own, true)),
          ...fromUsers(own, false),
          ...fromCode(effect),
          ...fromFile(file),
        ],
      };
    })
    .filter(({ reasons }) => reasons.length > 0);
}
