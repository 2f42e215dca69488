import { IMPORT_MARK, isCallable, isType, TOP_LEVEL, type Definition, type Use } from '../file-symbols.ts';
import type { Language, Located, SourceFile, Usage } from '../language.ts';
import { NAMESPACE_MARK, SEVERAL } from './marks.ts';

/** A property and a method may share a name. */
function accepts(definition: Definition, usage: Usage): boolean {
  if (usage === 'call') return isCallable(definition) || isType(definition);
  return usage === 'type' ? isType(definition) : !isCallable(definition);
}

/** Where a class, function or constant is looked for. Undefined for a member. */
function namespaceOf(user: SourceFile, { chain: [head = '', ...steps] }: Use): string | undefined {
  if (head.startsWith(NAMESPACE_MARK)) return steps.length === 1 ? head.slice(1) : undefined;
  if (steps.length > 0) return undefined;
  return head.startsWith(IMPORT_MARK) ? user.imports[Number(head.slice(1))]?.module : (user.package ?? '');
}

function mayMean(user: SourceFile, use: Use, { file, definition }: Located): boolean {
  const [wanted, home] = [namespaceOf(user, use), file.package ?? ''];
  if (definition.container !== TOP_LEVEL) {
    // A class of the global namespace, such as `\DateTime`, inherits nothing from a namespaced one.
    const isOnBuiltIn = use.chain[0] === NAMESPACE_MARK && use.chain.length <= 4 && home !== '';
    return wanted === undefined && !isOnBuiltIn;
  }
  const fallsBack = home === '' && use.chain.length === 1 && !isType(definition);
  return wanted !== undefined && (wanted === home || wanted === SEVERAL || home === SEVERAL || fallsBack);
}

export const php: Language = {
  id: 'php',
  family: 'php',
  version: 1,
  extensions: ['.php'],
  shebang: /\bphp\b/,
  unparsedUsers: /\.(phtml|inc|module)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  accepts,
  mayMean,
  inheritsConstructors: true,
};
