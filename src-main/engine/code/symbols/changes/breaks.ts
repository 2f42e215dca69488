import { byPlace } from '#contract/order.ts';
import {
  INSTANCE,
  isCallable,
  UNKNOWN_VALUE,
  type Definition,
  type Located,
  type Meaning,
  type SourceFile,
} from '../../languages/index.ts';
import { usesIn } from '../codebase.ts';
import { findBreaksThroughIncludes } from '../includes/uses.ts';
import { describe, fullName, isMember, keyOf } from '../located.ts';
import { findMismatch } from '../resolving/calls.ts';
import { expandChain, type FileUse } from '../resolving/candidates.ts';
import { isFound, symbolsOf } from '../resolving/meanings.ts';
import { findDefinitions } from '../resolving/references.ts';
import { findAffectedUses } from './affected-uses.ts';
import { checkByName } from './breaks-by-name.ts';
import { findBrokenImports } from './broken-imports.ts';
import type { Comparison } from './comparison.ts';
import {
  describeGoneModule,
  describeRemoval,
  isTolerated,
  placeOf,
  type Break,
  type Diagnosis,
} from './diagnosis.ts';
import { isAssignedFromOutside } from './outside-assignments.ts';
import { lacksReplacement } from './replacements.ts';

const MAY_BE_INHERITED = 'A supertype outside this repository may supply it.';
const MAY_BE_MISREAD = 'Assay could not parse the code here, and may have miscounted the arguments.';
const LINES_OF_A_CALL = 10;
const MAY_BE_UNSEEN = 'Code that Assay cannot follow may supply it.';

/** What the same words meant on the base or, for a use that is new, what they would have meant. */
export async function meaningOnBase(
  { base, structure }: Comparison,
  { file, use }: FileUse,
): Promise<Meaning> {
  const change = structure.changeOf(file);
  const before = change ? change.base : await base.codebase.file(file.path);
  if (!change || !before) return base.meaningOf(before ?? file, use);

  const expanded = expandChain(file, use.chain).join(' ');
  const holder = (one: SourceFile, index: number): string | undefined => one.definitions[index]?.name;
  const counterparts = usesIn(before, use.name).filter(
    ({ chain }) => expandChain(before, chain).join(' ') === expanded,
  );
  const counterpart =
    counterparts.find(({ container }) => holder(before, container) === holder(file, use.container)) ??
    counterparts[0];
  return counterpart ? base.meaningOf(before, { ...counterpart, kind: use.kind }) : base.meaningOf(file, use);
}

function hasErrorInside({ file, definition }: Located): boolean {
  return file.errors.some(({ line }) => definition.startLine <= line && line <= definition.endLine);
}

/** Looks up a name that cannot exist. If the answer is "unknown" and not "missing", a supertype is a library's. */
async function findOverloadDoubt(
  { tip }: Comparison,
  { file, use }: FileUse,
  callee: Located,
): Promise<string | undefined> {
  if (!file.language.inheritsOverloads || callee.definition.kind !== 'method') return undefined;
  const nothing = await tip.meaningOf(file, { ...use, chain: use.chain.with(-1, 'No such name') });
  return nothing.kind === 'unknown' && nothing.inherited ? MAY_BE_INHERITED : undefined;
}

/** A class with no constructor, and none to inherit, takes no arguments. */
function implicitConstructor([type, ...others]: Located[]): Located[] {
  if (!type || others.length > 0) return [];
  const { file, definition } = type;
  const isBare = definition.kind === 'class' && !definition.supertypes && !definition.open;
  return isBare && file.language.modules && file.language.inheritsConstructors
    ? [{ file, definition: { ...definition, parameters: [] } }]
    : [];
}

async function checkCall(
  comparison: Comparison,
  { file, use }: FileUse,
  now: Meaning,
  onBase: () => Promise<Meaning>,
): Promise<Diagnosis | undefined> {
  const { call } = use;
  if (!call || now.kind !== 'symbols' || now.incomplete) return undefined;
  const mismatches = (meaning: Meaning, callees: Located[]): (string | undefined)[] => {
    const { symbols, onInstance = false } = meaning as Extract<Meaning, { kind: 'symbols' }>;
    const constructs = !symbols.some(({ definition }) => isCallable(definition));
    return callees.map(({ definition }) => findMismatch(call, definition, onInstance || constructs));
  };
  const declared = await comparison.tip.calleesOf(now);
  const callees = declared.length > 0 ? declared : implicitConstructor(now.symbols);
  const reasons = mismatches(now, callees);
  const [callee, reason] = [callees[0], reasons[0]];
  if (!callee || !reason || !reasons.every(Boolean) || callees.some(hasErrorInside)) return undefined;
  const isNearError = file.errors.some(({ line }) => line >= use.line && line <= use.line + LINES_OF_A_CALL);
  // Without modules, an overload in any other file may be the one that is meant.
  if (!file.language.modules) return isNearError ? undefined : checkByName(comparison, { file, use });

  const before = await onBase();
  if (before.kind !== 'symbols') return undefined;
  const oldCallees = await comparison.base.calleesOf(before);
  if (declared.length + oldCallees.length === 0) return undefined;
  const oldReasons = mismatches(before, oldCallees);
  const fitted = oldCallees.filter((_, index) => !oldReasons[index]);
  const was =
    oldCallees.length > 0
      ? (fitted.find(({ definition }) => !definition.overrides) ?? fitted[0])
      : before.symbols[0];
  if (
    !was ||
    (oldCallees.length > 0 && !was.definition.parameters) ||
    (was.definition.overrides && file.language.inheritsOverloads)
  )
    return undefined;
  const { wrappedBy } = callee.definition;
  if (wrappedBy !== was.definition.wrappedBy && wrappedBy) return undefined;
  const isLenient = file.language.lenientCalls || callee.file.language.lenientCalls;
  const lenience = isLenient
    ? 'The language runs such a call anyway, so it may be intended.'
    : await findOverloadDoubt(comparison, { file, use }, callee);
  return {
    cause: { kind: 'call', was: describe(was), now: describe(callee), mismatch: reason },
    resolution: 'resolved',
    doubt: callees.some(({ definition }) => definition.wrappedBy)
      ? 'Its decorator may make up the difference.'
      : isNearError
        ? MAY_BE_MISREAD
        : lenience,
  };
}

async function receiverTypes({ tip }: Comparison, { file, use }: FileUse): Promise<Located[]> {
  if (use.chain.length < 2) return [];
  const receiver = await tip.meaningOf(file, { ...use, chain: use.chain.slice(0, -1), kind: 'value' });
  return receiver.kind === 'instance' ? receiver.types : [];
}

async function checkMissing(
  comparison: Comparison,
  fileUse: FileUse,
  before: Meaning,
  doubt?: string,
): Promise<Diagnosis | undefined> {
  if (before.kind === 'module')
    return { cause: describeGoneModule(comparison, before.module), resolution: 'resolved', doubt };
  const { call } = fileUse.use;
  // If the call fitted none of the repository's overloads, it called a library's.
  const fits = (one: Definition): boolean =>
    !call || !fileUse.file.language.inheritsOverloads || !findMismatch(call, one, true);
  const was = symbolsOf(before).find(({ definition }) => !definition.overrides && fits(definition));
  if (!was) return undefined;
  if (await isAssignedFromOutside(comparison.tip.codebase, was)) return undefined;
  const diagnosis: Diagnosis = { cause: describeRemoval(comparison, was), resolution: 'resolved', doubt };
  if (before.kind !== 'symbols' || !before.onInstance || !isMember(was) || was.file.language.exactTypes)
    return diagnosis;

  // The value may really be of a subtype, which a type test or a mixin would show only when the program runs.
  const oldOwner = await comparison.base.ownerOf(was);
  const owner = oldOwner && (comparison.structure.pairOf(oldOwner)?.tip ?? oldOwner);
  for (const candidate of await findDefinitions(
    comparison.tip.codebase,
    fileUse.use.name,
    fileUse.file.language.family,
  )) {
    const other = isMember(candidate) ? await comparison.tip.ownerOf(candidate) : undefined;
    if (!owner || !other) continue;
    // If the owner still has the member, the receiver's type may no longer inherit from that owner.
    const types = keyOf(other) === keyOf(owner) ? await receiverTypes(comparison, fileUse) : [owner];
    const ancestors = await comparison.tip.findAncestors(other);
    if (types.length === 0 || types.some((type) => ancestors.has(keyOf(type)))) return undefined;
    if (comparison.structure.isNewHere(candidate))
      diagnosis.doubt = `The change gives it to \`${fullName(other)}\`, which this value may also be.`;
  }
  return diagnosis;
}

async function checkUnknown(
  comparison: Comparison,
  fileUse: FileUse,
  before: Meaning,
  doubt: string,
): Promise<Diagnosis | undefined> {
  const [was] = symbolsOf(before);
  return was && (await lacksReplacement(comparison, was))
    ? checkMissing(comparison, fileUse, before, doubt)
    : undefined;
}

/** Turns `Order.builder().id(1).total(2)` into a use of the field `total`, where the builder was generated from it. */
async function asBuilderSetter({ base }: Comparison, { file, use }: FileUse): Promise<FileUse | undefined> {
  const start = use.chain.indexOf('builder');
  if (start < 1 || !use.call || use.chain.length < start + 3) return undefined;
  const setter = { ...use, chain: [...use.chain.slice(0, start), INSTANCE, use.name] };
  const isGenerated = symbolsOf(await base.meaningOf(file, setter)).some(
    ({ definition }) => definition.accessors,
  );
  return isGenerated ? { file, use: setter } : undefined;
}

async function checkUse(comparison: Comparison, fileUse: FileUse): Promise<Diagnosis | undefined> {
  const { file, use } = fileUse;
  if (isTolerated(file, use.line)) return undefined;
  const now = await comparison.tip.meaningOf(file, use);
  const onBase = (): Promise<Meaning> => meaningOnBase(comparison, fileUse);
  switch (now.kind) {
    case 'missing':
      return checkMissing(comparison, fileUse, await onBase(), now.doubt);
    case 'symbols': {
      const site = { file, container: use.container };
      if (now.incomplete || now.symbols.some((one) => comparison.tip.canReach(site, one)))
        return checkCall(comparison, fileUse, now, onBase);
      const was = symbolsOf(await onBase()).find((one) => comparison.base.canReach(site, one));
      return was && { cause: describeRemoval(comparison, was), resolution: 'resolved' };
    }
    case 'unknown': {
      const setter = await asBuilderSetter(comparison, fileUse);
      if (setter) return checkUse(comparison, setter);
      if (now.inherited) {
        if (!file.language.marksOverrides)
          return checkUnknown(comparison, fileUse, await onBase(), MAY_BE_INHERITED);
        const before = await onBase();
        // A name that was found beyond the type did not come from its supertypes.
        const wasMember = use.chain.length > 1 || symbolsOf(before).some(isMember);
        return checkMissing(comparison, fileUse, before, wasMember ? MAY_BE_INHERITED : undefined);
      }
      const before = file.language.modules && use.chain[0] !== UNKNOWN_VALUE ? await onBase() : now;
      // It resolved before, and code that Assay cannot read may supply it now.
      if (isFound(before)) return checkUnknown(comparison, fileUse, before, MAY_BE_UNSEEN);
      const diagnosis = await checkByName(comparison, fileUse);
      return diagnosis && file.language.modules && isFound(await onBase()) ? undefined : diagnosis;
    }
    default:
      return undefined;
  }
}

/** One for each line and name, by path and line. */
export async function findBreaks(comparison: Comparison): Promise<Break[]> {
  const checked = await comparison.tip.codebase.each(await findAffectedUses(comparison), async (fileUse) => {
    const diagnosis = await checkUse(comparison, fileUse);
    return diagnosis ? [{ ...diagnosis, ...placeOf(fileUse) }] : [];
  });
  const breaks: Break[] = checked.flat();
  const reported = new Set(breaks.map(({ path, line }) => `${line}:${path}`));
  breaks.push(
    ...(await findBrokenImports(comparison)).filter(({ path, line }) => !reported.has(`${line}:${path}`)),
  );
  // These come last, so that each replaces a break that only a name suggested.
  breaks.push(...(await findBreaksThroughIncludes(comparison)));
  const distinct = new Map(breaks.map((one) => [`${one.line} ${one.name} ${one.path}`, one]));
  return [...distinct.values()].sort(byPlace);
}
