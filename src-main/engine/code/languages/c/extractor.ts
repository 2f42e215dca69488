import grammar from 'tree-sitter-c';
import type { Extractor } from '../language.ts';
import { blankAnnotations } from './annotations.ts';
import { splitMacroBody } from './preprocessor.ts';
import { CReader } from './reader.ts';

export const extractor: Extractor = {
  grammar,
  prepare: blankAnnotations,
  leaves: { preproc_arg: splitMacroBody },
  extract: (root, builder) => new CReader(builder).readChildren(root),
};
