import type { Language } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';
import { PythonModules } from './modules.ts';

export const python: Language = {
  id: 'python',
  family: 'python',
  version: 3,
  extensions: ['.py', '.pyi'],
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  modules: (project) => new PythonModules(project),
  importWord: (path) => (stemOf(path) === '__init__' ? nameOf(folderOf(path)) : stemOf(path)),
  isTestFile: (path) => nameOf(path) === 'conftest.py',
  inheritsConstructors: true,
  openObjects: true,
};
