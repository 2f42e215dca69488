import type { ChangedFile } from '#contract/change.ts';
import type { FileRisk, ImpactSource, RiskReason } from '#contract/overview.ts';
import { qualifiedName, shownSymbol } from '#contract/symbols.ts';
import { count, listSome } from '#contract/wording.ts';
import { roleOf } from './roles.ts';
import { isDependable, type Trace } from './traces.ts';

const NAMES_SHOWN = 2;
const MANY_LINES = 150;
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
  [
    /(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt|Cargo\.toml|go\.mod|Gemfile|pom\.xml|composer\.json|build\.gradle(\.kts)?)$/,
    'Changes dependencies or build settings',
    5,
  ],
];

const listNames = (names: readonly string[]): string =>
  listSome(
    [...new Set(names)].map((name) => `\`${name}\``),
    NAMES_SHOWN,
  );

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
  if (role === 'code' && tip && added + removed >= MANY_LINES) {
    const text = base ? `${count(added + removed, 'line')} changed` : `${count(added, 'new line')}`;
    yield { text, weight: 6 * Math.log2((2 * (added + removed)) / MANY_LINES) };
  }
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
  const files = new Set(used.flatMap(({ paths }) => paths)).size;
  if (files === 0) return;
  const what = `${isReshaped ? 'the declaration of ' : ''}${listNames(used.map(({ name }) => name))}`;
  yield {
    text: `Changes ${what}, used in ${count(files, 'file')} outside the change`,
    weight: (isReshaped ? 10 : 7) * Math.log2(1 + files),
  };
}

function* fromBreaks(sources: readonly ImpactSource[]): Generator<RiskReason> {
  const users = sources.reduce((sum, { brokenCount }) => sum + brokenCount, 0);
  const names = listNames(sources.map(({ formerName, name, path }) => formerName ?? name ?? path));
  if (users > 0) yield { text: `Breaks ${count(users, 'user')} of ${names}`, weight: 150 + users };
}

export function risksOf(
  files: readonly ChangedFile[],
  traces: readonly Trace[],
  impact: readonly ImpactSource[],
): FileRisk[] {
  const tracesIn = Map.groupBy(traces, ({ path }) => path);
  const breakingIn = Map.groupBy(
    impact.filter(({ brokenCount }) => brokenCount > 0),
    ({ path }) => path,
  );
  return files
    .map((file) => {
      const { path, oldPath } = file;
      const own = tracesIn.get(path) ?? [];
      const breaking = [path, oldPath].flatMap((name) => (name && breakingIn.get(name)) || []);
      return {
        path,
        reasons: [
          ...fromBreaks(breaking),
          ...fromUsers(own, true),
          ...fromUsers(own, false),
          ...fromFile(file),
        ],
      };
    })
    .filter(({ reasons }) => reasons.length > 0);
}
