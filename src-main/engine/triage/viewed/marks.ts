import { createHash } from 'node:crypto';
import type { Hunk, Side } from '#contract/change.ts';
import { splitWithEndings, type DiffedFile } from '../../change/index.ts';
import { kindOfMode, type Repo } from '../../git/index.ts';

/** A run of changed lines: the base line at which it starts, and a hash of what it removes and adds. */
export type EditHash = [baseStart: number, hash: string];

export type Mark =
  /** `base` is the blob whose lines the edits count. Null for an added file. */
  | { kind: 'hunk'; base: string | null; edits: EditHash[] }
  /** All about a file that its hunks do not show. */
  | { kind: 'header'; hash: string }
  /** The file was once viewed in full. This makes nothing viewed. */
  | { kind: 'finished' };

/** A file goes by its name in the base, which a rename on the branch leaves alone. An added one has none there. */
export type FileName = [side: Side, path: string];

export function nameOf({ base, oldPath, path }: DiffedFile): FileName {
  return base ? ['base', oldPath ?? path] : ['tip', path];
}

function hash(content: unknown): string {
  return createHash('sha256').update(JSON.stringify(content)).digest('base64url').slice(0, 22);
}

/** Links and submodules are shown whole, and so are viewed whole. */
export function markableHunks({ base, tip, hunks }: DiffedFile): Hunk[] {
  return [base, tip].every((version) => !version || kindOfMode(version.mode) === 'file') ? hunks : [];
}

/** Null where only lines changed. */
export function headerOf(file: DiffedFile): Extract<Mark, { kind: 'header' }> | null {
  const { status, path, base, tip } = file;
  const hasHunks = markableHunks(file).length > 0;
  const facts = [
    ...(status === 'modified' ? [] : [status, tip && path]),
    ...(base?.mode === tip?.mode ? [] : [base?.mode, tip?.mode]),
    ...(hasHunks || base?.contentId === tip?.contentId ? [] : [base?.contentId, tip?.contentId]),
  ];
  return facts.length > 0 ? { kind: 'header', hash: hash(facts) } : null;
}

/** One character for each byte, so that any difference shows. */
export async function readExactly(repo: Repo, blob: string | undefined): Promise<string> {
  return blob ? (await repo.blobs.read(blob)).toString('latin1') : '';
}

/** By hunk. White space counts, and the lines around an edit do not: the trunk may change those. */
export async function hashEdits(repo: Repo, file: DiffedFile): Promise<EditHash[][]> {
  const hunks = markableHunks(file);
  if (hunks.length === 0) return [];
  const base = splitWithEndings(await readExactly(repo, file.base?.contentId));
  const tip = splitWithEndings(await readExactly(repo, file.tip?.contentId));
  return hunks.map(({ edits }) =>
    edits.map(({ baseStart, baseCount, tipStart, tipCount }) => [
      baseStart,
      hash([
        base.slice(baseStart - 1, baseStart - 1 + baseCount),
        tip.slice(tipStart - 1, tipStart - 1 + tipCount),
      ]),
    ]),
  );
}
