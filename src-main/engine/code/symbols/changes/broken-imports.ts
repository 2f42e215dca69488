import { remember } from '#contract/remember.ts';
import { languageOf, type SourceFile } from '../../languages/index.ts';
import { importWord } from '../resolving/candidates.ts';
import type { Comparison } from './comparison.ts';
import { describeGoneModule, isTolerated, type Break } from './diagnosis.ts';

/** The files that may import a path that is gone, and the moved files, whose relative imports now start elsewhere. */
async function importers({ change, tip: { codebase } }: Comparison): Promise<SourceFile[]> {
  const paths = new Set<string>();
  const sources = codebase.layout.sources.filter((path) => codebase.layout.languageOf(path)?.modules);
  const byFamily = new Map<string | undefined, string[]>();
  for (const { path, oldPath, status } of change.files) {
    await codebase.pause();
    if (status !== 'deleted' && status !== 'renamed') continue;
    const gone = oldPath ?? path;
    const family = languageOf(gone)?.family;
    // Only scripts import stylesheets, images and data, and they name them in full.
    const among = remember(byFamily, family, () =>
      sources.filter((one) =>
        family
          ? codebase.layout.languageOf(one)?.family === family
          : codebase.layout.languageOf(one)?.importsAssets,
      ),
    );
    const words = family || gone.endsWith('.json') ? importWord(gone) : gone.slice(gone.lastIndexOf('/') + 1);
    for (const found of await codebase.mentioning(words, among)) paths.add(found);
    if (oldPath) paths.add(path);
  }
  return codebase.files([...paths]);
}

export async function findBrokenImports(comparison: Comparison): Promise<Break[]> {
  const { base, tip, change } = comparison;
  const oldPaths = new Map(change.files.map(({ path, oldPath }) => [path, oldPath]));
  const found = await tip.codebase.each(await importers(comparison), async (file) => {
    const oldPath = oldPaths.get(file.path);
    const before = oldPath === undefined ? null : await base.codebase.file(oldPath);
    const breaks: Break[] = [];
    const seen = new Set<string>();
    for (const imported of file.imports) {
      if (imported.implied || seen.has(imported.module) || isTolerated(file, imported.line)) continue;
      seen.add(imported.module);
      const now = await tip.moduleOf(file, imported);
      if (now.kind !== 'missing' && !(now.kind === 'external' && now.assumed)) continue;
      const counterpart = before?.imports.find(({ module }) => module === imported.module);
      const meaning = await (before && counterpart
        ? base.moduleOf(before, counterpart)
        : base.moduleOf(file, imported));
      if (meaning.kind !== 'module') continue;
      // A plain folder that is still there only had the name of a library.
      const { id, files } = meaning.module;
      if (now.kind === 'external' && files.length === 0 && tip.codebase.layout.byFolder.has(id)) continue;
      const place = { path: file.path, line: imported.line, name: imported.module, within: '' };
      breaks.push({
        ...place,
        cause: describeGoneModule(comparison, meaning.module),
        resolution: 'resolved',
        doubt: now.kind === 'missing' ? now.doubt : undefined,
      });
    }
    return breaks;
  });
  return found.flat();
}
