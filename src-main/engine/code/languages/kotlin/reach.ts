import { IMPORT_MARK, isCallable, TOP_LEVEL, type Import, type Use } from '../file-symbols.ts';
import type { Located, SourceFile } from '../language.ts';

const HOLDS_NO_FUNCTION = /^[\w ]*\bva[lr] \w+: (Boolean|Int|Long|String)\b(?!\.)/;

/** The import that a use is, or that binds its bare name. */
function importOf({ imports }: SourceFile, { chain: [head = '', ...steps], name }: Use): Import | undefined {
  if (steps.length > 0) return undefined;
  return head.startsWith(IMPORT_MARK)
    ? imports[Number(head.slice(1))]
    : imports.find(({ local }) => local === name);
}

/** Whether packages and imports allow a use to be of a symbol that has its name. */
export function mayMean(user: SourceFile, use: Use, { file, definition }: Located): boolean {
  const home = file.package ?? '';
  if (use.call && !isCallable(definition) && HOLDS_NO_FUNCTION.test(definition.signature)) return false;
  const holder = file.definitions[definition.container];
  const isTopLevel = (definition.kind === 'constructor' ? holder : definition)?.container === TOP_LEVEL;
  if (!isTopLevel) {
    const imported = importOf(user, use);
    return !imported || imported.module.startsWith(`${home}.`) || home === '';
  }

  // The part of a qualified import that names a class has no package to be checked against.
  if (use.kind === 'import' && !use.chain[0]?.startsWith(IMPORT_MARK))
    return user.imports.some(({ module }) => `${module}.`.startsWith(`${home}.${use.name}.`));
  if (use.kind === 'import') return importOf(user, use)?.module === home;
  const isExtension = definition.signature.includes(`.${definition.name}`);
  if (use.chain.length > 1 && !isExtension) return use.chain.slice(0, -1).join('.') === home;
  const named = user.imports.filter(({ name }) => name === use.name);
  if (named.some(({ module }) => module === home)) return true;
  // What is imported by name comes before the file's own package.
  if (named.some(({ local }) => local === use.name)) return false;
  return (
    (user.package ?? '') === home || user.imports.some(({ module, name }) => module === home && name === '*')
  );
}
