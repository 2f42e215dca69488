import {
  isCallable,
  isType,
  MISSING,
  UNKNOWN,
  type Located,
  type Meaning,
  type Usage,
} from '../../languages/index.ts';
import { definitionsIn, definitionsNamed, keyOf } from '../located.ts';
import { either, found, INHERITED, isFound, symbolsOf } from './meanings.ts';
import { accepts, lookUpInScope, mayDefineUnparsed, lookUpInStarImports } from './scopes.ts';
import type { Walk } from './walk.ts';

function includes(meaning: Meaning, symbol: Located): boolean {
  return symbolsOf(meaning).some((one) => keyOf(one) === keyOf(symbol));
}

async function filesExtending(walk: Walk, type: Located): Promise<readonly string[]> {
  return (await walk.modules?.filesExtending?.(type)) ?? [type.file.path];
}

/** Members that are written outside the type's body. */
async function findAttachedMember(walk: Walk, type: Located, name: string, usage: Usage): Promise<Meaning> {
  const among = await filesExtending(walk, type);
  const paths = among.length > 1 ? await walk.codebase.mentioning(name, among) : among;
  const attached: Located[] = [];
  for (const file of await walk.codebase.files(paths)) {
    for (const definition of definitionsNamed(file, name)) {
      if (!definition.owner || !accepts(file, definition, usage)) continue;
      const member = { file, definition };
      if (includes(await walk.follow(member, definition.owner, 'type'), type)) attached.push(member);
    }
  }
  return found(attached);
}

export async function supertypesOf(walk: Walk, type: Located): Promise<Meaning[]> {
  const supertypes: Meaning[] = [];
  for (const chain of type.definition.supertypes ?? [])
    supertypes.push(await walk.follow(type, chain, 'type'));
  const among = await filesExtending(walk, type);
  const paths = among.length > 1 ? await walk.codebase.mentioning(type.definition.name, among) : among;
  for (const file of await walk.codebase.files(paths)) {
    for (const { container, type: extended, supertype } of file.extensions) {
      if (!extended.includes(type.definition.name)) continue;
      const site = { file, container };
      if (includes(await walk.evaluate(site, extended, 'type'), type))
        supertypes.push(await walk.evaluate(site, supertype, 'type'));
    }
  }
  return supertypes;
}

async function findInheritedMember(walk: Walk, type: Located, name: string, usage: Usage): Promise<Meaning> {
  const meanings: Meaning[] = [];
  for (const supertype of await supertypesOf(walk, type)) {
    // Without module resolution, a supertype that was not found may be in another file of the repository.
    const unseen = walk.modules ? INHERITED : UNKNOWN;
    const meaning = supertype.kind === 'symbols' ? await walk.member(supertype, name, usage) : unseen;
    // Once a supertype has the member, later supertypes that cannot be read do not matter.
    if (isFound(meaning) || !meanings.some(isFound)) meanings.push(meaning);
  }
  return either(meanings);
}

async function memberOf(
  walk: Walk,
  holder: Located,
  name: string,
  usage: Usage,
  supertypesOnly: boolean,
): Promise<Meaning> {
  const { file, definition } = holder;
  const inside = { file, container: definition.index };
  let own = supertypesOnly ? MISSING : await lookUpInScope(walk, inside, name, usage, true);
  if (!supertypesOnly && own.kind === 'missing') own = await findAttachedMember(walk, holder, name, usage);
  if (definition.generated?.includes(name)) return either([own, UNKNOWN]);
  // A generated accessor counts as its field. Its parameters are not known.
  const accessed =
    usage === 'call' || usage === 'import'
      ? definitionsIn(holder).filter(({ accessors }) => accessors?.includes(name))
      : [];
  if (accessed.length > 0 && !supertypesOnly)
    return either([own, found(accessed.map((field) => ({ file, definition: field }))), UNKNOWN]);

  const overloads =
    file.language.inheritsOverloads && symbolsOf(own).some((one) => isCallable(one.definition));
  if (overloads) {
    const inherited = await findInheritedMember(walk, holder, name, usage);
    return isFound(inherited) || !file.language.marksOverrides ? either([own, inherited]) : own;
  }
  if (own.kind !== 'missing') return own;

  let rest: Meaning;
  if (definition.value) rest = await walk.member(await walk.follow(holder, definition.value), name, usage);
  else if (definition.kind === 'module') rest = await lookUpInStarImports(walk, inside, name, usage, true);
  else if (isType(definition)) rest = await findInheritedMember(walk, holder, name, usage);
  else rest = file.definitions[definition.index + 1]?.container === definition.index ? MISSING : UNKNOWN;
  if (isType(definition) && (rest.kind === 'missing' || (rest.kind === 'unknown' && rest.inherited))) {
    const unseen = (await walk.modules?.unseenMember?.(holder, name, walk)) ?? MISSING;
    if (unseen.kind !== 'missing' || rest.kind === 'missing') rest = unseen;
  }
  if (rest.kind !== 'missing') return rest;
  return definition.open || !walk.modules || (await mayDefineUnparsed(walk, file, name)) ? UNKNOWN : MISSING;
}

/** A member of a type, a namespace or whatever a variable holds. Several holders are declarations of one thing. */
export async function lookUpMember(
  walk: Walk,
  holders: Located[],
  name: string,
  usage: Usage,
  supertypesOnly: boolean,
): Promise<Meaning> {
  const meanings: Meaning[] = [];
  for (const holder of holders) {
    const key = `member ${keyOf(holder)} ${name} ${supertypesOnly}`;
    meanings.push(await walk.guard(key, () => memberOf(walk, holder, name, usage, supertypesOnly)));
  }
  const meaning = either(meanings);
  const onInstance = meanings.some((one) => one.kind === 'symbols' && one.onInstance);
  return meaning.kind === 'symbols' && onInstance ? { ...meaning, onInstance } : meaning;
}

async function withInheritedParameters(walk: Walk, type: Located, depth: number): Promise<Located[]> {
  const [supertype, ...others] = await supertypesOf(walk, type);
  const [parent] = supertype && others.length === 0 ? symbolsOf(supertype) : [];
  const [inherited] = parent ? await constructorsOf(walk, parent, depth + 1) : [];
  if (!inherited || !isType(inherited.definition)) return [];
  const all = [inherited, type].flatMap(({ definition }) => definition.parameters ?? []);
  const parameters = [...new Map(all.map((one) => [one.name, one])).values()];
  return [{ file: type.file, definition: { ...type.definition, parameters } }];
}

/** What runs when a type is called. Empty where that cannot be told. */
export async function constructorsOf(walk: Walk, type: Located, depth = 0): Promise<Located[]> {
  const { file, definition } = type;
  const own = definitionsIn(type).filter(({ kind }) => kind === 'constructor');
  const constructors = own.map((one) => ({ file, definition: one }));
  if (definition.addsParameters) return depth > 20 ? [] : withInheritedParameters(walk, type, depth);
  if (definition.parameters) return [type, ...constructors];
  if (own.length > 0 || definition.open || !file.language.inheritsConstructors || depth > 20)
    return constructors;
  for (const supertype of await supertypesOf(walk, type)) {
    const [parent, ...others] = symbolsOf(supertype).filter((one) => one.definition.kind !== 'interface');
    if (!parent || others.length > 0 || keyOf(parent) === keyOf(type)) return [];
    const inherited = await constructorsOf(walk, parent, depth + 1);
    if (inherited.length > 0 || parent.definition.supertypes || parent.definition.open) return inherited;
  }
  return [];
}
