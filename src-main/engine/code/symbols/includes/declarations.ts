import type { CodeSymbol } from '#contract/symbols.ts';
import { isCallable, isType, type Definition, type Located } from '../../languages/index.ts';
import type { Comparison } from '../changes/comparison.ts';
import { isTolerated } from '../changes/diagnosis.ts';
import { describe, fullName, isMember, locateAll, ownerName } from '../located.ts';
import { TranslationUnit } from './translation-unit.ts';
import { findIncluders, isC, openUnits } from './uses.ts';

/** A definition that the change puts at odds with a declaration that its file can see. */
export interface Conflict {
  definition: CodeSymbol;
  declaration: CodeSymbol;
  /** `duplicate` is a second definition, and `static` a private definition of what is declared public. */
  difference: 'parameter count' | 'parameter type' | 'result type' | 'type' | 'static' | 'duplicate';
}

type Difference = Conflict['difference'];

const hasBody = ({ bodyHash }: Definition): boolean => bodyHash !== 0;

/** Each difference comes with the text that differs, so that one which the base had too can be told from a new one. */
function listDifferences(own: Definition, other: Definition): Map<string, Difference> {
  const differences = new Map<string, Difference>();
  const compare = (difference: Difference, mine: unknown, theirs: unknown): void => {
    if (mine !== undefined && theirs !== undefined && mine !== theirs)
      differences.set(JSON.stringify([difference, mine, theirs]), difference);
  };
  compare('parameter count', own.parameters?.length, other.parameters?.length);
  if (differences.size === 0)
    own.parameters?.forEach(({ type }, at) => compare('parameter type', type, other.parameters?.[at]?.type));
  compare('result type', own.returns, other.returns);
  if (!isCallable(own) && !isType(own)) compare('type', own.value?.at(-2), other.value?.at(-2));
  return differences;
}

/** Empty if any of the declarations agrees with it, since each may be for another platform or overload. */
async function findConflicts(unit: TranslationUnit, own: Located): Promise<Map<string, Conflict>> {
  const { file, definition } = own;
  const conflicts = new Map<string, Conflict>();
  const isSameScope = (other: Located): boolean =>
    isMember(other) === isMember(own) && (!isMember(own) || ownerName(other) === ownerName(own));
  const sameNamed = (await unit.findAll(definition.name)).filter(
    (other) =>
      other.definition !== definition &&
      isSameScope(other) &&
      other.definition.kind !== 'macro' &&
      isCallable(other.definition) === isCallable(definition) &&
      isType(other.definition) === isType(definition),
  );
  const add = (key: string, difference: Difference, other: Located): unknown =>
    conflicts.set(key, { definition: describe(own), declaration: describe(other), difference });
  const inHeaders = sameNamed.filter(
    (other) => other.file !== file && !isTolerated(other.file, other.definition.line),
  );
  const isPlainC = !file.language.hasOverloads;
  const twin = inHeaders.find(
    (other) =>
      hasBody(other.definition) &&
      other.definition.kind === definition.kind &&
      listDifferences(definition, other.definition).size === 0,
  );
  if (isPlainC && twin && hasBody(definition)) add('duplicate', 'duplicate', twin);
  if (isType(definition)) return conflicts;

  const declarations = (isCallable(definition) ? sameNamed : inHeaders).filter(
    (other) => !hasBody(other.definition),
  );
  const exported = declarations.find(
    (other) =>
      other.file !== file &&
      other.definition.visibility === 'public' &&
      (isCallable(definition) || other.definition.signature.includes('extern')),
  );
  if (isPlainC && exported && definition.visibility === 'private') add('static', 'static', exported);
  // A declaration that another overload in the file defines is not this one's.
  const unclaimed = declarations.filter(
    (one) =>
      isPlainC ||
      !sameNamed.some(
        (other) => hasBody(other.definition) && listDifferences(other.definition, one.definition).size === 0,
      ),
  );
  const compared = unclaimed.map((other) => ({
    other,
    differences: listDifferences(definition, other.definition),
  }));
  const [first] = compared;
  if (first && compared.every(({ differences }) => differences.size > 0))
    for (const [key, difference] of first.differences) add(key, difference, first.other);
  return conflicts;
}

/** Definitions in C and C++ that no longer match their prototypes, or that a header now defines too. */
export async function findNewConflicts(comparison: Comparison): Promise<Conflict[]> {
  const { structure, tip } = comparison;
  const names = new Set(
    structure.changed.flatMap(({ kind, tip: now }) =>
      now && isC(now.file) && kind !== 'body' && now.definition.kind !== 'macro' ? [now.definition.name] : [],
    ),
  );
  const found = await tip.codebase.each(await findIncluders(comparison, names), async (file) => {
    const units = await openUnits(comparison, file);
    const after = units?.after ?? new TranslationUnit(tip.codebase, file);
    const conflicts: Conflict[] = [];
    for (const own of file.language.id === 'c-header' ? [] : locateAll(file)) {
      const { name, kind, line, owner } = own.definition;
      const isDefinition = isCallable(own.definition)
        ? hasBody(own.definition)
        : kind !== 'module' && kind !== 'type';
      if (
        !names.has(name) ||
        kind === 'macro' ||
        !isDefinition ||
        (isMember(own) && !owner) ||
        isTolerated(file, line)
      )
        continue;
      const now = await findConflicts(after, own);
      const before = units?.before;
      const earlier =
        before && now.size > 0 ? locateAll(before.file).filter((one) => fullName(one) === fullName(own)) : [];
      for (const old of earlier)
        for (const key of (await findConflicts(before as TranslationUnit, old)).keys()) now.delete(key);
      // A new definition may spell its types in its own way.
      const [conflict] = [...now.values()].filter(
        ({ difference }) => earlier.length > 0 || difference === 'parameter count',
      );
      if (conflict) conflicts.push(conflict);
    }
    return conflicts;
  });
  return found.flat();
}
