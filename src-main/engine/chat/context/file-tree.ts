import { printableName } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { linesWithin, type Source } from '../../models/tools/index.ts';
import { piece, type Piece } from './piece.ts';

const HEADING = '# File tree\nOne folder a line. `list_files` shows what a counted folder holds.\n';

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Folders down to `depth` name their files, as do those in `opened`. Deeper ones are counted. */
function outline(paths: readonly string[], depth: number, opened: ReadonlySet<string>): string[] {
  const named = Map.groupBy(paths, (path) => {
    const folder = folderOf(path);
    const segments = folder.split('/').slice(0, -1);
    return segments.length <= depth || opened.has(folder)
      ? folder
      : `${segments.slice(0, depth + 1).join('/')}/…`;
  });
  return [...named].map(([folder, inside]) => {
    if (folder.endsWith('/…')) return `${printableName(folder)} ${count(inside.length, 'file')}`;
    return printableName(`${folder || './'}: ${inside.map((path) => path.slice(folder.length)).join(', ')}`);
  });
}

/** Every file where that fits. Otherwise the folders that the change touches stay open for longest. */
export async function fileTreePiece({ subject, whyWithheld }: Source, tokens: number): Promise<Piece> {
  const paths = [...(await subject.tip.list()).keys()].filter((path) => whyWithheld(path) === null);
  const touched = new Set(subject.change?.files.map(({ path }) => folderOf(path)));
  const attempts = [
    ...[Infinity, 3, 2, 1, 0].map((depth) => ({ depth, opened: touched })),
    ...[2, 1, 0].map((depth) => ({ depth, opened: new Set<string>() })),
  ];
  let kept: string[] = [];
  for (const { depth, opened } of attempts) {
    const lines = outline(paths, depth, opened);
    kept = linesWithin([HEADING, ...lines], tokens);
    if (kept.length <= lines.length) continue;
    const note = depth === Infinity ? undefined : 'Deeper folders are counted, not listed';
    return piece('File tree', kept.join('\n'), { note });
  }
  return kept.length > 1
    ? piece('File tree', `${kept.join('\n')}\n[Cut here.]`, { note: 'Only the first folders fit' })
    : piece('File tree', '', { note: 'Left out for lack of room' });
}
