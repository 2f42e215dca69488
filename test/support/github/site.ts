import { existsSync } from 'node:fs';
import type { TestRepo } from '../repo.ts';

export const [OWNER, NAME] = ['acme', 'shop'];
const LONGEST_BODY = 65_536;

/** What GitHub would refuse. */
export class Refusal extends Error {
  readonly status: number;
  readonly errors: unknown[] | undefined;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, errors?: unknown[], headers = {}) {
    super(message);
    this.status = status;
    this.errors = errors;
    this.headers = headers;
  }
}

export const unprocessable = (reason: string) => new Refusal(422, 'Unprocessable Entity', [reason]);

export function checkBody(body: unknown) {
  if (typeof body !== 'string' || body.trim() === '') throw unprocessable('Body cannot be blank');
  if (body.length > LONGEST_BODY) throw unprocessable('Body is too long (maximum is 65536 characters)');
}

export interface Account {
  login: string;
  /** An app's token, as in GitHub Actions, may not ask `/user`. */
  isApp?: boolean;
  writes: ('pull_requests' | 'statuses' | 'contents')[];
}

export interface Team {
  id: number;
  members: string[];
  parent?: Team;
}

export interface Pull {
  number: number;
  title: string;
  body: string | null;
  author: string;
  /** Branches of the site's repository. The pull request follows them. */
  head: string;
  base: string;
  state: 'open' | 'closed' | 'merged';
  isDraft: boolean;
  /** The owner of the fork that it comes from. */
  fork: string | null;
  requestedReviewers: string[];
  requestedTeams: Team[];
}

export interface Remark {
  id: number;
  pull: number;
  author: string;
  body: string;
}

export interface LineComment extends Remark {
  path: string;
  commit: string;
  side: 'LEFT' | 'RIGHT';
  line: number;
  startLine: number | null;
  replyTo: number | null;
  isResolved: boolean;
}

const hunksIn = (patch: string) =>
  [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(([, a, b = '1', c, d = '1']) => ({
    LEFT: { start: Number(a), count: Number(b) },
    RIGHT: { start: Number(c), count: Number(d) },
  }));

/** One repository on GitHub: its git data in `repo`, and all the rest in lists that tests read and change. */
export class Site {
  readonly repo: TestRepo;
  readonly pulls: Pull[] = [];
  readonly issues: { number: number; title: string; body: string }[] = [];
  readonly notes: Remark[] = [];
  readonly lineComments: LineComment[] = [];
  readonly reviews: (Remark & { state: string; commit: string })[] = [];
  readonly statuses: { sha: string; state: string; context: string; description: string }[] = [];
  readonly checkRuns: { head_sha: string; name: string; conclusion: string | null }[] = [];
  readonly teams: Team[] = [];
  /** The names of the statuses and check runs that must succeed before a merge. */
  readonly requiredChecks: string[] = [];
  /** By token. */
  readonly accounts: Record<string, Account> = {
    'actions-token': {
      login: 'github-actions[bot]',
      isApp: true,
      writes: ['pull_requests', 'statuses', 'contents'],
    },
    'fork-token': { login: 'github-actions[bot]', isApp: true, writes: [] },
    'comments-token': { login: 'github-actions[bot]', isApp: true, writes: ['pull_requests'] },
    'maintainer-token': { login: 'maintainer', writes: ['pull_requests', 'statuses', 'contents'] },
  };
  /** Everyone else can only read. */
  readonly writers = new Set(['maintainer']);
  /** Files that GitHub lists without a patch, as it does huge ones. */
  readonly patchless = new Set<string>();
  isPrivate = true;
  /** Why branch rules refuse a merge. */
  mergeBlock: string | null = null;
  url = '';
  #lastId = 1000;
  readonly #heads = new Map<number, string>();
  readonly #diffs = new Map<string, string>();

  constructor(repo: TestRepo) {
    this.repo = repo;
  }

  nextId() {
    return ++this.#lastId;
  }

  openPull(fields: Partial<Pull> = {}) {
    const pull: Pull = {
      number: this.pulls.length + 1,
      title: 'Make the change',
      body: null,
      author: 'contributor',
      head: 'feat',
      base: 'main',
      state: 'open',
      isDraft: false,
      fork: null,
      requestedReviewers: [],
      requestedTeams: [],
      ...fields,
    };
    this.pulls.push(pull);
    this.headOf(pull);
    return pull;
  }

  pull(number: number | string) {
    const pull = this.pulls.find((one) => one.number === Number(number));
    if (!pull) throw new Refusal(404, 'Not Found');
    return pull;
  }

  urlOf(number: number) {
    return `${this.url}/${OWNER}/${NAME}/pull/${number}`;
  }

  /** Most requests need this, and to start git for each would double the tests' time. */
  commitOf(branch: string) {
    const loose = `.git/refs/heads/${branch}`;
    return existsSync(this.repo.path(loose))
      ? this.repo.read(loose).trim()
      : this.repo.git('rev-parse', branch);
  }

  /** Also brings `refs/pull/N/head` up to date. */
  headOf({ number, head }: Pull) {
    const commit = this.commitOf(head);
    if (this.#heads.get(number) !== commit) this.repo.git('update-ref', `refs/pull/${number}/head`, commit);
    this.#heads.set(number, commit);
    return commit;
  }

  #diff(...args: string[]) {
    const diff = this.#diffs.get(args.join(' ')) ?? this.repo.git('diff', ...args);
    this.#diffs.set(args.join(' '), diff);
    return diff;
  }

  filesOf(pull: Pull, commit = this.headOf(pull)) {
    const range = `${this.commitOf(pull.base)}...${commit}`;
    const patches = this.#diff('-M', range)
      .split(/^diff --git /m)
      .slice(1);
    return this.#diff('-M', '--name-only', '-z', range)
      .split('\0')
      .filter(Boolean)
      .map((filename, at) => {
        const start = patches[at].indexOf('\n@@');
        return {
          filename,
          ...(start >= 0 &&
            !this.patchless.has(filename) && { patch: patches[at].slice(start + 1).trimEnd() }),
        };
      });
  }

  /** Both ends must lie in one hunk, and the refusal does not say which comment is at fault. */
  checkAnchor(
    files: ReturnType<Site['filesOf']>,
    { path, line, side = 'RIGHT', start_line: start, start_side: startSide },
  ) {
    const file = files.find(({ filename }) => filename === path);
    if (!file) throw unprocessable('Path could not be resolved');
    const hunkOf = (at: number, on: string) =>
      hunksIn(file.patch ?? '').findIndex(
        ({ [on]: span }) => span && at >= span.start && at < span.start + span.count,
      );
    if (hunkOf(line, side) < 0) throw unprocessable('Line could not be resolved');
    if (start === undefined) return;
    if (start >= line)
      throw unprocessable('Pull request review thread start line must precede the end line.');
    if (hunkOf(start, startSide ?? side) !== hunkOf(line, side))
      throw unprocessable('Pull request review thread start line must be part of the same hunk as the line.');
  }

  /** Where a comment's line is at `head`. Null once it has been edited, which makes the comment outdated. */
  lineAt({ path, commit, side }: LineComment, line: number, head: string) {
    if (side === 'LEFT' || commit === head) return line;
    let moved = line;
    for (const { LEFT: before, RIGHT: after } of hunksIn(this.#diff('-U0', commit, head, '--', path))) {
      if (line >= before.start && line < before.start + before.count) return null;
      if (line > before.start) moved += after.count - before.count;
    }
    return moved;
  }

  addNote(pull: number, author: string, body: string) {
    const note = { id: this.nextId(), pull, author, body };
    this.notes.push(note);
    return note;
  }

  addThread(
    pull: number,
    fields: Pick<LineComment, 'author' | 'body' | 'path' | 'line'> & Partial<LineComment>,
  ) {
    const commit = fields.commit ?? this.headOf(this.pull(pull));
    const comment: LineComment = {
      id: this.nextId(),
      pull,
      side: 'RIGHT',
      startLine: null,
      replyTo: null,
      isResolved: false,
      ...fields,
      commit,
    };
    this.lineComments.push(comment);
    return comment;
  }

  addReply(thread: LineComment, author: string, body: string) {
    return this.addThread(thread.pull, { ...thread, id: this.nextId(), author, body, replyTo: thread.id });
  }
}
