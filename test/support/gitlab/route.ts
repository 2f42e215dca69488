import { z } from 'zod';
import type { MergeRequest, Site } from './site.ts';

export interface Call {
  site: Site;
  /** Null with no token. */
  username: string | null;
  /** From the path, the query and the body together, as GitLab takes them. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each route's `params` has checked them
  params: any;
  /** Where the path names one. */
  pull: MergeRequest;
}

export interface Route {
  /**
   * What the query and the body may hold: of the parameters that GitLab declares in `lib/api`, those that the stand-in
   * acts on. Any other is a departure, although GitLab would ignore one that it does not know.
   */
  params?: z.ZodRawShape;
  /** GitLab refuses it with no token, even in a public project. So it does any write. */
  needsToken?: true;
  status?: number;
  answer(call: Call): unknown;
}

export const IN_PROJECT = '/projects/{id}';
export const IN_PULL = `${IN_PROJECT}/merge_requests/{merge_request_iid}`;
/** As a path or a query gives it. */
export const INTEGER = z.string().regex(/^\d+$/).transform(Number);
export const PAGING = { page: INTEGER.optional(), per_page: INTEGER.optional() };

/** Every parameter that a route's path may name. */
export const PATH_PARAMS = z
  .strictObject({
    ...{ id: z.string(), sha: z.string(), discussion_id: z.string() },
    ...{ merge_request_iid: INTEGER, issue_iid: INTEGER, user_id: INTEGER },
    ...{ note_id: INTEGER, draft_note_id: INTEGER },
  })
  .partial();
