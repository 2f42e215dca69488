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
  /** What the query and the body may hold. Anything else is a departure, since GitLab would ignore it. */
  params?: z.ZodRawShape;
  /** GitLab refuses it with no token, even in a public project. So it does any write. */
  needsToken?: true;
  status?: number;
  answer(call: Call): unknown;
}

export const IN_PROJECT = '/projects/{id}';
export const IN_PULL = `${IN_PROJECT}/merge_requests/{merge_request_iid}`;
export const PAGING = {
  page: z.coerce.number().int().optional(),
  per_page: z.coerce.number().int().optional(),
};
