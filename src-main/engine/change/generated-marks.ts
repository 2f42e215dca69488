import { mkdtemp, rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { basename } from 'node:path/posix';
import { join } from 'node:path';
import { remember } from '#contract/remember.ts';
import { encodePath, splitRecords } from '../git/index.ts';
import type { Change } from './change.ts';
import type { Snapshot } from './snapshot.ts';

/** By path, the value of `linguist-generated`. A path that no attribute names is absent. */
type GeneratedMarks = ReadonlyMap<string, boolean>;

const ATTRIBUTE = 'linguist-generated';

async function mentionsAttribute(snapshot: Snapshot): Promise<boolean> {
  for (const path of (await snapshot.list()).keys()) {
    if (basename(path) === '.gitattributes' && (await snapshot.read(path))?.includes(ATTRIBUTE)) return true;
  }
  return false;
}

async function askGit({ base, files }: Change): Promise<GeneratedMarks> {
  const marks = new Map<string, boolean>();
  if (!(await mentionsAttribute(base))) return marks;
  const scratch = await mkdtemp(join(tmpdir(), 'assay-attributes-'));
  try {
    // Before 2.40, git reads the attributes of a tree only from an index.
    const git = base.repo.git.with({ GIT_INDEX_FILE: join(scratch, 'index'), GIT_ATTR_NOSYSTEM: '1' });
    const settings = ['core.splitIndex=false', 'core.sparseCheckout=false', `core.attributesFile=${devNull}`];
    const flags = settings.flatMap((setting) => ['-c', setting]);
    await git.run([...flags, 'read-tree', base.tree]);
    const input = encodePath(files.map(({ path, oldPath = path }) => `${oldPath}\0${path}\0`).join(''));
    const { stdout } = await git.run([...flags, 'check-attr', '--cached', '-z', '--stdin', ATTRIBUTE], {
      input,
    });
    const records = splitRecords(stdout);
    for (let at = 0; at < records.length; at += 3) {
      const [path = '', , value] = records.slice(at, at + 3);
      if (value !== 'unspecified') marks.set(path, value === 'set' || value === 'true');
    }
    return marks;
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

const known = new WeakMap<Change['files'], Promise<GeneratedMarks>>();

/** What the base's `.gitattributes` files say of the changed files. The tip's never count. */
export function readGeneratedMarks(change: Change): Promise<GeneratedMarks> {
  return remember(known, change.files, () => askGit(change));
}
