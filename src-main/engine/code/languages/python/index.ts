import type { Language } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';
import { PythonModules } from './modules.ts';

const python: Language = {
  id: 'python',
  family: 'python',
  version: 3,
  extensions: ['.py', '.pyi'],
  shebang: /python|\buv run\b/,
  unparsedUsers: /\.(pyx|pxd|qmd)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  modules: (project) => new PythonModules(project),
  importWord: (path) => (stemOf(path) === '__init__' ? nameOf(folderOf(path)) : stemOf(path)),
  isTestFile: (path) => nameOf(path) === 'conftest.py',
  inheritsConstructors: true,
  openObjects: true,
};

const notebook: Language = {
  ...python,
  id: 'notebook',
  extensions: ['.ipynb'],
  shebang: undefined,
  maxBytes: 50 * 1024 * 1024,
  loadExtractor: async () => (await import('./reader.ts')).notebookExtractor,
  isDocument: true,
  unreliableGrammar: true,
};

export const pythonLanguages: readonly Language[] = [python, notebook];
