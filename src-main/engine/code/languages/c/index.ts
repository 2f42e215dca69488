import { isCallable, isType, TOP_LEVEL, type Definition, type Use } from '../file-symbols.ts';
import type { Language, Located, SourceFile, Usage } from '../language.ts';
import { nameOf } from '../paths.ts';

function accepts(definition: Definition, usage: Usage): boolean {
  if (definition.kind === 'macro') return true;
  if (usage === 'type') return isType(definition) || definition.kind === 'module';
  return usage !== 'qualifier' || !isCallable(definition);
}

function mayMean(user: SourceFile, { chain, kind }: Use, { file, definition }: Located): boolean {
  const isOutOfReach =
    definition.visibility === 'private' && file.language.privateStaysInFile && file.path !== user.path;
  if (isOutOfReach && !user.imports.some(({ module }) => nameOf(module) === nameOf(file.path))) return false;
  if (definition.kind === 'macro') return !definition.parameters || chain.length === 1 || kind === 'call';
  const holder = definition.container === TOP_LEVEL ? undefined : file.definitions[definition.container];
  const isMember =
    definition.owner !== undefined || (holder !== undefined && isType(holder) && holder.kind !== 'enum');
  if (chain.length === 1) return !isMember || isType(definition) || user.language.implicitMembers === true;
  // Only C++ has qualified names.
  const isOnValue = !user.language.implicitMembers || chain.slice(0, -1).some((step) => /\W/.test(step));
  return isOnValue ? isMember : chain[0] !== 'std';
}

/** What C and C++ share. They are one family, since either may use the other's headers. */
export const C_FAMILY = {
  family: 'c',
  accepts,
  mayMean,
  unreliableGrammar: true,
  unparsedUsers: /\.(mm?|cuh?|ino|[ly]|inc|pyx|pxd)$/,
};

export const c: Language = {
  ...C_FAMILY,
  id: 'c',
  version: 5,
  extensions: ['.c'],
  loadExtractor: async () => (await import('./extractor.ts')).extractor,
  privateStaysInFile: true,
};
