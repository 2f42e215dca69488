import { remember } from '#contract/remember.ts';
import { isCallable, isType, type Located, type SourceFile } from '../../languages/index.ts';
import type { DiffedFile } from '../../../change/index.ts';
import { containerName, definitionsIn, fullName, locateAll, parentOf } from '../located.ts';

export interface ParsedChange {
  diff: DiffedFile;
  base: SourceFile | null;
  tip: SourceFile | null;
}

/** One symbol across the change. At least one side is there. */
export interface Pair {
  base: Located | null;
  tip: Located | null;
}

type Key = (symbol: Located) => string | undefined;
type Pause = () => Promise<void>;

const SYMBOLS_PER_PAUSE = 1000;

function sortOf({ definition }: Located): string {
  return isCallable(definition) ? 'callable' : isType(definition) ? 'type' : 'value';
}

/** An edit's place among those of its file, and the first line after it. */
interface EditPlace {
  index: number;
  end: number;
}

type EditsByLine = (EditPlace | undefined)[];

function editsByLine({ hunks }: DiffedFile, side: 'base' | 'tip'): EditsByLine {
  const byLine: EditsByLine = [];
  for (const [index, edit] of hunks.flatMap(({ edits }) => edits).entries()) {
    const start = edit[`${side}Start`];
    const place = { index, end: start + edit[`${side}Count`] };
    while (byLine.length < place.end) byLine.push(byLine.length < start ? undefined : place);
  }
  return byLine;
}

/** Matches the definitions of a change's two sides, trying the strictest match first. */
class Pairing {
  readonly pairs: Pair[] = [];
  readonly #left = { base: new Set<Located>(), tip: new Set<Located>() };
  /** The same value for a definition and its counterpart. */
  readonly #identities = new Map<SourceFile, Map<number, number>>();
  readonly #changes = new Map<SourceFile, ParsedChange>();
  readonly #edits = new Map<SourceFile, EditsByLine>();
  readonly #pause: Pause;

  constructor(changes: readonly ParsedChange[], pause: Pause) {
    this.#pause = pause;
    for (const change of changes) {
      for (const side of ['base', 'tip'] as const) {
        const file = change[side];
        if (!file) continue;
        this.#changes.set(file, change);
        this.#identities.set(file, new Map());
        for (const symbol of locateAll(file)) this.#left[side].add(symbol);
      }
    }
  }

  async run(): Promise<Pair[]> {
    const place = (symbol: Located): string => `${this.#changeOf(symbol).diff.path} ${fullName(symbol)}`;
    const content = ({ definition }: Located): string => `${definition.signatureHash} ${definition.bodyHash}`;
    await this.#match((one) => `${place(one)} ${content(one)}`, 'inOrder');
    await this.#match((one) => `${place(one)} ${one.definition.signatureHash}`, 'inOrder');
    await this.#match((one) => `${place(one)} ${sortOf(one)}`, 'inOrder');
    await this.#match(place, 'inOrder');

    // Containers go first, so that their members can follow them.
    for (const isTurn of [(one: Located) => !parentOf(one), () => true]) {
      const only =
        (key: Key): Key =>
        (one) =>
          isTurn(one) ? key(one) : undefined;
      await this.#match(
        only((one) => `${one.definition.name} ${sortOf(one)} ${this.#substance(one)}`),
        'unique',
      );
      await this.#match(
        only((one) => `${fullName(one)} ${one.definition.kind} ${one.file.language.family}`),
        'unique',
      );
      await this.#match(
        only((one) => this.#renameKey(one)),
        'unique',
      );
      await this.#match(
        only((one) => this.#editKey(one)),
        'unique',
      );
      for (let before = -1; before < this.pairs.length;) {
        before = this.pairs.length;
        await this.#match((one) => this.#memberKey(one), 'inOrder');
      }
    }
    for (const base of this.#left.base) this.pairs.push({ base, tip: null });
    for (const tip of this.#left.tip) this.pairs.push({ base: null, tip });
    return this.pairs;
  }

  #changeOf({ file }: Located): ParsedChange {
    return this.#changes.get(file) as ParsedChange;
  }

  #identityOf(symbol: Located | undefined): number | undefined {
    return symbol && this.#identities.get(symbol.file)?.get(symbol.definition.index);
  }

  /** Its code, with the names of its members. A one-line member is too short to match outside its own scope. */
  #substance(symbol: Located): string {
    const { definition } = symbol;
    const members = isCallable(definition) ? [] : definitionsIn(symbol);
    const isOneLiner = parentOf(symbol) && definition.startLine === definition.endLine;
    const home = isOneLiner ? this.#scopeOf(symbol) : '';
    return `${home} ${definition.signatureHash} ${definition.bodyHash} ${members.map(({ name }) => name).join()}`;
  }

  #scopeOf(symbol: Located): string {
    return `${this.#identityOf(parentOf(symbol)) ?? `${this.#changeOf(symbol).diff.path} ${containerName(symbol)}`}`;
  }

  #memberKey(symbol: Located): string | undefined {
    const parent = this.#identityOf(parentOf(symbol));
    return parent === undefined ? undefined : `${parent} ${symbol.definition.name}`;
  }

  /** The same code in the same scope. */
  #renameKey(symbol: Located): string | undefined {
    const { definition } = symbol;
    return definition.bodyHash === 0
      ? undefined
      : `${this.#scopeOf(symbol)} ${definition.kind} ${this.#substance(symbol)}`;
  }

  /** A name that was edited in place, while the rest of a longer definition was kept. */
  #editKey(symbol: Located): string | undefined {
    const { definition, file } = symbol;
    const { diff, base } = this.#changeOf(symbol);
    const edits = remember(this.#edits, file, () => editsByLine(diff, file === base ? 'base' : 'tip'));
    const edit = edits[definition.line];
    // A shared closing line or two is no evidence.
    if (!edit || edit.end > definition.endLine - 2) return undefined;
    return `${this.#scopeOf(symbol)} ${definition.kind} ${diff.path} ${edit.index}`;
  }

  async #match(key: Key, mode: 'inOrder' | 'unique'): Promise<void> {
    if (this.#left.base.size === 0 || this.#left.tip.size === 0) return;
    const tips = await this.#group(this.#left.tip, key);
    for (const [value, bases] of await this.#group(this.#left.base, key)) {
      const others = tips.get(value) ?? [];
      if (mode === 'unique' && (bases.length > 1 || others.length > 1)) continue;
      others.slice(0, bases.length).forEach((tip, index) => this.#pair(bases[index] as Located, tip));
    }
  }

  async #group(symbols: Iterable<Located>, key: Key): Promise<Map<string, Located[]>> {
    const groups = new Map<string, Located[]>();
    let seen = 0;
    for (const symbol of symbols) {
      if (seen++ % SYMBOLS_PER_PAUSE === 0) await this.#pause();
      const value = key(symbol);
      if (value !== undefined) remember(groups, value, () => []).push(symbol);
    }
    return groups;
  }

  #pair(base: Located, tip: Located): void {
    for (const symbol of [base, tip])
      this.#identities.get(symbol.file)?.set(symbol.definition.index, this.pairs.length);
    this.pairs.push({ base, tip });
    this.#left.base.delete(base);
    this.#left.tip.delete(tip);
  }
}

/** Every definition in the changed files, each with its counterpart if it has one. */
export function pairDefinitions(changes: readonly ParsedChange[], pause: Pause): Promise<Pair[]> {
  return new Pairing(changes, pause).run();
}
