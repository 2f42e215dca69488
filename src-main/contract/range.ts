import { z } from 'zod';

export const baseChoiceSchema = z.discriminatedUnion('kind', [
  /** The merge base with `ref`, or with the trunk when none is given. */
  z.object({ kind: z.literal('divergence'), ref: z.string().optional() }),
  /** Where the branch left the one that it is stacked on, or else the trunk. */
  z.object({ kind: z.literal('parent') }),
  /** `commit` is the first one to review, so its parent is the base. */
  z.object({ kind: z.literal('from'), commit: z.string() }),
  /** `commit` is the base itself. `name` is what to call it. */
  z.object({ kind: z.literal('since'), commit: z.string(), name: z.string().optional() }),
]);
export type BaseChoice = z.infer<typeof baseChoiceSchema>;

/** What the reviewer asked for. Empty means the current branch since it left the trunk. */
export const rangeSchema = z.object({
  branch: z.string().optional(),
  base: baseChoiceSchema.optional(),
  /** Puts the working tree, untracked files included, in the tip's place. */
  uncommitted: z.boolean().optional(),
});
export type Range = z.infer<typeof rangeSchema>;

export const resolvedRangeSchema = z.object({
  /** The name to show: a branch, or a short commit id. */
  branch: z.string(),
  baseRef: z.string(),
  /** Null for the empty tree. */
  base: z.string().nullable(),
  /** The newest commit in the range. With `uncommitted`, the working tree lies on top of it. */
  head: z.string(),
  uncommitted: z.boolean(),
});
export type ResolvedRange = z.infer<typeof resolvedRangeSchema>;

export function isEmptyRange({ base, head, uncommitted }: ResolvedRange): boolean {
  return base === head && !uncommitted;
}
