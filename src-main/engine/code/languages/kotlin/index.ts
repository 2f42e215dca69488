import { isCallable, isType } from '../file-symbols.ts';
import { COMMON_METHODS } from '../java/built-ins.ts';
import type { Language } from '../language.ts';
import { mayMean } from './reach.ts';

/** Beyond the JDK's: those of Kotlin's own library, and those that its compiler writes. */
const COMMON_MEMBERS =
  /^(copy|component\d|let|also|use|first|last|any|all|count|name|value|key|type|message|plus|minus|to[A-Z]\w*(List|Set|Map|Array)|to(Int|Long|Set|Map)|\w+Or(Null|Empty)|isNullOr\w+)$/;

export const kotlin: Language = {
  id: 'kotlin',
  family: 'jvm',
  version: 2,
  extensions: ['.kt', '.kts'],
  unparsedUsers: /\.(scala|groovy)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  isTestFile: (path) => /(^|\/)src\/\w+Test\//.test(path),
  // A property can be called too, when it holds a function.
  accepts: (definition, usage) =>
    usage === 'call' || (usage === 'type' ? isType(definition) : !isCallable(definition)),
  mayMean,
  isCommonplace: ({ name }) => COMMON_METHODS.has(name) || COMMON_MEMBERS.test(name),
  implicitMembers: true,
  hasOverloads: true,
  privateStaysInFile: true,
  unreliableGrammar: true,
};
