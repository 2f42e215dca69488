import { z } from 'zod';
import { remember } from '#contract/remember.ts';
import type { Snapshot } from '../../change/index.ts';
import { nameOf } from '../languages/index.ts';
import type { Ecosystem, Lock } from './lock.ts';
import { readBundlerLock } from './locks/bundler.ts';
import { readCargoLock } from './locks/cargo.ts';
import { readComposerLock } from './locks/composer.ts';
import { readGoSum } from './locks/go.ts';
import { readNpmLock, readPnpmLock, readYarnLock } from './locks/javascript.ts';
import { readPoetryLock, readUvLock } from './locks/python.ts';

interface LockFormat {
  ecosystem: Ecosystem;
  /** The name of the manifest that it is made from. */
  manifest: string;
  /** The command that brings it up to date. */
  update: string;
  /** Throws where the text is not in this format. */
  read(content: string): Lock | Promise<Lock>;
}

const NPM = { ecosystem: 'npm', manifest: 'package.json' } as const;
const PYTHON = { ecosystem: 'python', manifest: 'pyproject.toml' } as const;

/** By the file's name. */
export const LOCK_FORMATS: ReadonlyMap<string, LockFormat> = new Map<string, LockFormat>([
  ['package-lock.json', { ...NPM, update: 'npm install', read: readNpmLock }],
  ['npm-shrinkwrap.json', { ...NPM, update: 'npm install', read: readNpmLock }],
  ['pnpm-lock.yaml', { ...NPM, update: 'pnpm install', read: readPnpmLock }],
  ['yarn.lock', { ...NPM, update: 'yarn install', read: readYarnLock }],
  ['uv.lock', { ...PYTHON, update: 'uv lock', read: readUvLock }],
  ['poetry.lock', { ...PYTHON, update: 'poetry lock', read: readPoetryLock }],
  ['Cargo.lock', { ecosystem: 'cargo', manifest: 'Cargo.toml', update: 'cargo check', read: readCargoLock }],
  ['go.sum', { ecosystem: 'go', manifest: 'go.mod', update: 'go mod tidy', read: readGoSum }],
  ['go.work.sum', { ecosystem: 'go', manifest: 'go.work', update: 'go work sync', read: readGoSum }],
  [
    'Gemfile.lock',
    { ecosystem: 'ruby', manifest: 'Gemfile', update: 'bundle install', read: readBundlerLock },
  ],
  [
    'composer.lock',
    { ecosystem: 'php', manifest: 'composer.json', update: 'composer update', read: readComposerLock },
  ],
]);

/** `reason` is one line, and quotes nothing from the file but the names of keys. */
export type LockFile = ({ kind: 'read' } & Lock) | { kind: 'unreadable'; reason: string };

function describeFailure(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (issue) return `it has no valid ${issue.path.map(String).join('.') || 'content'}`;
  // JSON.parse quotes the text around its error, which may hold a token.
  if (error instanceof SyntaxError) return 'it is not valid JSON';
  return (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';
}

const locksRead = new WeakMap<Snapshot, Map<string, Promise<LockFile | null>>>();

/** Null where the snapshot has no such file, or its name is not in `LOCK_FORMATS`. Each file is parsed once. */
export function readLockFile(snapshot: Snapshot, path: string): Promise<LockFile | null> {
  const known = remember(locksRead, snapshot, () => new Map<string, Promise<LockFile | null>>());
  return remember(known, path, async (): Promise<LockFile | null> => {
    const format = LOCK_FORMATS.get(nameOf(path));
    const content = format && (await snapshot.readText(path));
    if (!format || typeof content !== 'string') return null;
    try {
      const { packages, ...rest } = await format.read(content);
      // A package may be listed once for each place that needs it.
      const distinct = new Map(packages.map((one) => [JSON.stringify(one), one]));
      return { kind: 'read', packages: [...distinct.values()], ...rest };
    } catch (error) {
      return { kind: 'unreadable', reason: describeFailure(error) };
    }
  });
}
