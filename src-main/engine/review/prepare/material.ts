import type { SkippedFile } from '#contract/finding.ts';
import { qualifiedName, shownSymbol } from '#contract/symbols.ts';
import { formatHunks, type DiffedFile } from '../../change/index.ts';
import { Source, subjectOfChange } from '../../models/tools/index.ts';
import type { WithheldPaths } from '../../platform/secrets/index.ts';
import { symbolAround, type StaticResults } from './static-results.ts';
import { findCallers } from './callers.ts';
import { linkFiles } from './links.ts';
import type { ReadFile } from './read-file.ts';

/** A change as models and agents get it. */
export interface Material {
  statics: StaticResults;
  /** Its change holds only `files`. */
  source: Source;
  files: ReadFile[];
  /** False where only some files were chosen, or the change is itself a part. */
  isWhole: boolean;
  /** Files that are withheld from models, too large for them, or not chosen. */
  skipped: SkippedFile[];
}

const BUILD_TEXT = /(^|\/)(CMakeLists|(requirements|constraints)[^/]*(\/[^/]*)?)\.txt$/i;

export const isProse = (path: string): boolean =>
  /\.(md|mdx|rst|txt|adoc)$/i.test(path) && !BUILD_TEXT.test(path);

export const sizeOf = (files: readonly ReadFile[]): number =>
  files.reduce((sum, { characters }) => sum + characters, 0);

export const versionOf = ({ diff }: ReadFile): string =>
  [diff.oldPath, diff.path, diff.base?.contentId, diff.tip?.contentId, diff.tip?.mode].join(' ');

/** A source whose diff is of `files` alone. */
export function narrowed({ change }: StaticResults, files: DiffedFile[], withheld: WithheldPaths): Source {
  return new Source(subjectOfChange({ ...change, files }), withheld);
}

async function hunksOf(
  statics: StaticResults,
  diff: DiffedFile,
  texts: string[],
): Promise<ReadFile['hunks']> {
  const hunks: ReadFile['hunks'] = [];
  for (const [index, { edits }] of diff.hunks.entries()) {
    const line = diff.status === 'added' || !diff.tip ? null : (edits[0]?.tipStart ?? null);
    hunks.push({
      text: texts[index] ?? '',
      symbol: await symbolAround(statics, { path: diff.path, side: 'tip', line }),
    });
  }
  return hunks;
}

/** With `paths`, the other changed files are left out, though tools can still look them up. */
export async function gatherMaterial(
  statics: StaticResults,
  withheld: WithheldPaths,
  paths?: readonly string[],
): Promise<Material> {
  const chosen = paths && new Set(paths);
  const excluded = new Map(statics.excluded.map(({ path, reason }) => [path, reason]));
  const whole = new Source(subjectOfChange(statics.change), (path) => excluded.get(path) ?? withheld(path));
  const callers = await findCallers(statics.symbols, whole);
  const structures = new Map(statics.structure.files.map(({ path, changes }) => [path, changes]));
  const files: ReadFile[] = [];
  const skipped: SkippedFile[] = [];
  for (const diff of statics.change.files.filter(({ path }) => !excluded.has(path))) {
    const { path } = diff;
    if (chosen && !chosen.has(path)) {
      skipped.push({ path, kind: 'excluded', reason: 'not among the chosen files' });
      continue;
    }
    const texts = await whole.texts(diff);
    if ('reason' in texts) {
      // A file that is withheld under only one of its names must not get past review by the renaming.
      const kind = withheld(path) !== null && withheld(diff.oldPath ?? path) !== null ? 'excluded' : 'failed';
      skipped.push({ path, kind, reason: `not sent to a model: ${texts.reason}` });
      continue;
    }
    const hunks = await hunksOf(statics, diff, formatHunks(texts, diff.hunks));
    files.push({
      path,
      diff,
      tipText: texts.tip,
      hunks,
      characters: hunks.reduce((sum, { text }) => sum + text.length, path.length),
      changedSymbols: (structures.get(path) ?? []).map((change) => ({
        name: qualifiedName(shownSymbol(change).symbol),
        change: change.kind,
      })),
      callers: callers.get(path) ?? [],
      uses: [],
    });
  }
  linkFiles(files);
  return {
    statics,
    source: narrowed(
      statics,
      files.map(({ diff }) => diff),
      whole.whyWithheld,
    ),
    files,
    skipped,
    isWhole: !chosen,
  };
}
