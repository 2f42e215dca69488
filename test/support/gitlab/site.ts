import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { TestRepo } from '../repo.ts';
import { Diffs, type Position } from './diffs.ts';
import { extractQuickActions } from './quick-actions.ts';

export const PROJECT = { id: 42, path: 'acme/retail/shop' };
export const FORK_ID = 77;
export const ROLES = { reporter: 20, developer: 30, maintainer: 40 };

/** What GitLab would refuse. */
export class Refusal extends Error {
  readonly status: number;
  readonly json: object;
  readonly headers: Record<string, string>;

  /** GitLab's own checks answer with a `message`, and those of its framework with an `error`. */
  constructor(status: number, reason: string | object, headers = {}) {
    super(JSON.stringify(reason));
    this.status = status;
    this.json = typeof reason === 'string' ? { message: reason } : reason;
    this.headers = headers;
  }
}

export const notFound = (what = '') => new Refusal(404, `404 ${what} Not Found`.replace('  ', ' '));

export interface Account {
  username: string;
  scope: 'api' | 'read_api';
}

export interface MergeRequest {
  number: number;
  title: string;
  body: string | null;
  author: string;
  /** Branches of the site's repository. The merge request follows them. */
  head: string;
  base: string;
  state: 'opened' | 'closed' | 'merged';
  isDraft: boolean;
  /** The owner of the fork that it comes from. */
  fork: string | null;
  /** By user, the state of their review. */
  reviewers: Record<string, string>;
  approvers: string[];
  mergeCommit: string | null;
  /** False just after it is opened, while GitLab has no diff for it. */
  isPrepared: boolean;
  /** Someone has set it to merge once its pipeline succeeds. */
  isAutoMergeSet?: boolean;
}

export interface Note {
  id: number;
  pull: number;
  discussion: string;
  author: string;
  body: string;
  type: 'DiffNote' | 'DiscussionNote' | null;
  /** As it was written. */
  position: Position | null;
  isResolved: boolean;
  isSystem: boolean;
  isInternal: boolean;
}

export interface Pipeline {
  id: number;
  project_id: number;
  sha: string;
  ref: string;
  /** `external` for one that a commit status started. */
  source: string;
  /** While it has no jobs: `skipped` after `[skip ci]`, and `failed` with an invalid configuration. */
  status?: string;
  jobs: {
    name: string;
    status: string;
    /** It is a commit status. */
    isExternal?: boolean;
    allow_failure?: boolean;
    description?: string;
    target_url?: string;
  }[];
}

/** A skipped job, and an optional one that nobody started, have no say. */
export function statusOf({ jobs, status: own = 'created' }: Pipeline) {
  if (jobs.length === 0) return own;
  const states = jobs.flatMap(({ status, allow_failure: mayFail }) => {
    if (status === 'skipped' || (mayFail && status === 'manual')) return [];
    return mayFail && ['failed', 'canceled'].includes(status) ? 'success' : status;
  });
  if (states.includes('pending')) return 'running';
  return (
    ['running', 'manual', 'failed', 'canceled', 'success'].find((one) => states.includes(one)) ?? 'skipped'
  );
}

/** One project on GitLab: its git data in `repo`, and all the rest in lists that tests read and change. */
export class Site {
  readonly repo: TestRepo;
  readonly diffs: Diffs;
  readonly pulls: MergeRequest[] = [];
  readonly issues: { number: number; title: string; body: string; isConfidential?: boolean }[] = [];
  readonly notes: Note[] = [];
  readonly drafts: Pick<Note, 'id' | 'pull' | 'author' | 'body' | 'position'>[] = [];
  readonly pipelines: Pipeline[] = [];
  /** Each one that a note has run. */
  readonly quickActions: string[] = [];
  /** By token. */
  readonly accounts: Record<string, Account> = {
    'bot-token': { username: 'project_42_bot', scope: 'api' },
    'read-token': { username: 'project_42_bot', scope: 'read_api' },
    'maintainer-token': { username: 'maintainer', scope: 'api' },
    'reporter-token': { username: 'reporter', scope: 'api' },
    'contributor-token': { username: 'contributor', scope: 'api' },
  };
  /** Roles that come from the group. Everyone else is no member. */
  readonly roles: Record<string, number> = {
    project_42_bot: ROLES.maintainer,
    maintainer: ROLES.maintainer,
    reporter: ROLES.reporter,
  };
  /** Files that GitLab lists without a diff, as it does huge ones. */
  readonly patchless = new Set<string>();
  readonly settings = {
    merge_method: 'merge',
    merge_trains_enabled: false,
    only_allow_merge_if_pipeline_succeeds: false,
  };
  isPrivate = true;
  /** The `detailed_merge_status` with which the project's rules refuse a merge. */
  mergeBlock: string | null = null;
  /** With the path that GitLab is installed under. */
  url = '';
  #lastId = 1000;
  readonly #usernames: string[] = [];
  readonly #heads = new Map<number, string>();
  readonly #starts = new Map<number, string>();

  constructor(repo: TestRepo) {
    this.repo = repo;
    this.diffs = new Diffs(repo);
  }

  nextId() {
    return ++this.#lastId;
  }

  user(username: string) {
    if (!this.#usernames.includes(username)) this.#usernames.push(username);
    return { id: this.#usernames.indexOf(username) + 1, username, name: username, state: 'active' };
  }

  usernameOf(id: number) {
    return this.#usernames[id - 1];
  }

  isDeveloper(username: string) {
    return (this.roles[username] ?? 0) >= ROLES.developer;
  }

  openPull(fields: Partial<MergeRequest> = {}) {
    const pull: MergeRequest = {
      ...{ number: this.pulls.length + 1, title: 'Make the change', body: null, author: 'contributor' },
      ...{ head: 'feat', base: 'main', state: 'opened', isDraft: false, fork: null },
      ...{ reviewers: {}, approvers: [], mergeCommit: null, isPrepared: true },
      ...fields,
    };
    this.pulls.push(pull);
    this.headOf(pull);
    return pull;
  }

  pull(number: number | string) {
    const pull = this.pulls.find((one) => one.number === Number(number));
    if (!pull) throw new Refusal(404, '404 Not found');
    return pull;
  }

  urlOf(number: number) {
    return `${this.url}/${PROJECT.path}/-/merge_requests/${number}`;
  }

  /** Most requests need this, and to start git for each would double the tests' time. */
  commitOf(branch: string) {
    const loose = `.git/refs/heads/${branch}`;
    return existsSync(this.repo.path(loose))
      ? this.repo.read(loose).trim()
      : this.repo.git('rev-parse', branch);
  }

  /** Also brings `refs/merge-requests/N/head` up to date. */
  headOf({ number, head }: MergeRequest) {
    const commit = this.commitOf(head);
    if (this.#heads.get(number) !== commit)
      this.repo.git('update-ref', `refs/merge-requests/${number}/head`, commit);
    this.#heads.set(number, commit);
    return commit;
  }

  /** A merged one keeps the diff that it had. */
  refsOf(pull: MergeRequest) {
    if (pull.state !== 'merged' || !this.#starts.has(pull.number))
      this.#starts.set(pull.number, this.commitOf(pull.base));
    return this.diffs.refsOf(this.#starts.get(pull.number), this.headOf(pull));
  }

  /** The newest, even if that is one which a status started. */
  headPipelineOf({ head, number }: MergeRequest) {
    return this.pipelines.findLast(
      ({ ref }) => ref === head || ref.startsWith(`refs/merge-requests/${number}/`),
    );
  }

  addPipeline(fields: Partial<Pipeline> = {}) {
    const pipeline = {
      id: this.nextId(),
      project_id: PROJECT.id,
      ref: 'feat',
      source: 'push',
      jobs: [],
      ...fields,
    };
    this.pipelines.push({ sha: fields.sha ?? this.commitOf('feat'), ...pipeline });
    return this.pipelines.at(-1);
  }

  mergeStatusOf(pull: MergeRequest) {
    if (pull.state !== 'opened') return 'not_open';
    if (pull.isDraft) return 'draft_status';
    const pipeline = this.headPipelineOf(pull);
    const isCurrent = pipeline?.sha === this.headOf(pull) || pipeline?.ref.endsWith('/merge');
    if (
      this.settings.only_allow_merge_if_pipeline_succeeds &&
      !(isCurrent && statusOf(pipeline) === 'success')
    )
      return 'ci_must_pass';
    return this.mergeBlock ?? 'mergeable';
  }

  merge(pull: MergeRequest, squash = false) {
    const { start_sha: base, head_sha: head } = this.refsOf(pull);
    const tree = this.repo.git('merge-tree', '--write-tree', base, head);
    const parents = squash ? ['-p', base] : ['-p', base, '-p', head];
    pull.mergeCommit = this.repo.git('commit-tree', tree, ...parents, '-m', `Merge !${pull.number}`);
    this.repo.git('update-ref', `refs/heads/${pull.base}`, pull.mergeCommit);
    pull.state = 'merged';
  }

  /** Runs the text's quick actions with its author's rights, and returns the rest. */
  runQuickActions(number: number, author: string, markdown: string) {
    const pull = this.pull(number);
    const { commands, text } = extractQuickActions(markdown);
    for (const command of this.isDeveloper(author) ? commands : []) {
      this.quickActions.push(command);
      if (command === 'merge' && this.mergeStatusOf(pull) === 'mergeable') this.merge(pull);
      if (command === 'close') pull.state = 'closed';
      if (command === 'approve') pull.approvers.push(author);
    }
    return text;
  }

  addNote(pull: number, author: string, body: string, fields: Partial<Note> = {}) {
    const id = this.nextId();
    const note: Note = {
      ...{
        pull,
        discussion: createHash('sha1').update(String(id)).digest('hex'),
        type: null,
        position: null,
      },
      ...{ isResolved: false, isSystem: false, isInternal: false },
      ...fields,
      ...{ id, author, body: this.runQuickActions(pull, author, body) },
    };
    this.notes.push(note);
    return note;
  }

  /** On a line of the tip. */
  addThread(
    pull: number,
    { author, body, path, line }: { author: string; body: string; path: string; line: number },
  ) {
    const file = { ...this.refsOf(this.pull(pull)), position_type: 'text', old_path: path, new_path: path };
    const lines = [...this.diffs.linesAt(file).values()].find(({ new_line }) => new_line === line);
    return this.addNote(pull, author, body, { type: 'DiffNote', position: { ...file, ...lines } });
  }

  addReply({ pull, discussion, type, position, isResolved }: Note, author: string, body: string) {
    return this.addNote(pull, author, body, {
      discussion,
      type: type ?? 'DiscussionNote',
      position,
      isResolved,
    });
  }

  /** Each discussion's notes, oldest first. */
  discussionsOf(pull: number) {
    const notes = this.notes.filter((note) => note.pull === pull);
    return [...Map.groupBy(notes, ({ discussion }) => discussion).values()];
  }

  /** The discussions on files. */
  threadsOf(pull: number) {
    return this.discussionsOf(pull).filter(([first]) => first.position);
  }
}
