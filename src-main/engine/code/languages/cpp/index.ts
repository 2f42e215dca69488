import { C_FAMILY } from '../c/index.ts';
import type { Language } from '../language.ts';
import { stemOf } from '../paths.ts';

const shared = {
  ...C_FAMILY,
  version: 5,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  isTestFile: (path) => /_unittests?$/.test(stemOf(path)),
  implicitMembers: true,
  hasOverloads: true,
} satisfies Partial<Language>;

export const cppLanguages: readonly Language[] = [
  { ...shared, id: 'cpp', extensions: ['.cc', '.cpp', '.cxx', '.c++'], privateStaysInFile: true },
  // A `.h` file may be either language, and this grammar reads nearly all of C. What it keeps `static` is still included.
  { ...shared, id: 'c-header', extensions: ['.h', '.hh', '.hpp', '.hxx', '.h++', '.inl', '.ipp', '.tpp'] },
];
