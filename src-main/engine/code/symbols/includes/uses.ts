import { qualifiedName } from '#contract/symbols.ts';
import { addedLines } from '../../../change/index.ts';
import { DEFINITION_MARK, nameOf, TOP_LEVEL, type Located, type SourceFile } from '../../languages/index.ts';
import { isDeleted } from '../changes/breaks-by-name.ts';
import type { Comparison } from '../changes/comparison.ts';
import {
  describeRemoval,
  isTolerated,
  placeOf,
  type Break,
  type Cause,
  type Diagnosis,
} from '../changes/diagnosis.ts';
import { importsOnlyIn } from '../changes/structure.ts';
import { namesUsedIn, usesIn, type Codebase } from '../codebase.ts';
import {
  definitionsIn,
  definitionsNamed,
  describe,
  fullName,
  isMember,
  locate,
  locateAll,
} from '../located.ts';
import { expandChain, type FileUse } from '../resolving/candidates.ts';
import { findNewMismatch } from './calls.ts';
import {
  findIncluded,
  listVisibleFiles,
  listWords,
  readCode,
  readCodeLines,
  TranslationUnit,
} from './translation-unit.ts';

/** One file's view of its headers, before and after the change. */
interface Units {
  before: TranslationUnit;
  after: TranslationUnit;
}

const MAY_BE_A_SYSTEM_NAME = 'A system header or the build may supply it.';

export const isC = ({ language }: SourceFile): boolean => language.family === 'c';

export async function openUnits(
  { base, tip, structure }: Comparison,
  file: SourceFile,
): Promise<Units | undefined> {
  const change = structure.changeOf(file);
  const earlier = (change ? change.base : await base.codebase.file(file.path)) ?? undefined;
  return (
    earlier && {
      before: new TranslationUnit(base.codebase, earlier),
      after: new TranslationUnit(tip.codebase, file),
    }
  );
}

/** The names whose uses the change may have broken: what it altered, and what it took out of a struct or a macro. */
async function listAffectedNames({ structure, base, tip }: Comparison): Promise<Set<string>> {
  const names = new Set<string>();
  for (const { base: was, tip: now } of structure.pairs) {
    if (!was || !isC(was.file) || was.definition.kind === 'module') continue;
    const { name, kind, signatureHash, bodyHash } = was.definition;
    const isSame =
      now?.file.path === was.file.path &&
      fullName(now) === fullName(was) &&
      now.definition.signatureHash === signatureHash;
    if (!isSame) names.add(name);
    // The parser does not see the fields that a macro declares.
    const mayDeclareFields = kind === 'struct' || kind === 'class' || kind === 'macro';
    if (!mayDeclareFields || !now || now.definition.bodyHash === bodyHash) continue;
    const kept = new Set(listWords(await readCode(tip.codebase, now)));
    for (const word of listWords(await readCode(base.codebase, was))) if (!kept.has(word)) names.add(word);
  }
  for (const { base: was, tip: now } of structure.files) {
    if (!was || !isC(was) || !now || importsOnlyIn(was, now).length === 0) continue;
    const kept = new Set(await listVisibleFiles(tip.codebase, now.path));
    const lost = (await listVisibleFiles(base.codebase, was.path)).filter((path) => !kept.has(path));
    for (const header of await base.codebase.files(lost))
      for (const symbol of locateAll(header)) if (!isMember(symbol)) names.add(symbol.definition.name);
  }
  return names;
}

/** The files that hold one of the names, and that are changed or include a file that is. */
export async function findIncluders(comparison: Comparison, names: Iterable<string>): Promise<SourceFile[]> {
  const { codebase } = comparison.tip;
  const paths = new Set<string>();
  for (const name of names)
    for (const path of await codebase.mentioning(name, codebase.sourcesOf('c'))) paths.add(path);
  const affected = await codebase.each(paths, async (path) =>
    (await listVisibleFiles(codebase, path)).some(comparison.touches) ? [path] : [],
  );
  return codebase.files(affected.flat());
}

async function someMayHave(unit: TranslationUnit, records: Located[], name: string): Promise<boolean> {
  for (const record of records) if (await unit.mayHaveMember(record, name)) return true;
  return false;
}

/** The records that a member is taken from, if they are known and none of them has it. */
async function findRecordsLacking(unit: TranslationUnit, { file, use }: FileUse): Promise<Located[]> {
  const records = await unit.findRecords(file, use.chain.slice(0, -1));
  if (records.length === 0 || (await someMayHave(unit, records, use.name))) return [];
  // `#define st_mtime st_mtim.tv_sec`
  return (await unit.find(use.name)).some(
    ({ definition }) => definition.kind === 'macro' && (!definition.parameters || use.call),
  )
    ? []
    : records;
}

/** The use as the base had it. Its chain may point into its own file, so a new use has none. */
function findOnBase({ file: earlier }: TranslationUnit, { file, use }: FileUse): FileUse | undefined {
  const written = expandChain(file, use.chain).join();
  const old = usesIn(earlier, use.name).find(({ chain }) => expandChain(earlier, chain).join() === written);
  return old
    ? { file: earlier, use: old }
    : use.chain[0]?.startsWith(DEFINITION_MARK)
      ? undefined
      : { file: earlier, use };
}

async function checkMember(
  comparison: Comparison,
  { before, after }: Units,
  fileUse: FileUse,
): Promise<Diagnosis | undefined> {
  const { name } = fileUse.use;
  const [record] = await findRecordsLacking(after, fileUse);
  const old = record && findOnBase(before, fileUse);
  const owners = old ? await before.findRecords(old.file, old.use.chain.slice(0, -1)) : [];
  const [owner] = owners;
  if (!record || !owner || !(await someMayHave(before, owners, name))) return undefined;
  const field = definitionsIn(owner).find((one) => one.name === name);
  if (field?.overrides) return undefined;
  const was = field
    ? describe({ file: owner.file, definition: field })
    : { ...describe(owner), name, kind: 'field' as const, container: fullName(owner) };
  const now = field && comparison.structure.pairOf({ file: owner.file, definition: field })?.tip;
  const isElsewhere =
    field && fullName(record) !== fullName(owner) && (!now || fullName(now) === qualifiedName(was));
  const cause: Cause = isElsewhere
    ? { kind: 'retyped', was, now: describe(record) }
    : { kind: 'gone', was, now: now ? describe(now) : null };
  // Namespaces and templates are not followed, so in C++ the class may be another of its name.
  return { cause, resolution: fileUse.file.language.id === 'c' ? 'resolved' : 'name-only' };
}

/** Whether the name is written where the parser may have missed a declaration of it. */
async function mayBeDeclaredUnseen(
  comparison: Comparison,
  unit: TranslationUnit,
  was: Located,
): Promise<boolean> {
  const { name } = was.definition;
  const { codebase } = comparison.tip;
  const paths = await unit.listMentions(name);
  const files = await codebase.files(paths);
  for (const file of files) {
    if (file.path === was.file.path && file.errors.length > 0 && !isDeleted(comparison, file, was))
      return true;
    const uses = usesIn(file, name);
    // A use outside any definition is often the argument of a macro that declares it.
    if (uses.some(({ container }) => container === TOP_LEVEL)) return true;
    const known = new Set([...uses, ...definitionsNamed(file, name)].map(({ line }) => line));
    const diff = comparison.structure.changeOf(file)?.diff;
    const added = diff ? addedLines(diff) : new Set();
    const lines = await readCodeLines(codebase, file.path);
    if (lines.some((text, at) => added.has(at + 1) && !known.has(at + 1) && listWords([text]).includes(name)))
      return true;
  }
  return files.length < paths.length;
}

async function checkName(
  comparison: Comparison,
  { before, after }: Units,
  fileUse: FileUse,
): Promise<Diagnosis | undefined> {
  const { file, use } = fileUse;
  const isMeant = ({ definition }: Located): boolean => file.language.accepts?.(definition, use.kind) ?? true;
  const earlier = (await before.find(use.name)).filter(isMeant);
  const was = earlier.find(({ definition }) => !definition.overrides);
  if (!was) return undefined;
  const comesTooLate = ({ file: home, definition }: Located): boolean =>
    file.language.id === 'c' &&
    home.path === file.path &&
    definition.kind === 'function' &&
    definition.line > use.line &&
    locate(file, use.container)?.definition.kind === 'function';
  // In C++ a bare name may also be a member of the enclosing class.
  const visible = (
    await (file.language.implicitMembers ? after.findAll(use.name) : after.find(use.name))
  ).filter((one) => isMeant(one) && !comesTooLate(one));
  const [now] = visible;
  if (!now) {
    // A header also sees what its includer put before it, and a macro sees what is visible where it is expanded.
    const isCompiledHere =
      file.language.id !== 'c-header' && locate(file, use.container)?.definition.kind !== 'macro';
    // A pointer to `struct name` needs no definition of the struct.
    const isOnlyTag =
      use.kind === 'type' &&
      /^(struct|class|enum)$/.test(was.definition.kind) &&
      !was.definition.signature.startsWith('typedef');
    if (!isCompiledHere || isOnlyTag || (await mayBeDeclaredUnseen(comparison, after, was))) return undefined;
    return { cause: describeRemoval(comparison, was), resolution: 'resolved', doubt: MAY_BE_A_SYSTEM_NAME };
  }
  const mismatch = file.language.hasOverloads
    ? undefined
    : await findNewMismatch(after, use, earlier, visible);
  if (!mismatch) return undefined;
  return {
    cause: { kind: 'call', was: describe(was), now: describe(now), mismatch },
    resolution: 'resolved',
    doubt: 'A macro or an `#if` may make up the difference.',
  };
}

/** Includes of a header that the change deleted or moved. */
async function findBrokenIncludes(comparison: Comparison): Promise<Break[]> {
  const { base, tip, structure } = comparison;
  const breaks: Break[] = [];
  for (const { base: was, tip: now } of structure.files) {
    if (!was || !isC(was) || was.path === now?.path) continue;
    for (const file of await tip.codebase.files(
      await tip.codebase.mentioning(nameOf(was.path), tip.codebase.sourcesOf('c')),
    )) {
      for (const { module, line } of file.imports) {
        // A path with angle brackets may be a system header that the repository had a copy of.
        const isQuoted = (await tip.codebase.readText(file.path))?.includes(`"${module}"`);
        if (
          !isQuoted ||
          isTolerated(file, line) ||
          !findIncluded(base.codebase, file.path, module).includes(was.path)
        )
          continue;
        if (findIncluded(tip.codebase, file.path, module).length > 0) continue;
        const cause: Cause = { kind: 'module', was: was.path, now: now?.path ?? null };
        breaks.push({
          path: file.path,
          line,
          name: module,
          within: '',
          cause,
          resolution: 'resolved',
          doubt: 'The build may generate it, or find it elsewhere.',
        });
      }
    }
  }
  return breaks;
}

/** The uses in C and C++ that the change breaks, found by following each file's includes and declared types. */
export async function findBreaksThroughIncludes(comparison: Comparison): Promise<Break[]> {
  const names = await listAffectedNames(comparison);
  const found = await comparison.tip.codebase.each(await findIncluders(comparison, names), async (file) => {
    const units = await openUnits(comparison, file);
    const breaks: Break[] = [];
    for (const use of units ? namesUsedIn(file).flatMap((name) => usesIn(file, name)) : []) {
      if (!units || !use.chain.some((step) => names.has(step)) || isTolerated(file, use.line)) continue;
      const diagnosis = await (use.chain.length > 1 ? checkMember : checkName)(comparison, units, {
        file,
        use,
      });
      if (diagnosis) breaks.push({ ...diagnosis, ...placeOf({ file, use }) });
    }
    return breaks;
  });
  return [...found.flat(), ...(await findBrokenIncludes(comparison))];
}

/** The struct that a use takes a field from, if that has no such field. */
export async function findRecordWithoutField(
  codebase: Codebase,
  fileUse: FileUse,
): Promise<Located | undefined> {
  const { file, use } = fileUse;
  if (use.chain.length < 2 || use.kind === 'type' || use.kind === 'import') return undefined;
  const unit = await codebase.once(`unit ${file.path}`, async () => new TranslationUnit(codebase, file));
  return (await findRecordsLacking(unit, fileUse))[0];
}
