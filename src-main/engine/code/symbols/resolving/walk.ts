import {
  CALL,
  DEFINITION_MARK,
  EXTERNAL,
  IMPORT_MARK,
  INSTANCE,
  isCallable,
  isType,
  MISSING,
  SUPER,
  UNKNOWN,
  UNKNOWN_VALUE,
  type Chain,
  type Import,
  type Language,
  type Located,
  type Lookup,
  type Meaning,
  type Modules,
  type Site,
  type Usage,
} from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { locate, siteOf } from '../located.ts';
import { found, isFound } from './meanings.ts';
import { lookUpMember } from './members.ts';
import { lookUpInModule, lookUpName } from './scopes.ts';

/** Bounds the work on one name where `*` imports or supertypes form a dense graph. */
const MAX_STEPS = 3000;

function usageBefore(next: string | undefined, last: Usage): Usage {
  if (next === undefined) return last;
  if (next === CALL) return 'call';
  return next === INSTANCE || next === SUPER ? 'type' : 'qualifier';
}

/** Follows one chain through scopes, imports and types. It takes one step at a time, which is how it sees cycles. */
export class Walk implements Lookup {
  readonly codebase: Codebase;
  readonly modules: Modules | undefined;
  readonly #settled: Map<object, Map<string, Meaning>>;
  readonly #active = new Set<string>();
  readonly #ids = new Map<object, number>();
  #steps = 0;

  /** `settled` outlives the walk, and holds what imports and supertypes were found to mean. */
  constructor(codebase: Codebase, language: Language, settled: Map<object, Map<string, Meaning>>) {
    this.codebase = codebase;
    this.modules = codebase.modulesOf(language);
    this.#settled = settled;
  }

  async evaluate(site: Site, chain: Chain, usage: Usage = 'value'): Promise<Meaning> {
    let meaning = await this.#start(site, chain[0] ?? UNKNOWN_VALUE, usageBefore(chain[1], usage));
    for (let at = 1; at < chain.length; at++) {
      const step = chain[at] as string;
      if (step === CALL) meaning = await this.#resultOf(meaning);
      else if (step === INSTANCE || step === SUPER) meaning = this.#instanceOf(meaning, step === SUPER);
      else meaning = await this.member(meaning, step, usageBefore(chain[at + 1], usage));
    }
    return meaning;
  }

  async member(of: Meaning, name: string, usage: Usage = 'value'): Promise<Meaning> {
    switch (of.kind) {
      case 'module':
        return lookUpInModule(this, of.module, name, usage);
      case 'symbols':
        return lookUpMember(this, of.symbols, name, usage, false);
      case 'instance': {
        const meaning = await lookUpMember(this, of.types, name, usage, of.supertypesOnly === true);
        return meaning.kind === 'symbols' ? { ...meaning, onInstance: true } : meaning;
      }
      default:
        return of.kind === 'unknown' ? UNKNOWN : of;
    }
  }

  /** The module of an import, before any name is taken from it. */
  async moduleOf({ file }: Site, imported: Import): Promise<Meaning> {
    const { modules } = this;
    const site = { file, container: imported.container };
    return modules ? this.once(imported, file.path, () => modules.resolve(site, imported, this)) : UNKNOWN;
  }

  async imported(site: Site, imported: Import, usage: Usage): Promise<Meaning> {
    const { name } = imported;
    const module = await this.moduleOf(site, imported);
    if (name === undefined && usage !== 'qualifier' && module.kind === 'module') {
      const value = async (): Promise<Meaning> =>
        (await this.modules?.moduleValue?.(module.module, this, usage)) ?? module;
      return this.guard(`value ${module.module.id}`, value);
    }
    if (name === undefined || name === '*') return module;
    return this.once(imported, `${usage} ${site.file.path}`, () => this.member(module, name, usage));
  }

  /** One of a definition's own chains. What is broken there is reported there, and not at each user. */
  async follow(symbol: Located, chain: Chain | undefined, usage: Usage = 'value'): Promise<Meaning> {
    if (!chain) return UNKNOWN;
    const meaning = await this.once(chain, symbol.file.path, () =>
      this.evaluate(siteOf(symbol), chain, usage),
    );
    return meaning.kind === 'missing' ? UNKNOWN : meaning;
  }

  /** Runs `work` unless it is already running further up, in which case this way leads nowhere. */
  async guard(key: string, work: () => Promise<Meaning>): Promise<Meaning> {
    if (this.#active.has(key)) return MISSING;
    if ((this.#steps += 1) > MAX_STEPS) return UNKNOWN;
    this.#active.add(key);
    const meaning = await work();
    this.#active.delete(key);
    return meaning;
  }

  /** Like `guard`, and keeps an answer that no cycle or limit can have cut short. */
  async once(subject: object, aspect: string, work: () => Promise<Meaning>): Promise<Meaning> {
    const known = this.#settled.get(subject) ?? new Map<string, Meaning>();
    this.#settled.set(subject, known);
    const settled = known.get(aspect);
    if (settled) return settled;
    const meaning = await this.guard(`${this.#idOf(subject)} ${aspect}`, work);
    if (isFound(meaning) || meaning.kind === 'external') known.set(aspect, meaning);
    return meaning;
  }

  isFollowing(imported: Import): boolean {
    const prefix = `${this.#idOf(imported)} `;
    return this.#active.values().some((key) => key.startsWith(prefix));
  }

  #idOf(subject: object): number {
    if (!this.#ids.has(subject)) this.#ids.set(subject, this.#ids.size);
    return this.#ids.get(subject) as number;
  }

  async #start(site: Site, head: string, usage: Usage): Promise<Meaning> {
    if (head === UNKNOWN_VALUE) return UNKNOWN;
    const index = /^.\d+$/.test(head) ? Number(head.slice(1)) : -1;
    const symbol = head.startsWith(DEFINITION_MARK) ? locate(site.file, index) : undefined;
    if (symbol) return found([symbol]);
    const imported = head.startsWith(IMPORT_MARK) ? site.file.imports[index] : undefined;
    return imported ? this.imported(site, imported, usage) : lookUpName(this, site, head, usage);
  }

  #instanceOf(type: Meaning, supertypesOnly: boolean): Meaning {
    if (type.kind === 'missing') return EXTERNAL;
    if (type.kind === 'symbols') return { kind: 'instance', types: type.symbols, supertypesOnly };
    return type.kind === 'external' ? type : UNKNOWN;
  }

  async #resultOf(callee: Meaning): Promise<Meaning> {
    if (callee.kind === 'missing') return EXTERNAL;
    if (callee.kind !== 'symbols') return UNKNOWN;
    const callables = callee.symbols.filter(({ definition }) => isCallable(definition) || definition.result);
    const [first] = callables;
    if (!first) {
      const types = callee.symbols.filter(({ definition }) => isType(definition));
      return types.length === callee.symbols.length ? { kind: 'instance', types } : UNKNOWN;
    }
    const results = new Set(callables.map(({ definition }) => definition.result?.join()));
    return results.size === 1 ? this.follow(first, first.definition.result) : UNKNOWN;
  }
}
