import { remember } from '#contract/remember.ts';
import { isCallable, type Located, type SourceFile } from '../../languages/index.ts';
import { fullName, locateAll, parentOf, supertypeNames } from '../located.ts';
import { mayRejectCalls } from '../resolving/calls.ts';
import { Candidates, importWord, expandChain, type FileUse } from '../resolving/candidates.ts';
import { isFound } from '../resolving/meanings.ts';
import type { Resolver } from '../resolving/resolver.ts';
import type { Comparison } from './comparison.ts';
import type { ParsedChange } from './pairing.ts';
import { importsOnlyIn } from './structure.ts';

/** The symbols that the change removed, renamed, moved or hid, or whose calls may no longer fit. */
export function listAffectedSymbols({ structure }: Comparison): Located[] {
  const gone = structure.changed.flatMap(({ kind, base, tip }) => {
    if (kind === 'added') return tip?.definition.kind === 'constructor' ? [tip] : [];
    return base && (kind === 'removed' || kind === 'renamed' || kind === 'moved') ? [base] : [];
  });
  const narrowed = structure.pairs.flatMap(({ base, tip }) => {
    if (!base || !tip) return [];
    const [before, after] = [base.definition, tip.definition];
    const isNarrower =
      before.visibility !== after.visibility ||
      (before.accessors?.length ?? 0) > (after.accessors?.length ?? 0) ||
      isCallable(before) !== isCallable(after);
    return isNarrower || mayRejectCalls(before, after) ? [base] : [];
  });
  // A file that declares another package moves its symbols without touching them.
  const repackaged = structure.files.flatMap(({ base, tip }) =>
    base && tip && base.package !== tip.package ? locateAll(base).filter((one) => !parentOf(one)) : [],
  );
  return [...gone, ...narrowed, ...repackaged];
}

/** The members that types had from the supertypes that the change takes from them. */
async function findLostMembers({ structure, base, tip }: Comparison): Promise<Located[]> {
  const members: Located[] = [];
  for (const { base: was, tip: now } of structure.changed) {
    if (!was?.definition.supertypes || !now || supertypeNames(was) === supertypeNames(now)) continue;
    const kept = new Set([...(await tip.findAncestors(now)).values()].map(fullName));
    for (const parent of [...(await base.findAncestors(was)).values()].slice(1)) {
      if (kept.has(fullName(parent))) continue;
      members.push(
        ...locateAll(parent.file).filter(
          ({ definition }) => definition.container === parent.definition.index,
        ),
      );
    }
  }
  return members;
}

/** The names that a `*` import brings, as far as the repository shows them. */
async function listStarredNames(
  resolver: Resolver,
  file: SourceFile,
  imported: SourceFile['imports'][number],
  seen = new Set<string>(),
): Promise<string[]> {
  const meaning = await resolver.moduleOf(file, imported);
  if (meaning.kind !== 'module' || seen.has(meaning.module.id)) return [];
  seen.add(meaning.module.id);
  const names: string[] = [];
  for (const source of await resolver.codebase.files(meaning.module.files)) {
    const named =
      source.exports ??
      locateAll(source)
        .filter((one) => !parentOf(one))
        .map((one) => one.definition);
    names.push(...named.map(({ name }) => name));
    for (const inner of source.imports.filter(({ exported }) => exported)) {
      names.push(
        ...(inner.name === '*'
          ? await listStarredNames(resolver, source, inner, seen)
          : [inner.local ?? []].flat()),
      );
    }
  }
  return names;
}

async function addDroppedNames(
  comparison: Comparison,
  { base, tip }: ParsedChange,
  candidates: Candidates,
): Promise<void> {
  if (!base) return;
  const stays = tip?.path === base.path ? tip : null;
  const identity = (file: SourceFile, { name, value }: NonNullable<SourceFile['exports']>[number]): string =>
    [name, ...expandChain(file, value)].join(' ');
  const kept = new Set(stays?.exports?.map((one) => identity(stays, one)));
  for (const exported of base.exports ?? []) {
    if (!kept.has(identity(base, exported))) await candidates.addExport(exported.name, base.path);
  }
  if (!tip) return;

  for (const imported of importsOnlyIn(base, tip)) {
    if (!isFound(await comparison.base.moduleOf(base, imported))) continue;
    const names =
      imported.name === '*'
        ? await listStarredNames(comparison.base, base, imported)
        : [imported.alias ?? []].flat();
    for (const name of names) {
      await candidates.addIn(tip, name);
      if (imported.exported)
        await (imported.name === '*' ? candidates.add(name) : candidates.addPassedOn(name, base));
    }
  }
}

/** The uses on the tip that the change may have broken. Only files that hold an affected name are parsed. */
export async function findAffectedUses(comparison: Comparison): Promise<FileUse[]> {
  const byFamily = new Map<string, Candidates>();
  const candidatesFor = ({ language: { family } }: SourceFile): Candidates =>
    remember(byFamily, family, () => new Candidates(comparison.tip.codebase, family));

  const { codebase } = comparison.tip;
  await codebase.each(
    [...listAffectedSymbols(comparison), ...(await findLostMembers(comparison))],
    (symbol) => candidatesFor(symbol.file).addSymbol(symbol),
  );
  await codebase.each(comparison.structure.files, async (change) => {
    if (change.base) await addDroppedNames(comparison, change, candidatesFor(change.base));
  });
  // A module that is gone may have been imported as a member of its parent.
  for (const { base, tip } of comparison.structure.files) {
    if (base && base.path !== tip?.path && !base.exports)
      await candidatesFor(base).add(importWord(base.path));
  }
  return [...byFamily.values()].flatMap((candidates) => candidates.uses);
}
