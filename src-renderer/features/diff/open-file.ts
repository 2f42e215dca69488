import type { FileContent, FileDiff, LineSpan } from '#contract/change.ts';
import type { LockChanges } from '#contract/file-kinds.ts';
import { client } from '../../client/index.ts';
import type { Workspace } from '../workspace/index.ts';
import { Comparison } from './model/comparison.ts';
import { invisiblesIn, type Invisibles } from './model/invisible.ts';
import { encodingNote, notesOn, whitespaceNote } from './model/notes.ts';
import { Source } from './model/source.ts';
import { compareNotebooks, type NotebookView } from './views/notebook.ts';

const FILES_KEPT = 16;
/** The engine decides. This only saves asking it about every file. */
const MAY_BE_LOCK_FILE = /(lock|shrinkwrap|\.sum$|\.resolved$)[^/]*$/;

/** A file, ready to show. */
export interface OpenFile {
  path: string;
  /** Null for a file that the change does not touch. */
  diff: FileDiff | null;
  /** The versions that are not text, each with its caption. */
  versions: { caption: string | null; content: Exclude<FileContent, { kind: 'text' }> }[];
  /** Null where neither version is text. */
  comparison: Comparison | null;
  notes: string[];
  invisibles?: Invisibles;
  /** Says what is left out, where ignoring whitespace leaves anything out. */
  hiddenWhitespace?: string;
  /** Only for a changed lock file. */
  packages?: LockChanges | null;
  notebook?: NotebookView;
}

function comparisonOf({ base, tip, hunks }: FileDiff): Comparison | null {
  const [before = '', after = ''] = [base, tip].map((side) => (side?.kind === 'text' ? side.text : ''));
  if (base?.kind === 'text' && tip?.kind === 'text') {
    return new Comparison(
      before,
      after,
      hunks.flatMap((hunk) => hunk.edits),
    );
  }
  // Text that was too large on the other side did not appear from nothing, so it is not shown as added.
  if (base?.kind === 'tooLarge' || tip?.kind === 'tooLarge') {
    return before || after ? new Comparison(before || after, before || after, []) : null;
  }
  if (base?.kind !== 'text' && tip?.kind !== 'text') return null;
  const [baseCount = 0, tipCount = 0] = [before, after].map((text) => new Source(text).lines.length);
  const whole: LineSpan = { baseStart: 1, baseCount, tipStart: 1, tipCount };
  return new Comparison(before, after, baseCount + tipCount > 0 ? [whole] : []);
}

export function fileOfDiff(diff: FileDiff): OpenFile {
  const { base, tip, file } = diff;
  const isSame = file.base?.contentId === file.tip?.contentId && base?.kind === tip?.kind;
  const captioned = [
    { caption: tip ? 'Before' : 'Deleted', content: isSame ? null : base },
    { caption: isSame ? null : base ? 'After' : 'Added', content: tip },
  ];
  const comparison = comparisonOf(diff);
  return withInvisibles({
    path: file.path,
    diff,
    versions: captioned.flatMap(({ caption, content }) =>
      content && content.kind !== 'text' ? { caption, content } : [],
    ),
    comparison,
    notes: notesOn(diff, comparison),
  });
}

function withNotebook(file: OpenFile, base: FileContent | null, tip: FileContent | null): OpenFile {
  if (!/\.ipynb$/i.test(file.path) || [base, tip].some((side) => side && side.kind !== 'text')) return file;
  const textOf = (side: FileContent | null): string | null => (side?.kind === 'text' ? side.text : null);
  return { ...file, notebook: compareNotebooks({ base: textOf(base), tip: textOf(tip) }) };
}

export async function readFile(workspace: Workspace, path: string): Promise<OpenFile> {
  if (workspace.change && workspace.changedFile(path)) {
    const place = { changeId: workspace.change.id, path };
    const [diff, packages] = await Promise.all([
      client.change.diff(place),
      MAY_BE_LOCK_FILE.test(path) ? client.kinds.packages(place) : null,
    ]);
    return withNotebook({ ...fileOfDiff(diff), packages }, diff.base, diff.tip);
  }
  const content = await client.change.read({ at: workspace.snapshot(), path });
  const notes = [workspace.change && 'Not in this change', encodingNote(content)].filter(
    (note) => note !== null,
  );
  if (content.kind !== 'text')
    return { path, diff: null, notes, versions: [{ caption: null, content }], comparison: null };
  const comparison = new Comparison(content.text, content.text, []);
  return withNotebook(
    withInvisibles({ path, diff: null, notes, versions: [], comparison }),
    content,
    content,
  );
}

function withInvisibles(file: OpenFile): OpenFile {
  return file.comparison ? { ...file, invisibles: invisiblesIn(file.comparison) } : file;
}

async function ignoringWhitespace({ change }: Workspace, file: OpenFile): Promise<OpenFile> {
  const { path, diff, comparison: exact } = file;
  if (!change || !exact || diff?.base?.kind !== 'text' || diff.tip?.kind !== 'text') return file;
  const edits = await client.reading.editsIgnoringWhitespace({ changeId: change.id, path });
  const comparison = new Comparison(exact.base, exact.tip, edits);
  const hiddenWhitespace = whitespaceNote(path, exact, comparison);
  return hiddenWhitespace ? withInvisibles({ ...file, comparison, hiddenWhitespace }) : file;
}

/** Opens files, and keeps the last few parsed, so that going back to one is instant. */
export function recentFiles(
  workspace: Workspace,
): (path: string, ignoreWhitespace: boolean) => Promise<OpenFile> {
  const recent = new Map<string, { exact: OpenFile; relaxed?: OpenFile }>();
  return async (path, ignoreWhitespace) => {
    const file = recent.get(path) ?? { exact: await readFile(workspace, path) };
    recent.delete(path);
    recent.set(path, file);
    for (const oldest of [...recent.keys()].slice(0, -FILES_KEPT)) recent.delete(oldest);
    return ignoreWhitespace ? (file.relaxed ??= await ignoringWhitespace(workspace, file.exact)) : file.exact;
  };
}
