import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { BaseChoice } from './range.ts';
import type { Stack } from './stack.ts';

/** `repo` is any path inside a repository; the renderer passes `RepoInfo.root`. */
export const inRepo = z.object({ repo: z.string() });

export type OpenMode = 'reviewMode' | 'readOnly';

export interface RepoInfo {
  root: string;
  name: string;
  bare: boolean;
  /** How the reviewer last chose to open a change here. */
  preferredMode: OpenMode;
  /** False until the reviewer has chosen one here. */
  isModeChosen: boolean;
}

export interface RecentRepo {
  root: string;
  name: string;
  openedAt: string;
  /** False once the folder has been moved or deleted. */
  exists: boolean;
}

export interface Commit {
  id: string;
  subject: string;
  body: string;
  author: string;
  /** ISO 8601. */
  date: string;
}

export interface Branch {
  /** As people write it: `main`, `origin/main`. */
  name: string;
  remote: boolean;
  current: boolean;
  commit: Omit<Commit, 'body'>;
  upstream: { name: string; ahead: number; behind: number } | null;
}

export interface BranchList {
  /** Most recently committed first. */
  branches: Branch[];
  /** Null on a detached HEAD. In review mode, the branch that exiting returns to. */
  current: string | null;
  trunk: string | null;
  hasRemote: boolean;
  /** Staged, unstaged and untracked. Empty in review mode, whose exit saves them. */
  uncommittedPaths: string[];
}

/** `files`: the working tree changed, outside what git ignores. `refs`: only HEAD, a branch or the index may have. */
export interface DiskEvent {
  changed: 'files' | 'refs';
  /** The commit that HEAD is at. Null on a branch that has none. */
  head: string | null;
}

export const repoContract = {
  /** Finds the repository that holds `path` and adds it to the recent ones. */
  open: oc.input(z.object({ path: z.string() })).output(type<RepoInfo>()),
  recent: oc.output(type<RecentRepo[]>()),
  forget: oc.input(inRepo),
  /** Folders that complete a half-typed path, for a host with no native dialog. */
  completePath: oc.input(z.object({ path: z.string() })).output(type<{ path: string; isRepo: boolean }[]>()),
  branches: oc.input(inRepo).output(type<BranchList>()),
  fetch: oc.input(inRepo),
  /** The first event says that watching has begun. Fails with `WATCH_LIMIT`, or later with `REPOSITORY_MOVED`. */
  watch: oc.input(inRepo).output(eventIterator(type<DiskEvent>())),
  /** An empty query gives the newest commits. */
  searchCommits: oc
    .input(
      inRepo.extend({ branch: z.string(), query: z.string(), limit: z.int().min(1).max(500).default(50) }),
    )
    .output(type<Commit[]>()),
  /** Validates a typed id or revision. */
  commit: oc.input(inRepo.extend({ rev: z.string() })).output(type<Commit>()),
  /** `branch` may be any revision. Looking `above` it takes the longest, and can be left out. */
  stack: oc
    .input(inRepo.extend({ branch: z.string(), withAbove: z.boolean().default(true) }))
    .output(type<Stack>()),
  rememberedBase: oc.input(inRepo.extend({ branch: z.string() })).output(type<BaseChoice | null>()),
};
