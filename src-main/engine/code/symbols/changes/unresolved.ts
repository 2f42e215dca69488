import { addedLines, type DiffedFile } from '../../../change/index.ts';
import {
  IMPORT_MARK,
  MISSING,
  TOP_LEVEL,
  UNKNOWN,
  type Import,
  type Meaning,
  type SourceFile,
} from '../../languages/index.ts';
import { usesIn, usesOnLines } from '../codebase.ts';
import { findRecordWithoutField, isC } from '../includes/uses.ts';
import { fullName } from '../located.ts';
import { expandChain, type FileUse } from '../resolving/candidates.ts';
import { isFound, symbolsOf } from '../resolving/meanings.ts';
import { findDefinitions } from '../resolving/references.ts';
import { meaningOnBase } from './breaks.ts';
import type { Comparison } from './comparison.ts';
import { isTolerated, placeOf } from './diagnosis.ts';
import { isAssignedAnywhere } from './outside-assignments.ts';

/** Something that new code names, and that neither side of the change has. */
export interface Unresolved {
  kind: 'module' | 'name' | 'member';
  path: string;
  line: number;
  name: string;
  /** The qualified name of the symbol that holds the use; empty at the top level. */
  within: string;
  /** The module or type that lacks a member. */
  holder?: string;
  /** Why the code may work all the same. */
  doubt?: string;
  /** Where its file was looked for. */
  paths?: string[];
}

type Missing = Extract<Meaning, { kind: 'missing' }>;

/** How many files of the base are read to see whether they already use a name that does not resolve. */
const MAX_PRECEDENTS = 15;
const MAY_BE_ADDED = 'A subclass or other code may add it while the program runs.';

/** The files of the base that hold a name, starting with the earlier version of the file in question. */
async function findPrecedents(
  { base: { codebase }, structure }: Comparison,
  file: SourceFile,
  name: string,
): Promise<SourceFile[]> {
  const paths = await codebase.mentioning(name, codebase.sourcesOf(file.language.family));
  const before = structure.changeOf(file)?.base;
  return [...(before ? [before] : []), ...(await codebase.files(paths.slice(0, MAX_PRECEDENTS)))];
}

/** If the base already uses a name that does not resolve, something that Assay cannot see supplies it. */
async function wasAlreadyMissing(comparison: Comparison, { file, use }: FileUse): Promise<boolean> {
  for (const other of await findPrecedents(comparison, file, use.name))
    for (const old of usesIn(other, use.name))
      if ((await comparison.base.meaningOf(other, old)).kind === 'missing') return true;
  return false;
}

async function wasModuleAlreadyMissing(
  comparison: Comparison,
  file: SourceFile,
  { module }: Import,
): Promise<boolean> {
  const lastPart = (one: string): string => one.split(/[/\\]/).at(-1) ?? '';
  for (const other of await findPrecedents(comparison, file, lastPart(module)))
    for (const old of other.imports.filter((one) => lastPart(one.module) === lastPart(module)))
      if ((await comparison.base.moduleOf(other, old)).kind === 'missing') return true;
  return false;
}

async function checkImport(
  comparison: Comparison,
  file: SourceFile,
  imported: Import,
): Promise<Unresolved | undefined> {
  const now = await comparison.tip.moduleOf(file, imported);
  // Where a module's path is made of names, as in Java, the missing name is reported as a use.
  if (now.kind !== 'missing' || !now.paths || isFound(await comparison.base.moduleOf(file, imported)))
    return undefined;
  if (await wasModuleAlreadyMissing(comparison, file, imported)) return undefined;
  const [line, name] = [imported.line, imported.module.replace(/^self::/, '')];
  return { kind: 'module', path: file.path, line, name, within: '', doubt: now.doubt, paths: now.paths };
}

/** The import that a use's chain starts from, if any. */
function findRootImport({ file, use }: FileUse): Import | undefined {
  const [head = ''] = use.chain;
  return head.startsWith(IMPORT_MARK)
    ? file.imports[Number(head.slice(1))]
    : file.imports.find(
        ({ local, container }) => local === head && (container === TOP_LEVEL || container === use.container),
      );
}

/** What a use takes its name from: a module, a type or a value. Undefined for a bare name. */
async function findHolder({ tip }: Comparison, { file, use }: FileUse): Promise<Meaning | undefined> {
  if (use.chain.length > 1) {
    const chain = use.chain.slice(0, -1);
    // `meaningOf` takes a use, and a qualifier may be a type or a value.
    const asValue = await tip.meaningOf(file, { ...use, chain, kind: 'value' });
    return asValue.kind === 'missing' ? tip.meaningOf(file, { ...use, chain, kind: 'type' }) : asValue;
  }
  const imported = findRootImport({ file, use });
  return imported && tip.moduleOf(file, imported);
}

function describeHolder(holder: Meaning, { file, use }: FileUse): string {
  const [symbol] = holder.kind === 'instance' ? holder.types : symbolsOf(holder);
  if (symbol) return fullName(symbol);
  const root = findRootImport({ file, use });
  const isModuleItself = use.chain.length === 1 || (use.chain.length === 2 && root?.name === undefined);
  return (isModuleItself && root?.module) || (expandChain(file, use.chain).at(-2) ?? '');
}

/** Where a value can have more members than its declared type, only a call of a name that nothing has is reported. */
async function checkLooseMember(
  { tip: { codebase } }: Comparison,
  { file, use }: FileUse,
  holder: Meaning,
): Promise<Meaning> {
  if (await isAssignedAnywhere(codebase, use.name, file.language)) return UNKNOWN;
  if (holder.kind === 'module') return MISSING;
  const types = holder.kind === 'instance' ? holder.types : symbolsOf(holder);
  if (!use.call || types.some(({ definition }) => /Mixin/i.test(definition.name))) return UNKNOWN;
  if ((await findDefinitions(codebase, use.name, file.language.family)).length > 0) return UNKNOWN;
  const isOpen = [file, ...types.map((type) => type.file)].some(({ language }) => language.openObjects);
  return isOpen ? { kind: 'missing', doubt: MAY_BE_ADDED } : MISSING;
}

/** `judged` holds the file's missing uses so far. Judging one reads every use of its name, so repeats are passed over. */
async function checkUse(
  comparison: Comparison,
  fileUse: FileUse,
  judged: Set<string>,
): Promise<Unresolved | undefined> {
  const { file, use } = fileUse;
  const { tip } = comparison;
  const now = await tip.meaningOf(file, use);
  if (now.kind !== 'missing') return undefined;
  const wording = JSON.stringify([
    use.chain,
    use.kind,
    Boolean(use.call),
    use.chain.length > 1 && use.container,
  ]);
  if (judged.has(wording)) return undefined;
  judged.add(wording);
  const root = findRootImport(fileUse);
  const isImport = use.kind === 'import' && !root?.implied;
  // A broken import is reported once, where it stands. Names in strings and pytest fixtures are only likely imports.
  if (use.chain.length === 1 && root && use.kind !== 'import') return undefined;
  if ((root?.implied && !file.language.exactTypes) || (now.doubt && !isImport)) return undefined;
  const holder = await findHolder(comparison, fileUse);
  if (holder && (!isFound(holder) || (holder.kind === 'module' && holder.module.uncertain))) return undefined;
  // What the base had, and the change took away, is a broken reference.
  if (isFound(await meaningOnBase(comparison, fileUse))) return undefined;

  const opinions = [
    now,
    (await tip.codebase.modulesOf(file.language)?.confirmMissing?.(file, use, holder)) ?? MISSING,
  ];
  if (holder && !file.language.exactTypes) opinions.push(await checkLooseMember(comparison, fileUse, holder));
  if (
    !opinions.every((one): one is Missing => one.kind === 'missing') ||
    (await wasAlreadyMissing(comparison, fileUse))
  )
    return undefined;
  return {
    ...placeOf(fileUse),
    name: use.chain.length === 1 ? (root?.name ?? use.name) : use.name,
    kind: holder ? 'member' : 'name',
    holder: holder && describeHolder(holder, fileUse),
    doubt: opinions.find(({ doubt }) => doubt)?.doubt,
    paths: now.paths,
  };
}

/** C and C++ have no modules to look a name up in, but a struct's fields are known. */
async function checkField(comparison: Comparison, fileUse: FileUse): Promise<Unresolved | undefined> {
  const { base, tip } = comparison;
  const { file, use } = fileUse;
  // In C++, templates and names that namespaces repeat would make too many of these wrong.
  const record = file.language.id === 'c' && (await findRecordWithoutField(tip.codebase, fileUse));
  if (!record) return undefined;
  // If the base does the same, the struct is only one platform's copy of a system type.
  for (const other of await findPrecedents(comparison, file, `${record.definition.name} ${use.name}`))
    for (const old of usesIn(other, use.name))
      if (await findRecordWithoutField(base.codebase, { file: other, use: old })) return undefined;
  const doubt = 'A macro or a system header may supply it.';
  return { ...placeOf(fileUse), kind: 'member', holder: fullName(record), doubt };
}

async function findUnresolvedIn(
  comparison: Comparison,
  file: SourceFile,
  diff: DiffedFile,
): Promise<Unresolved[]> {
  const added = addedLines(diff);
  const isNew = ({ line }: { line: number }): boolean => added.has(line) && !isTolerated(file, line);
  const found = new Map<string, Unresolved | undefined>();
  for (const imported of file.imports.filter((one) => isNew(one) && !one.implied)) {
    const key = `module ${imported.module}`;
    if (!found.has(key)) found.set(key, await checkImport(comparison, file, imported));
  }
  const uses = usesOnLines(file, added).filter(isNew);
  const judged = new Set<string>();
  for (const use of uses.sort((a, b) => a.line - b.line)) {
    await comparison.tip.codebase.pause();
    const one = await (isC(file)
      ? checkField(comparison, { file, use })
      : checkUse(comparison, { file, use }, judged));
    const key = `${one?.holder} ${one?.name}`;
    if (!found.has(key)) found.set(key, one);
  }
  return [...found.values()].filter((one) => one !== undefined);
}

/** The first use, in each changed file, of each thing that its new lines name and the repository does not have. */
export async function findUnresolved(
  comparison: Comparison,
  isWanted: (path: string) => boolean,
): Promise<Unresolved[]> {
  const found = await comparison.tip.codebase.each(comparison.structure.files, async ({ tip, diff }) =>
    tip && (tip.language.modules || isC(tip)) && isWanted(tip.path)
      ? findUnresolvedIn(comparison, tip, diff)
      : [],
  );
  return found.flat();
}
