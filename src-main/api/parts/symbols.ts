import { Symbols } from '../../engine/code/symbols/index.ts';
import { appPart } from '../app.ts';

export const symbolsOf = appPart(
  (app) => new Symbols(app.home),
  (symbols) => symbols.close(),
);
