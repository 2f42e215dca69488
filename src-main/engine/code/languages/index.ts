export * from './file-symbols.ts';
export * from './language.ts';
export { exportsByName, groupedBy } from './grouped.ts';
export { folderOf, foldersAbove, joinPath, nameOf, stemOf } from './paths.ts';
export { PYTHON_OWN_MODULES } from './python/built-ins.ts';
export { isTestFile, languageOf, languageOfScript, LANGUAGES } from './registry.ts';
