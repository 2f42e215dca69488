import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { snapshotRefSchema } from './change.ts';

export interface EditorTarget {
  /** A `copy` is read-only, and is opened where the work tree does not hold the code under review. */
  kind: 'workTree' | 'copy';
  file: string;
  line: number;
}

const position = z.int().min(1).default(1);

export const editorContract = {
  /**
   * Runs the user's `editorCommand`. `path` is the tip's, for a renamed file too. The one event says that the
   * editor has started. The stream then lasts as long as its process, and fails if that does.
   */
  open: oc
    .input(z.object({ at: snapshotRefSchema, path: z.string(), line: position, column: position }))
    .output(eventIterator(type<EditorTarget>())),
};
