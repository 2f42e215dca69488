import { byPath } from '#contract/order.ts';
import { remember } from '#contract/remember.ts';
import type { Reference, Resolution } from '#contract/symbols.ts';
import { splitLines } from '../../../git/index.ts';
import { isCallable, isType, type Located, type Meaning, type SourceFile } from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { definitionsNamed, fullName, isMember, keyOf, locate } from '../located.ts';
import { chooseOverloads, findMismatch } from './calls.ts';
import { Candidates, type FileUse } from './candidates.ts';
import { symbolsOf } from './meanings.ts';
import type { Resolver } from './resolver.ts';

export interface Edge extends FileUse {
  target: Located;
  resolution: Resolution;
}

const MAX_TEXT_LENGTH = 200;

/** Every definition of a name in one family of languages. */
export function findDefinitions(
  codebase: Codebase,
  name: string,
  family: string,
): Promise<readonly Located[]> {
  return codebase.once(`sameNamed ${family} ${name}`, async () => {
    const files = await codebase.files(await codebase.mentioning(name, codebase.sourcesOf(family)));
    return files.flatMap((file) => definitionsNamed(file, name).map((definition) => ({ file, definition })));
  });
}

/** Whether a use that could not be resolved has the right form to be of this symbol. */
export function mayMean({ file, use }: FileUse, symbol: Located): boolean {
  const { definition } = symbol;
  if (use.name !== definition.name) return false;
  if (use.kind !== 'import' && file.language.accepts?.(definition, use.kind) === false) return false;
  if (use.kind === 'type' && isCallable(definition)) return false;
  if (!file.language.modules) return file.language.mayMean?.(file, use, symbol) ?? true;
  const isBare = use.chain.length === 1;
  return isMember(symbol) ? !isBare || file.language.implicitMembers === true : isBare;
}

/** A call on a supertype, or on an interface, may reach the target when the program runs. */
async function mayDispatch(resolver: Resolver, meaning: Meaning, target: Located): Promise<boolean> {
  const [declared] = symbolsOf(meaning);
  if (!declared || !isMember(declared) || target.definition.kind !== 'method') return false;
  const [declarer, owner] = [await resolver.ownerOf(declared), await resolver.ownerOf(target)];
  if (!declarer || !owner || keyOf(declarer) === keyOf(owner)) return false;
  return (
    declarer.definition.kind === 'interface' || (await resolver.findAncestors(owner)).has(keyOf(declarer))
  );
}

async function edgesOf(
  resolver: Resolver,
  candidate: FileUse,
  byKey: Map<string, Located>,
  sameNamed: readonly Located[],
): Promise<Edge[]> {
  const { file, use } = candidate;
  const meaning = await resolver.meaningOf(file, use);
  const symbols = symbolsOf(meaning);
  const constructs = use.call && symbols.some(({ definition }) => isType(definition));
  const callees = constructs ? await resolver.calleesOf(meaning) : symbols;
  const call = file.language.hasOverloads ? use.call : undefined;
  const chosen = call ? chooseOverloads(call, callees) : callees;
  // Overrides and prototypes have the same parameters. Overloads that the call does not tell apart do not.
  const parameterLists = new Set(
    chosen.map(({ definition }) => definition.parameters?.map(({ type }) => type).join()),
  );
  const isAmbiguous = file.language.hasOverloads && use.kind === 'call' && parameterLists.size > 1;
  const edges = new Map<string, Edge>();
  for (const symbol of constructs ? [...chosen, ...symbols] : chosen) {
    const target = byKey.get(keyOf(symbol));
    const resolution = isAmbiguous && isCallable(symbol.definition) ? 'name-only' : 'resolved';
    if (target) edges.set(keyOf(target), { file, use, target, resolution });
  }
  const considered = new Set([...symbols, ...callees].map(keyOf));
  for (const target of sameNamed) {
    if (considered.has(keyOf(target)) || !mayMean(candidate, target)) continue;
    // Outside Java, a default or a receiver may be declared where the parameters do not show it.
    if (call && file.language.modules && findMismatch(call, target.definition, true)) continue;
    const isPossible =
      meaning.kind === 'unknown' ? !meaning.inherited : await mayDispatch(resolver, meaning, target);
    if (isPossible) edges.set(keyOf(target), { file, use, target, resolution: 'name-only' });
  }
  return [...edges.values()];
}

/** Every use of these symbols: resolved ones first, then by place. `wantsNameOnly` picks the files whose name-only uses count. */
export async function findEdges(
  resolver: Resolver,
  targets: readonly Located[],
  wantsNameOnly: (file: SourceFile) => boolean = () => true,
): Promise<Edge[]> {
  const { codebase } = resolver;
  const byKey = new Map(targets.map((target) => [keyOf(target), target]));
  const byName = Map.groupBy(targets, ({ definition }) => definition.name);
  const found = await codebase.each(
    Map.groupBy(targets, ({ file }) => file.language.family),
    async ([family, members]) => {
      const candidates = new Candidates(codebase, family);
      await codebase.each(members, (target) => candidates.addSymbol(target));
      return codebase.each(candidates.uses, (one) =>
        edgesOf(resolver, one, byKey, (wantsNameOnly(one.file) && byName.get(one.use.name)) || []),
      );
    },
  );
  return found
    .flat(2)
    .sort(
      (a, b) =>
        Number(a.resolution !== 'resolved') - Number(b.resolution !== 'resolved') ||
        byPath(a.file, b.file) ||
        a.use.line - b.use.line ||
        a.use.column - b.use.column,
    );
}

/** Puts edges in the form in which they are shown, reading each file once. */
export class ReferenceWriter {
  readonly #codebase: Codebase;
  readonly #lines = new Map<SourceFile, Promise<string[]>>();

  constructor(codebase: Codebase) {
    this.#codebase = codebase;
  }

  async write({ file, use, resolution }: Omit<Edge, 'target'>): Promise<Reference> {
    const read = async (): Promise<string[]> =>
      splitLines((await this.#codebase.snapshot.readText(file.path)) ?? '');
    const text =
      (await remember(this.#lines, file, read))[use.line - 1]?.trim().slice(0, MAX_TEXT_LENGTH) ?? '';
    const holder = locate(file, use.container);
    const { line, column, name, kind } = use;
    return {
      path: file.path,
      line,
      column,
      name,
      kind,
      resolution,
      within: holder ? fullName(holder) : null,
      text,
    };
  }
}
