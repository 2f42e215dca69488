import { AssayError } from '#contract/errors.ts';
import type { DefinitionLink, SkippedFile } from '#contract/finding.ts';
import type {
  BlastRadius,
  CodeSymbol,
  Impact,
  Place,
  Reference,
  StructuralDiff,
  SymbolChange,
} from '#contract/symbols.ts';
import type { Change } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { findBreaks } from './changes/breaks.ts';
import type { Comparison } from './changes/comparison.ts';
import { findBreakAt, linkDefinitions } from './changes/definition-links.ts';
import type { Break } from './changes/diagnosis.ts';
import { blastRadii, findDirectUses, findImpact } from './changes/impact.ts';
import { describeChange, describeStructure, idOf, readStructure } from './changes/structure.ts';
import { findUnreadUsers } from './changes/unread-users.ts';
import { findUnresolved, type Unresolved } from './changes/unresolved.ts';
import { findUntested } from './changes/untested.ts';
import { findNewConflicts, type Conflict } from './includes/declarations.ts';
import { ReferenceWriter } from './resolving/references.ts';
import type { Resolver } from './resolving/resolver.ts';
import { SnapshotSymbols, type Catalogue } from './snapshot-symbols.ts';

export interface OpenSnapshot {
  resolver: Resolver;
  catalogue: Catalogue;
}

/** What can be asked about a change. Each answer parses outward from the changed files, and only as far as it must. */
export class ChangeSymbols {
  readonly base: SnapshotSymbols;
  readonly tip: SnapshotSymbols;
  readonly #sides: Omit<Comparison, 'structure'>;
  #comparison: Promise<Comparison> | undefined;
  #breaks: Promise<Break[]> | undefined;
  #directUses: ReturnType<typeof findDirectUses> | undefined;

  constructor(change: Change, base: OpenSnapshot, tip: OpenSnapshot) {
    this.base = new SnapshotSymbols(base.resolver, base.catalogue);
    this.tip = new SnapshotSymbols(tip.resolver, tip.catalogue);
    const touched = new Set(change.files.flatMap(({ path, oldPath }) => [path, oldPath]));
    this.#sides = { change, base: base.resolver, tip: tip.resolver, touches: (path) => touched.has(path) };
  }

  async diff(): Promise<StructuralDiff> {
    return describeStructure((await this.compare()).structure);
  }

  /** `id` is that of a `SymbolChange` in `diff()`. */
  async impact(id: string): Promise<Impact> {
    const comparison = await this.compare();
    const pair = comparison.structure.changed.find((one) => idOf(one) === id);
    if (pair) return findImpact(comparison, pair);
    throw new AssayError('SYMBOL_NOT_FOUND', `This change has no changed symbol with the id "${id}".`, {
      hint: 'Take the id from the list of structural changes.',
    });
  }

  /** Each changed symbol that has users in files which the change leaves alone, with those uses. */
  async outsideUses(): Promise<{ change: SymbolChange; uses: Reference[] }[]> {
    const comparison = await this.compare();
    const writer = new ReferenceWriter(comparison.tip.codebase);
    const found = [];
    for (const [pair, edges] of await (this.#directUses ??= findDirectUses(comparison))) {
      const outside = edges.filter(({ file }) => !comparison.touches(file.path));
      const uses = await Promise.all(outside.map((edge) => writer.write(edge)));
      if (uses.length > 0) found.push({ change: describeChange(pair), uses });
    }
    return found;
  }

  /** Widest first. */
  async blastRadius(): Promise<BlastRadius[]> {
    const comparison = await this.compare();
    return blastRadii(comparison, await (this.#directUses ??= findDirectUses(comparison)));
  }

  breaks(): Promise<Break[]> {
    return (this.#breaks ??= this.compare().then(findBreaks));
  }

  /** Of a name on the tip whose definition the change removed, renamed or moved. Empty for any other. */
  async lostDefinition(place: Place): Promise<DefinitionLink[]> {
    const lines = splitLines((await this.#sides.change.tip.readText(place.path)) ?? '');
    const found = findBreakAt(await this.breaks(), place, lines[place.line - 1] ?? '');
    return found ? linkDefinitions(found) : [];
  }

  /** What new code names and the repository does not have, in the files that `isWanted` picks. */
  async unresolved(isWanted: (path: string) => boolean): Promise<Unresolved[]> {
    return findUnresolved(await this.compare(), isWanted);
  }

  /** Definitions in C and C++ that the change puts at odds with their declarations. */
  async conflicts(): Promise<Conflict[]> {
    return findNewConflicts(await this.compare());
  }

  /** Unchanged files that may use what the change alters, in code that Assay cannot read. */
  async unreadUsers(): Promise<SkippedFile[]> {
    return findUnreadUsers(await this.compare());
  }

  async untested(): Promise<CodeSymbol[]> {
    return findUntested(await this.compare());
  }

  /** Files outside the change that an answer so far needed and could not parse. */
  get unreadOutside(): SkippedFile[] {
    const { tip, touches } = this.#sides;
    return tip.codebase.skipped.filter(({ path }) => !touches(path));
  }

  /** Both sides and their paired symbols, for questions that are answered elsewhere in `code`. */
  compare(): Promise<Comparison> {
    const { change, base, tip } = this.#sides;
    const compare = async (): Promise<Comparison> => ({
      ...this.#sides,
      structure: await readStructure(change, base.codebase, tip.codebase),
    });
    return (this.#comparison ??= compare());
  }
}
