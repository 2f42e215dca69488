import { Symbols } from '../../engine/code/symbols/index.ts';
import { limitHeapGrowth } from '../../engine/platform/heap/index.ts';
import { appPart } from '../app.ts';

export const symbolsOf = appPart(
  (app) => {
    limitHeapGrowth();
    return new Symbols(app.home);
  },
  (symbols) => symbols.close(),
);
