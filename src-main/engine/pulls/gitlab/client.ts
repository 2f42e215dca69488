import {
  Commits,
  Issues,
  MergeRequestApprovals,
  MergeRequestDiscussions,
  MergeRequestDraftNotes,
  MergeRequestNotes,
  MergeRequests,
  ProjectMembers,
  Projects,
  Users,
  type ExpandedMergeRequestSchema,
} from '@gitbeaker/core';
import { createRequesterFn, type RequestOptions, type ResponseBodyTypes } from '@gitbeaker/requester-utils';
import type { ForgeWords } from '#contract/forges.ts';
import { repositoryUrl } from '../hosts/host.ts';
import type { Transport } from '../transport/transport.ts';

export const WORDS: ForgeWords = { kind: 'gitlab', name: 'GitLab', pull: 'merge request', sign: '!' };
export const API_PATH = '/api/v4';
export const PULL_PATH = '-/merge_requests';
export const WHOLE_PAGES = { perPage: 100 };

/** Gitbeaker builds the requests and turns the pages. The transport sends them, so no write is sent twice. */
function requesterOver(transport: Transport): ReturnType<typeof createRequesterFn> {
  const send = async (endpoint: string, options: RequestOptions = {}): Promise<unknown> => {
    const { prefixUrl = '', searchParams = '', method, headers, body } = options;
    const url = new URL(endpoint, prefixUrl.replace(/\/?$/, '/'));
    url.search = searchParams;
    const response = await transport.send(url, {
      method,
      headers: { ...headers, 'user-agent': 'assay' },
      body,
    });
    const answer = await transport.readJson<ResponseBodyTypes>(response);
    return { status: response.status, headers: Object.fromEntries(response.headers), body: answer };
  };
  return createRequesterFn(
    (_resource, options) => Promise.resolve(options),
    send as Parameters<typeof createRequesterFn>[1],
  );
}

/** One project on GitLab, for the length of one job. */
export class GitLab {
  readonly transport: Transport;
  /** `GROUP/NAME`. */
  readonly path: string;
  /** What names the project in a route: its path, then its id once that is known, since a moved path takes no writes. */
  project: string | number;
  readonly approvals: MergeRequestApprovals;
  readonly commits: Commits;
  readonly discussions: MergeRequestDiscussions;
  readonly drafts: MergeRequestDraftNotes;
  readonly issues: Issues;
  readonly members: ProjectMembers;
  readonly mergeRequests: MergeRequests;
  readonly notes: MergeRequestNotes;
  readonly projects: Projects;
  readonly #users: Users;
  #viewer: Promise<{ id: number; username: string }> | undefined;

  constructor(transport: Transport) {
    const { hosted, token } = transport;
    const options = {
      host: hosted.host.apiUrl.slice(0, -API_PATH.length),
      requesterFn: requesterOver(transport),
      rateLimits: {},
      queryTimeout: null,
      // As a bearer token, GitLab takes OAuth's and every kind of access token.
      ...(token !== null && { oauthToken: token }),
    };
    this.transport = transport;
    this.path = this.project = `${hosted.owner}/${hosted.name}`;
    this.approvals = new MergeRequestApprovals(options);
    this.commits = new Commits(options);
    this.discussions = new MergeRequestDiscussions(options);
    this.drafts = new MergeRequestDraftNotes(options);
    this.issues = new Issues(options);
    this.members = new ProjectMembers(options);
    this.mergeRequests = new MergeRequests(options);
    this.notes = new MergeRequestNotes(options);
    this.projects = new Projects(options);
    this.#users = new Users(options);
  }

  /** Whose token this is. */
  viewer(): Promise<{ id: number; username: string }> {
    return (this.#viewer ??= this.#users.showCurrentUser());
  }

  async readMergeRequest(number: number): Promise<ExpandedMergeRequestSchema> {
    const found = await this.mergeRequests.show(this.project, number);
    this.project = found.target_project_id;
    return found;
  }

  urlOf(number: number, noteId?: number): string {
    const url = `${repositoryUrl(this.transport.hosted)}/${PULL_PATH}/${number}`;
    return noteId === undefined ? url : `${url}#note_${noteId}`;
  }
}
