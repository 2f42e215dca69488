import { isType, type Definition } from '../file-symbols.ts';
import type { Language, Usage } from '../language.ts';
import { COMMON_METHODS } from './built-ins.ts';
import { JavaModules } from './modules.ts';

/** Methods, variables and types each have their own names. `new` calls a type, which leads to its constructors. */
function accepts(definition: Definition, usage: Usage): boolean {
  if (definition.kind === 'constructor') return false;
  if (isType(definition)) return true;
  if (usage === 'call') return definition.parameters !== undefined;
  return usage !== 'type' && definition.kind !== 'method';
}

export const java: Language = {
  id: 'java',
  family: 'jvm',
  version: 2,
  extensions: ['.java'],
  unparsedUsers: /\.(scala|groovy|clj|aj|jspx?)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  modules: (project) => new JavaModules(project),
  accepts,
  isCommonplace: ({ name }) => COMMON_METHODS.has(name),
  exactTypes: true,
  implicitMembers: true,
  inheritsOverloads: true,
  hasOverloads: true,
  marksOverrides: true,
  privateStaysInFile: true,
};
