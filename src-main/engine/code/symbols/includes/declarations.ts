import type { CodeSymbol } from '#contract/symbols.ts';
import { isCallable, isType, type Definition, type Located } from '../../languages/index.ts';
import type { Comparison } from '../changes/comparison.ts';
import { isTolerated } from '../changes/diagnosis.ts';
import { usesIn } from '../codebase.ts';
import { describe, fullName, isMember, locateAll, ownerName } from '../located.ts';
import { readCodeLines, TranslationUnit } from './translation-unit.ts';
import { findIncluders, isC, openUnits } from './uses.ts';

/** A definition that the change puts at odds with a declaration that its file can see. */
export interface Conflict {
  definition: CodeSymbol;
  declaration: CodeSymbol;
  /**
   * `duplicate` is a second definition, and `static` a private definition of what is declared public.
   * For `callback`, the place is where a function is assigned to a field.
   */
  difference:
    'parameter count' | 'parameter type' | 'result type' | 'type' | 'static' | 'duplicate' | 'callback';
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
  compare(isCallable(own) ? 'result type' : 'type', own.declaredType, other.declaredType);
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

function isComparable(symbol: Located): boolean {
  const { file, definition } = symbol;
  const { kind, owner, line } = definition;
  if (kind === 'macro' || kind === 'module' || kind === 'type' || isTolerated(file, line)) return false;
  return (!isCallable(definition) || hasBody(definition)) && (!isMember(symbol) || owner !== undefined);
}

async function checkDefinition(
  before: TranslationUnit | undefined,
  after: TranslationUnit,
  own: Located,
): Promise<Conflict | undefined> {
  const conflicts = await findConflicts(after, own);
  if (conflicts.size === 0) return undefined;
  const earlier = before ? locateAll(before.file).filter((one) => fullName(one) === fullName(own)) : [];
  // A new definition may spell its types in its own way.
  if (!before || earlier.length === 0)
    return conflicts.values().find(({ difference }) => difference === 'parameter count');
  for (const old of earlier)
    for (const key of (await findConflicts(before, old)).keys()) conflicts.delete(key);
  return conflicts.values().next().value;
}

/** Compares a function with the visible fields named `pointer`. If it fits none, gives it and the first of them. */
async function findUnfitCallback(
  unit: TranslationUnit,
  pointer: string,
  name: string,
): Promise<[Located, Located] | 'fits' | undefined> {
  const fields = (await unit.findAll(pointer)).filter(({ definition }) => definition.kind === 'field');
  const [own] = (await unit.find(name)).filter(({ definition }) => definition.kind === 'function');
  const [field] = fields;
  if (!own || !field) return undefined;
  return fields.some(({ definition }) => listDifferences(own.definition, definition).size === 0)
    ? 'fits'
    : [own, field];
}

/** Functions that are assigned to a changed field, as in `.open = open_file`, and that fitted it before. */
async function checkCallbacks(
  before: TranslationUnit,
  after: TranslationUnit,
  field: string,
): Promise<Conflict[]> {
  const { file, codebase } = after;
  const assignment = new RegExp(`(?:\\.|->)${field.replace(/\W/g, '\\$&')}\\s*=\\s*&?(\\w+)\\s*([;,}]|$)`);
  const conflicts: Conflict[] = [];
  for (const { line } of usesIn(file, field)) {
    const name = assignment.exec((await readCodeLines(codebase, file.path))[line - 1] ?? '')?.[1];
    const unfit = name && (await findUnfitCallback(after, field, name));
    if (!name || !Array.isArray(unfit) || (await findUnfitCallback(before, field, name)) !== 'fits') continue;
    const [own, declaration] = unfit;
    conflicts.push({
      definition: { ...describe(own), path: file.path, line },
      declaration: describe(declaration),
      difference: 'callback',
    });
  }
  return conflicts;
}

/** Definitions in C and C++ that no longer match their prototypes, or that a header now defines too. */
export async function findNewConflicts(comparison: Comparison): Promise<Conflict[]> {
  const { structure, tip } = comparison;
  const changed = structure.changed.flatMap(({ kind, tip: now }) =>
    now && isC(now.file) && kind !== 'body' && now.definition.kind !== 'macro' ? [now.definition] : [],
  );
  const names = new Set(changed.map(({ name }) => name));
  const pointers = new Set(
    changed.filter(({ kind, parameters }) => kind === 'field' && parameters).map(({ name }) => name),
  );
  const found = await tip.codebase.each(await findIncluders(comparison, names), async (file) => {
    const before = (await openUnits(comparison, file))?.before;
    const after = new TranslationUnit(tip.codebase, file);
    const conflicts: (Conflict | undefined)[] = [];
    for (const own of file.language.id === 'c-header' ? [] : locateAll(file))
      if (names.has(own.definition.name) && isComparable(own))
        conflicts.push(await checkDefinition(before, after, own));
    for (const field of pointers) if (before) conflicts.push(...(await checkCallbacks(before, after, field)));
    return conflicts;
  });
  return found.flat().filter((one) => one !== undefined);
}
