import { z } from 'zod';

/** `patch` writes a file under Assay's home. `branch` commits on top of the tip, and checks nothing out. */
export const fixTargetSchema = z.enum(['workingTree', 'patch', 'branch']);
export type FixTarget = z.infer<typeof fixTargetSchema>;

export interface AppliedFix {
  id: string;
  target: FixTarget;
  /** The work tree's root, the patch file's path, or the new branch's name. */
  location: string;
  paths: string[];
  /** Part of it has been discarded, or its lines have been edited again. */
  changedSince?: true;
}

export interface FixCheck {
  /**
   * `checked`: it applies and the result parses. `applies`: it applies, but Assay cannot tell whether the
   * result parses. `breaksSyntax` may still be applied, after a warning; `doesNotApply` may not.
   */
  state: 'checked' | 'applies' | 'breaksSyntax' | 'doesNotApply';
  /** A sentence, for every state but `checked`. */
  reason?: string;
  /** Unified-diff hunks with real line numbers, from the first `@@`. Empty when it does not apply. */
  files: { path: string; created: boolean; diff: string }[];
  /** Where it can go, the best first. `workingTree` is offered only on the user's own checked-out branch. */
  targets: FixTarget[];
  /** Set while these same edits are applied, after a restart too: offer Undo in place of Apply. */
  applied: AppliedFix | null;
}
