import { isCallable, type Definition } from '../file-symbols.ts';
import type { Language, Usage } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';
import { LIBRARY_METHOD } from './built-ins.ts';
import { RustModules } from './modules.ts';

/** A function may share its name with a module, and a method with a field. */
function accepts(definition: Definition, usage: Usage): boolean {
  if (isCallable(definition)) return usage === 'call' || (usage === 'value' && definition.kind !== 'method');
  return definition.kind === 'field' ? usage === 'value' || usage === 'qualifier' : true;
}

export const rust: Language = {
  id: 'rust',
  family: 'rust',
  version: 3,
  extensions: ['.rs'],
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  modules: (project) => new RustModules(project),
  importWord: (path) => (nameOf(path) === 'mod.rs' ? nameOf(folderOf(path)) : stemOf(path)),
  isCommonplace: ({ name, takesReceiver }) =>
    !takesReceiver || !name.includes('_') || LIBRARY_METHOD.test(name),
  accepts,
  marksOverrides: true,
  unnamedImports: true,
  exactTypes: true,
};
