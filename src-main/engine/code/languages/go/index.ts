import type { Language } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';
import { LIBRARY_METHOD } from './built-ins.ts';
import { GoModules } from './modules.ts';

export const go: Language = {
  id: 'go',
  family: 'go',
  version: 2,
  extensions: ['.go'],
  unparsedUsers: /\.templ$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  modules: (project) => new GoModules(project),
  importWord: (path) => nameOf(folderOf(path)) || stemOf(path),
  isCommonplace: ({ name }) => LIBRARY_METHOD.test(name),
  exactTypes: true,
};
