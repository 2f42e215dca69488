import {
  INSTANCE,
  isCallable,
  isType,
  stemOf,
  type CallShape,
  type Located,
  type SourceFile,
} from '../../languages/index.ts';
import { usesIn } from '../codebase.ts';
import { describe, fullName, isMember, ownerName, parentOf } from '../located.ts';
import { findMismatch } from '../resolving/calls.ts';
import type { FileUse } from '../resolving/candidates.ts';
import { mayMean, findDefinitions } from '../resolving/references.ts';
import type { Comparison } from './comparison.ts';
import type { Pair } from './pairing.ts';
import { describeRemoval, type Diagnosis } from './diagnosis.ts';

/** How many changed symbols of one name, in other files, are compared with a use. */
const MAX_COMPARED = 100;
/** With more definitions of a name than this, a call cannot be linked to any one of them. */
const MAX_SAME_NAMED = 500;

/** Two words or more, which a library's method is unlikely to share by chance. */
export const DISTINCTIVE = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/;

/** `Rack::Logger` is unlikely to be a `Logger` that was defined outside any `Rack`. */
function hasOtherNamespace({ chain }: FileUse['use'], was: Located): boolean {
  const qualifier = chain.at(-2) ?? '';
  const isNamespaced = isType(was.definition) || was.definition.kind === 'module';
  return isNamespaced && /^\w+$/.test(qualifier) && !fullName(was).split('.').includes(qualifier);
}

/** False where the use's language or its receiver's declared type rules this member out. */
async function canBeReceiver(
  { tip, structure }: Comparison,
  { file, use }: FileUse,
  was: Located,
): Promise<boolean> {
  // Another language's members go by other names, as Kotlin's `size` is Java's `getSize`.
  const holder = parentOf(was);
  const { language } = ((holder && structure.pairOf(holder)?.tip) ?? was).file;
  if (!language.modules && (file.language.modules || language !== was.file.language)) return false;

  const [type = '', step] = use.chain;
  if (!holder || was.definition.takesReceiver || use.chain.length !== 3 || step !== INSTANCE) return true;
  if (file.language.modules || !/^[A-Z]/.test(type) || type === holder.definition.name) return true;
  // The receiver is declared to be of some other type, which is a library's unless it is defined or renamed here.
  const isAlias = file.imports.some(({ alias, name }) => alias === type && name !== type);
  return isAlias || (await findDefinitions(tip.codebase, type, file.language.family)).length > 0;
}

/** Whether its old file, or a new one, may define the name in a part that does not parse. */
async function mayBeUnparsed(comparison: Comparison, { file, use }: FileUse, was: Located): Promise<boolean> {
  const paths = comparison.structure.files.flatMap(({ base, tip }) => {
    if (!tip?.errors.length) return [];
    const isHome = tip.path === was.file.path;
    if (tip === file) return isHome && !isDeleted(comparison, file, was) ? tip.path : [];
    return isHome || base?.path !== tip.path ? tip.path : [];
  });
  return (await comparison.tip.codebase.mentioning(use.name, paths)).length > 0;
}

/** Whether more than a short, common name links the use to the symbol. */
async function isPlausible(comparison: Comparison, { file, use }: FileUse, was: Located): Promise<boolean> {
  const { base, tip } = comparison;
  if (was.definition.overrides || was.file.language.isCommonplace?.(was.definition)) return false;
  if (!file.language.modules && hasOtherNamespace(use, was)) return false;
  if (!(await canBeReceiver(comparison, { file, use }, was))) return false;
  if (was.file.path === file.path) return true;
  if (was.definition.visibility === 'private' && was.file.language.privateStaysInFile) return false;
  if (!base.canReach({ file, container: use.container }, was)) return false;
  if (DISTINCTIVE.test(use.name)) return true;
  const home = (isMember(was) && ownerName(was)) || stemOf(was.file.path);
  const isNear = (await tip.codebase.mentioning(home, [file.path])).length > 0;
  if (isNear || file.language.modules) return isNear;
  const loadsHome = file.imports.some(({ module }) => stemOf(module) === stemOf(was.file.path));
  return loadsHome || isType(was.definition);
}

/** Whether its own file shows that a library has a member of the same name. */
async function wrapsLibraryMember(base: Comparison['base'], { file, definition }: Located): Promise<boolean> {
  for (const use of usesIn(file, definition.name))
    if ((await base.meaningOf(file, use)).kind === 'external') return true;
  return false;
}

/** In a language with module resolution, a member is gone only if its own type no longer supplies it. */
async function isSurelyGone({ base, tip, structure }: Comparison, was: Located): Promise<boolean> {
  if (!was.file.language.modules) {
    const holder = parentOf(was);
    return !(holder && structure.pairOf(holder)?.tip?.definition.open);
  }
  const before = isMember(was) ? await base.ownerOf(was) : undefined;
  const pair = before && structure.pairOf(before);
  const owner = pair?.tip;
  // No value has a type that is gone, so the call is of whatever took its place.
  if (pair && !owner && was.file.language.exactTypes) return false;
  if (was.file.language.exactTypes && (await wrapsLibraryMember(base, was))) return false;
  return !owner || (await tip.memberOf(owner, was.definition.name)).kind === 'missing';
}

/** Whether the diff takes out the line that defined it, and puts no mention of it in its place. */
export function isDeleted(
  { change }: Comparison,
  file: SourceFile,
  { definition: { name, line } }: Located,
): boolean {
  const edits = change.files.find(({ path }) => path === file.path)?.hunks.flatMap((hunk) => hunk.edits);
  const edit = edits?.find(({ baseStart, baseCount }) => baseStart <= line && line < baseStart + baseCount);
  if (!edit) return false;
  return !usesIn(file, name).some(
    (use) => edit.tipStart <= use.line && use.line < edit.tipStart + edit.tipCount,
  );
}

/** For a use that cannot be resolved: it is suspect only if nothing else of its name is left that it could mean. */
export async function checkByName(comparison: Comparison, fileUse: FileUse): Promise<Diagnosis | undefined> {
  const { file, use } = fileUse;
  const { call } = use;
  if (file.language.modules && (!call || use.chain.length === 1)) return undefined;
  const pairs = comparison.structure.pairsNamed(use.name);
  const isMeant = ({ base }: Pair): boolean =>
    base?.file.language.family === file.language.family && mayMean(fileUse, base);
  if (!pairs.some(isMeant)) return undefined;
  // Written after its type's name, a method is passed its receiver.
  const mismatchOf = (shape: CallShape, callee: Located): string | undefined =>
    findMismatch(shape, callee.definition, use.chain.at(-2) !== ownerName(callee));
  const sameNamed = await findDefinitions(comparison.tip.codebase, use.name, file.language.family);
  const remaining = file.language.mayMean ? sameNamed.filter((one) => mayMean(fileUse, one)) : sameNamed;
  if (remaining.length > MAX_SAME_NAMED) return undefined;
  // A class without parameters of its own is called through its constructors, which have the same name.
  const hasConstructor = remaining.some(({ definition }) => definition.kind === 'constructor');
  const callees = remaining.filter(
    ({ definition }) => isCallable(definition) || definition.parameters || !hasConstructor,
  );
  if (callees.some((one) => !call || one.definition.wrappedBy || !mismatchOf(call, one))) return undefined;

  const compared = pairs
    .filter(isMeant)
    .filter(({ base }, index) => index < MAX_COMPARED || base?.file.path === file.path);
  for (const { base: was, tip: now } of compared) {
    if (!was || (call && mismatchOf(call, was)) || !(await isPlausible(comparison, fileUse, was))) continue;
    if (remaining.length === 0) {
      if (await mayBeUnparsed(comparison, fileUse, was)) continue;
      if (await isSurelyGone(comparison, was))
        return { cause: describeRemoval(comparison, was), resolution: 'name-only' };
    } else if (call && was.definition.parameters) {
      const callee = now?.definition.name === use.name ? now : callees[0];
      const reason = callee && mismatchOf(call, callee);
      if (callee && reason) {
        return {
          cause: { kind: 'call', was: describe(was), now: describe(callee), mismatch: reason },
          resolution: 'name-only',
        };
      }
    }
  }
  return undefined;
}
