import { byPath } from '#contract/order.ts';
import { folderOf, isTestFile, nameOf, stemOf } from '../../code/languages/index.ts';
import type { ReadFile } from './read-file.ts';

const IMPORT_LINE = /^.*\b(import|from|require|use|using|include|mod)\b.*$/gm;
const FOLDER_MODULE = /^(index|__init__|mod|lib)$/;
const TEST_AFFIX = /^test_|[_-](test|spec)$|Tests?$/;

const wordsIn = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));

function moduleName(path: string): string {
  return FOLDER_MODULE.test(stemOf(path)) ? nameOf(folderOf(path)) : stemOf(path);
}

/** For each place, the files in it that change a symbol, by the last part of its name. */
function changersBy(
  files: readonly ReadFile[],
  placeOf: (path: string) => string,
): Map<string, Map<string, { file: ReadFile }[]>> {
  return new Map(
    Map.groupBy(files, ({ path }) => placeOf(path))
      .entries()
      .map(([place, some]) => [
        place,
        Map.groupBy(
          some.flatMap((file) => file.changedSymbols.map(({ name }) => ({ file, name }))),
          ({ name }) => name.slice(name.lastIndexOf('.') + 1),
        ),
      ]),
  );
}

/**
 * Sets each file's `uses`: the changed files that it imports or tests, or whose changed symbols it names. It goes
 * by names, so that it works in any language; a link too many only costs a second reading.
 */
export function linkFiles(files: readonly ReadFile[]): void {
  const byModule = Map.groupBy(files, ({ path }) => moduleName(path));
  // Looked up by folder first, since thousands of files may change a symbol of the same name.
  const byFolder = changersBy(files, folderOf);
  const byFolderName = changersBy(files, (path) => nameOf(folderOf(path)));
  for (const file of files) {
    const imported = new Set(
      file.tipText.match(IMPORT_LINE)?.flatMap((line) => line.match(/[\w$-]+/g) ?? []),
    );
    if (isTestFile(file.path)) imported.add(stemOf(file.path).replace(TEST_AFFIX, ''));
    const inReach = [
      byFolder.get(folderOf(file.path)),
      ...[...imported].map((word) => byFolderName.get(word)),
    ];
    const words = [...wordsIn(file.tipText)];
    const named = inReach.flatMap((changers) =>
      changers ? words.flatMap((word) => changers.get(word) ?? []) : [],
    );
    const used = new Set([
      ...[...imported].flatMap((word) => byModule.get(word) ?? []),
      ...named.map((symbol) => symbol.file),
    ]);
    used.delete(file);
    file.uses = [...used].sort(byPath);
  }
}
