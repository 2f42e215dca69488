import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { EditorTarget } from '#contract/editor.ts';
import { findEdits, lineAfter } from '../../change/index.ts';
import { isBinary, type Repo } from '../../git/index.ts';
import { decodeText } from '../../platform/text/index.ts';
import { writeCopy } from './copies.ts';

export interface Wanted {
  path: string;
  /** The version that `line` counts in. */
  shown: Buffer;
  /** Null for a file that the change deletes. */
  tip: Buffer | null;
  line: number;
  /** The work tree holds the tip or later work on it, rather than another branch. */
  tipIsCheckedOut: boolean;
}

/** Null unless it is a plain file. A link is never followed: the branch may have aimed it anywhere. */
async function readFromWorkTree({ root, bare }: Repo, path: string): Promise<Buffer | null> {
  const file = join(root, path);
  if (bare || path.split(/[/\\]/).includes('..')) return null;
  try {
    const isPlain =
      (await realpath(file)) === join(await realpath(root), path) && (await stat(file)).isFile();
    return isPlain ? await readFile(file) : null;
  } catch {
    return null;
  }
}

/** A checkout may have changed the line endings. */
function textOf(content: Buffer): string {
  return isBinary(content) ? content.toString('latin1') : decodeText(content).replaceAll('\r\n', '\n');
}

async function followLine(repo: Repo, from: Buffer, to: Buffer, line: number): Promise<number> {
  if (from.equals(to) || isBinary(from) || isBinary(to)) return line;
  return lineAfter(await findEdits(repo.git, textOf(from), textOf(to)), line);
}

/** The user's own file where that is the code under review, and otherwise a copy below `copies`. */
export async function locateForEditor(repo: Repo, wanted: Wanted, copies: string): Promise<EditorTarget> {
  const { path, shown, tip, line, tipIsCheckedOut } = wanted;
  const onDisk = tip && (await readFromWorkTree(repo, path));
  if (onDisk && (tipIsCheckedOut || textOf(onDisk) === textOf(tip))) {
    return {
      kind: 'workTree',
      file: join(repo.root, path),
      line: await followLine(repo, shown, onDisk, line),
    };
  }
  return { kind: 'copy', file: await writeCopy(copies, path, shown), line };
}
