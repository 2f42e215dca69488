import type { BranchKey, Clash } from '#contract/compare.ts';
import { qualifiedName, type CodeSymbol, type StructuralDiff } from '#contract/symbols.ts';
import { lineAfter, type DiffedFile } from '../../change/index.ts';
import { folderOf, languageOf } from '../../code/languages/index.ts';
import type { Branches } from './branches.ts';

const HAS_OVERLOADS = new Set(['c-header', 'cpp', 'csharp', 'java', 'kotlin']);
/** Elsewhere a repeated import is harmless. */
const REFUSES_REPEATED_IMPORTS = new Set(['typescript', 'tsx', 'javascript', 'svelte', 'vue', 'rust']);
const REPEATABLE_IN_GO = new Set(['init', '_']);

/** A name that one branch brings into a file. */
interface NewName {
  name: string;
  language: string;
  /** Equal for two names that would share a scope. */
  key: string;
  /** As in a `Clash`. */
  path: string;
  line: number;
  /** Its path and line in the merged tree. */
  mergedAt: string;
  /** Null for an import. */
  symbol: CodeSymbol | null;
}

function listNewNames(branch: Branches[BranchKey], { files }: StructuralDiff, step: DiffedFile[]): NewName[] {
  return files.flatMap(({ path, changes, importsAdded }) => {
    const language = languageOf(path)?.id ?? '';
    const merged = step.find((file) => (file.oldPath ?? file.path) === path);
    const mergedPath = merged?.path ?? path;
    const edits = merged?.hunks.flatMap((hunk) => hunk.edits) ?? [];
    // The files of a Go package share one scope.
    const scope = language === 'go' ? `${folderOf(mergedPath)} ${path.endsWith('_test.go')}` : mergedPath;
    const describe = (name: string, line: number, symbol: CodeSymbol | null): NewName => ({
      name,
      language,
      key: JSON.stringify([scope, name]),
      path: branch.commonPath(branch.files.find((file) => file.path === path) ?? { path }),
      line,
      mergedAt: `${mergedPath}:${lineAfter(edits, line)}`,
      symbol,
    });
    const defined = changes.flatMap(({ kind, tip }) =>
      tip && ['added', 'renamed', 'moved'].includes(kind) ? describe(qualifiedName(tip), tip.line, tip) : [],
    );
    const imported = (REFUSES_REPEATED_IMPORTS.has(language) ? importsAdded : []).flatMap(({ name, line }) =>
      name && !['*', 'default'].includes(name) ? describe(name, line, null) : [],
    );
    return [...defined, ...imported].filter(({ name }) => language !== 'go' || !REPEATABLE_IN_GO.has(name));
  });
}

const parametersOf = ({ signature }: CodeSymbol): string[] | undefined =>
  /\((.*)\)/.exec(signature.replace(/\s+/g, ''))?.[1]?.split(',').filter(Boolean);

/** `perhaps` where the language may allow both, as with an overload, an alias, a getter or a reopened class. */
function judgeClash({ symbol: one, language, path }: NewName, other: NewName): 'certain' | 'perhaps' | null {
  const two = other.symbol;
  if (!one || !two) return 'perhaps';
  const kinds = [one.kind, two.kind];
  if (kinds.every((kind) => kind === 'module') && language !== 'rust') return null;
  const [first, second] = [parametersOf(one), parametersOf(two)];
  if (HAS_OVERLOADS.has(language) && first && second) {
    if (first.length !== second.length) return null;
    return first.join() === second.join() ? 'certain' : 'perhaps';
  }
  const mayCoexist =
    one.container !== null ||
    path !== other.path ||
    kinds.includes('interface') ||
    (kinds.includes('type') && one.kind !== two.kind) ||
    (language === 'ruby' && kinds.includes('class'));
  return mayCoexist ? 'perhaps' : 'certain';
}

/** Names that both branches add to one scope, in places that git merges without a conflict. */
export function findDuplicates(
  branches: Branches,
  structures: Record<BranchKey, StructuralDiff>,
  stepsToMerged: Record<BranchKey, DiffedFile[]>,
): Clash[] {
  const namesIn = (key: BranchKey): NewName[] =>
    listNewNames(branches[key], structures[key], stepsToMerged[key]);
  const isInConflict = ({ path, line }: NewName): boolean =>
    branches.comparison.conflicts.some(
      (conflict) =>
        conflict.path === path && conflict.regions.some(({ b }) => line >= b.line && line < b.line + b.count),
    );
  const inA = Map.groupBy(namesIn('a'), ({ key }) => key);
  return namesIn('b').flatMap((added) => {
    const others = inA.get(added.key) ?? [];
    // Git keeps one copy of the same lines added in the same place.
    if (isInConflict(added) || others.some(({ mergedAt }) => mergedAt === added.mergedAt)) return [];
    const verdicts = others.map((other) => judgeClash(added, other));
    if (!verdicts.some(Boolean)) return [];
    const title = `Both branches add \`${added.name}\`, so the merged code has it twice`;
    return { usedBy: 'b', path: added.path, line: added.line, certain: verdicts.includes('certain'), title };
  });
}
