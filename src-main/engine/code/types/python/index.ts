import type { DiffedFile } from '../../../change/index.ts';
import { findAffectedFiles } from '../affected-files.ts';
import type { CheckContext, Checker, CheckerError, CheckOutcome } from '../checker.ts';
import { findCodeChanges } from '../code-changes.ts';
import { isTrustedAt, listBasePaths, subtractOldErrors } from '../new-errors.ts';
import { SourceCopy } from '../source-copy.ts';
import { findSitePackages } from './environment.ts';
import { runPyright } from './pyright.ts';
import { judgeError, isReported } from './trust.ts';

/** Code that is hidden or generated, is not the project's own, or is often broken on purpose. It is copied, so that imports of it resolve. */
const NOT_CHECKED =
  /(^|\/)_*(fixtures?|testdata|test_data|samples|snapshots|templates?|vendor(ed)?|third_party|site-packages)_*\/|(^|\/)\.|\{\{|_pb2(_grpc)?\.pyi?$/;

const isPython = (path: string): boolean => /\.pyi?$/.test(path);
const isChecked = (path: string): boolean => isPython(path) && !NOT_CHECKED.test(path);
const isInert = (line: string): boolean => line === '' || /^#(?!\s*(type|pyright):)/.test(line);

/** Pyright is slow, so it checks only the changed files and those that name something which changed. */
async function check(context: CheckContext, files: DiffedFile[]): Promise<CheckOutcome> {
  const { change } = context;
  await using copy = await SourceCopy.create(context, { includes: isPython });
  await copy.show(change.tip);
  const affected = await findAffectedFiles(context, files, copy.paths.filter(isChecked));
  const onTip = await runPyright(context, copy, [...files.map(({ path }) => path), ...affected]);
  const tipErrors = onTip.filter(isReported);
  const trusted = new Set<CheckerError>();
  for (const error of tipErrors) {
    if (isTrustedAt(change, error, await judgeError(context, error))) trusted.add(error);
  }
  if (trusted.size === 0) return { errors: [], skipped: [] };

  await copy.show(change.base);
  const baseErrors = await runPyright(
    context,
    copy,
    (await listBasePaths(change, [...trusted])).filter(isChecked),
  );
  const fresh = await subtractOldErrors(change, tipErrors, baseErrors);
  return { errors: fresh.filter((error) => trusted.has(error)), skipped: [] };
}

export const python: Checker = {
  name: 'Pyright',
  selectFiles: ({ change }) => findCodeChanges(change, isChecked, isInert),
  findLibraryFolders: ({ change }) => findSitePackages(change),
  check,
};
