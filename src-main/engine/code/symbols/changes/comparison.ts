import type { Change } from '../../../change/index.ts';
import type { Resolver } from '../resolving/resolver.ts';
import type { Structure } from './structure.ts';

/** Both sides of a change, ready to be asked about. */
export interface Comparison {
  change: Change;
  structure: Structure;
  base: Resolver;
  tip: Resolver;
  /** Whether the change touches a path, under its old name or its new one. */
  touches(path: string): boolean;
}
