/** A check that gave no result. The message completes "types not checked: ". */
export class NotChecked extends Error {}

export interface Limits {
  /** For one language, on both sides of the change. */
  timeMs: number;
  /** For the checker's process. */
  memoryMb: number;
  /** For the files that are copied for the checker. */
  sourceMb: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 180_000, memoryMb: 4096, sourceMb: 500 };

export const tooSlow = ({ timeMs }: Limits): NotChecked =>
  new NotChecked(`the checker took longer than its limit of ${timeMs / 1000} seconds`);

export const tooMuchMemory = ({ memoryMb }: Limits): NotChecked =>
  new NotChecked(`the checker needed more than its limit of ${memoryMb} MB of memory`);

export const tooMuchSource = ({ sourceMb }: Limits): NotChecked =>
  new NotChecked(`the source is larger than the limit of ${sourceMb} MB`);
