import { byPlace } from '#contract/order.ts';
import {
  isCallable,
  UNKNOWN_VALUE,
  type Definition,
  type Located,
  type Meaning,
  type SourceFile,
} from '../../languages/index.ts';
import { usesIn } from '../codebase.ts';
import { describe, fullName, isMember, keyOf, locate } from '../located.ts';
import { misfit } from '../resolving/calls.ts';
import { spell, type FileUse } from '../resolving/candidates.ts';
import { isFound, symbolsOf } from '../resolving/meanings.ts';
import { namesakesOf } from '../resolving/references.ts';
import type { Comparison } from './comparison.ts';
import { judgeByName } from './breaks-by-name.ts';
import { findBrokenImports } from './broken-imports.ts';
import { isAssignedFromOutside } from './outside-assignments.ts';
import { findSuspects } from './suspects.ts';
import { lacksStandIn } from './stand-ins.ts';
import { gone, goneModule, isTolerated, type Break, type Verdict } from './verdict.ts';

const MAY_BE_INHERITED = 'A supertype outside this repository may supply it.';
const MAY_BE_UNSEEN = 'Code that Assay cannot follow may supply it.';

/** What the same words meant on the base or, for a use that is new, what they would have meant. */
async function meaningOnBase({ base, structure }: Comparison, { file, use }: FileUse): Promise<Meaning> {
  const change = structure.changeOf(file);
  const before = change ? change.base : await base.codebase.file(file.path);
  if (!change || !before) return base.meaningOf(before ?? file, use);

  const spelled = spell(file, use.chain).join(' ');
  const holder = (one: SourceFile, index: number): string | undefined => one.definitions[index]?.name;
  const twins = usesIn(before, use.name).filter(({ chain }) => spell(before, chain).join(' ') === spelled);
  const twin =
    twins.find(({ container }) => holder(before, container) === holder(file, use.container)) ?? twins[0];
  return twin ? base.meaningOf(before, { ...twin, kind: use.kind }) : base.meaningOf(file, use);
}

function hasErrorInside({ file, definition }: Located): boolean {
  return file.errors.some(({ line }) => definition.startLine <= line && line <= definition.endLine);
}

/** Whether a supertype is out of sight shows in what becomes of a name that nothing can have. */
async function hiddenOverload(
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

async function judgeCall(
  comparison: Comparison,
  { file, use }: FileUse,
  now: Meaning,
  onBase: () => Promise<Meaning>,
): Promise<Verdict | undefined> {
  const { call } = use;
  if (!call || now.kind !== 'symbols' || now.incomplete) return undefined;
  if (file.errors.some(({ line }) => line >= use.line && line <= use.line + 10)) return undefined;
  const misfits = (meaning: Meaning, callees: Located[]): (string | undefined)[] => {
    const { symbols, onInstance = false } = meaning as Extract<Meaning, { kind: 'symbols' }>;
    const constructs = !symbols.some(({ definition }) => isCallable(definition));
    return callees.map(({ definition }) => misfit(call, definition, onInstance || constructs));
  };
  const declared = await comparison.tip.calleesOf(now);
  const callees = declared.length > 0 ? declared : implicitConstructor(now.symbols);
  const reasons = misfits(now, callees);
  const [callee, reason] = [callees[0], reasons[0]];
  if (!callee || !reason || !reasons.every(Boolean) || callees.some(hasErrorInside)) return undefined;
  // Without modules, an overload in any other file may be the one that is meant.
  if (!file.language.modules) return judgeByName(comparison, { file, use });

  const before = await onBase();
  if (before.kind !== 'symbols') return undefined;
  const oldCallees = await comparison.base.calleesOf(before);
  if (declared.length + oldCallees.length === 0) return undefined;
  const oldReasons = misfits(before, oldCallees);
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
    : await hiddenOverload(comparison, { file, use }, callee);
  return {
    cause: { kind: 'call', was: describe(was), now: describe(callee), misfit: reason },
    resolution: 'resolved',
    doubt: callees.some(({ definition }) => definition.wrappedBy)
      ? 'Its decorator may make up the difference.'
      : lenience,
  };
}

async function receiverTypes({ tip }: Comparison, { file, use }: FileUse): Promise<Located[]> {
  if (use.chain.length < 2) return [];
  const receiver = await tip.meaningOf(file, { ...use, chain: use.chain.slice(0, -1), kind: 'value' });
  return receiver.kind === 'instance' ? receiver.types : [];
}

async function judgeMissing(
  comparison: Comparison,
  suspect: FileUse,
  before: Meaning,
  doubt?: string,
): Promise<Verdict | undefined> {
  if (before.kind === 'module')
    return { cause: goneModule(comparison, before.module), resolution: 'resolved', doubt };
  const { call } = suspect.use;
  // A call that fitted none of the overloads in sight was of one that is out of sight.
  const fits = (one: Definition): boolean =>
    !call || !suspect.file.language.inheritsOverloads || !misfit(call, one, true);
  const was = symbolsOf(before).find(({ definition }) => !definition.overrides && fits(definition));
  if (!was) return undefined;
  if (await isAssignedFromOutside(comparison.tip.codebase, was)) return undefined;
  const verdict: Verdict = { cause: gone(comparison, was), resolution: 'resolved', doubt };
  if (before.kind !== 'symbols' || !before.onInstance || !isMember(was) || was.file.language.exactTypes)
    return verdict;

  // The value may really be of a subtype, which a type test or a mixin would show only when the program runs.
  const oldOwner = await comparison.base.ownerOf(was);
  const owner = oldOwner && (comparison.structure.fateOf(oldOwner)?.tip ?? oldOwner);
  for (const namesake of await namesakesOf(
    comparison.tip.codebase,
    suspect.use.name,
    suspect.file.language.family,
  )) {
    const other = isMember(namesake) ? await comparison.tip.ownerOf(namesake) : undefined;
    if (!owner || !other) continue;
    // Where the owner still has it, the value's type lost the way to that owner.
    const types = keyOf(other) === keyOf(owner) ? await receiverTypes(comparison, suspect) : [owner];
    const lineage = await comparison.tip.lineageOf(other);
    if (types.length === 0 || types.some((type) => lineage.has(keyOf(type)))) return undefined;
    if (comparison.structure.isNewcomer(namesake))
      verdict.doubt = `The change gives it to \`${fullName(other)}\`, which this value may also be.`;
  }
  return verdict;
}

async function judgeUnseen(
  comparison: Comparison,
  suspect: FileUse,
  before: Meaning,
  doubt: string,
): Promise<Verdict | undefined> {
  const [was] = symbolsOf(before);
  return was && (await lacksStandIn(comparison, was))
    ? judgeMissing(comparison, suspect, before, doubt)
    : undefined;
}

async function judge(comparison: Comparison, suspect: FileUse): Promise<Verdict | undefined> {
  const { file, use } = suspect;
  if (isTolerated(file, use.line)) return undefined;
  const now = await comparison.tip.meaningOf(file, use);
  const onBase = (): Promise<Meaning> => meaningOnBase(comparison, suspect);
  switch (now.kind) {
    case 'missing':
      return judgeMissing(comparison, suspect, await onBase(), now.doubt);
    case 'symbols': {
      const site = { file, container: use.container };
      if (now.incomplete || now.symbols.some((one) => comparison.tip.canReach(site, one)))
        return judgeCall(comparison, suspect, now, onBase);
      const was = symbolsOf(await onBase()).find((one) => comparison.base.canReach(site, one));
      return was && { cause: gone(comparison, was), resolution: 'resolved' };
    }
    case 'unknown': {
      if (now.inherited) {
        if (!file.language.marksOverrides)
          return judgeUnseen(comparison, suspect, await onBase(), MAY_BE_INHERITED);
        const before = await onBase();
        // A name that was found beyond the type did not come from its supertypes.
        const wasMember = use.chain.length > 1 || symbolsOf(before).some(isMember);
        return judgeMissing(comparison, suspect, before, wasMember ? MAY_BE_INHERITED : undefined);
      }
      const before = file.language.modules && use.chain[0] !== UNKNOWN_VALUE ? await onBase() : now;
      // It resolved before, and something out of sight may supply it now.
      if (isFound(before)) return judgeUnseen(comparison, suspect, before, MAY_BE_UNSEEN);
      const verdict = await judgeByName(comparison, suspect);
      return verdict && file.language.modules && isFound(await onBase()) ? undefined : verdict;
    }
    default:
      return undefined;
  }
}

/** One for each line and name, by path and line. */
export async function findBreaks(comparison: Comparison): Promise<Break[]> {
  const judged = await comparison.tip.codebase.each(await findSuspects(comparison), async (suspect) => {
    const verdict = await judge(comparison, suspect);
    const { file, use } = suspect;
    const holder = locate(file, use.container);
    return verdict
      ? [
          {
            ...verdict,
            path: file.path,
            line: use.line,
            name: use.name,
            within: holder ? fullName(holder) : '',
          },
        ]
      : [];
  });
  const breaks: Break[] = judged.flat();
  const reported = new Set(breaks.map(({ path, line }) => `${line}:${path}`));
  breaks.push(
    ...(await findBrokenImports(comparison)).filter(({ path, line }) => !reported.has(`${line}:${path}`)),
  );
  const distinct = new Map(breaks.map((one) => [`${one.line} ${one.name} ${one.path}`, one]));
  return [...distinct.values()].sort(byPlace);
}
