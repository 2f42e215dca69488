import { remember } from '#contract/remember.ts';
import {
  MISSING,
  UNKNOWN,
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
import { siteOf } from '../located.ts';
import { isFound } from './meanings.ts';

/** Bounds the work on one name where `*` imports or supertypes form a dense graph. */
const MAX_STEPS = 3000;

/** One lookup in progress. It takes one step at a time, so a step that is already under way is a cycle. */
export abstract class Walk implements Lookup {
  readonly codebase: Codebase;
  readonly modules: Modules | undefined;
  readonly #settled: Map<object, Map<string, Meaning>>;
  readonly #active = new Set<string>();
  readonly #ids = new Map<object, number>();
  #steps = 0;
  /** How often a cycle or the limit has decided an answer. */
  #cuts = 0;

  /** `settled` outlives the walk, and holds what imports and supertypes were found to mean. */
  constructor(codebase: Codebase, language: Language, settled: Map<object, Map<string, Meaning>>) {
    this.codebase = codebase;
    this.modules = codebase.modulesOf(language);
    this.#settled = settled;
  }

  abstract evaluate(site: Site, chain: Chain, usage?: Usage): Promise<Meaning>;
  abstract member(of: Meaning, name: string, usage?: Usage): Promise<Meaning>;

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

  /** One of a definition's own chains. A broken one counts as unknown, so it is reported once and not at each use. */
  async follow(symbol: Located, chain: Chain | undefined, usage: Usage = 'value'): Promise<Meaning> {
    if (!chain) return UNKNOWN;
    const meaning = await this.once(chain, symbol.file.path, () =>
      this.evaluate(siteOf(symbol), chain, usage),
    );
    return meaning.kind === 'missing' ? UNKNOWN : meaning;
  }

  /** Runs `work`, unless the same key is already being worked on: that is a cycle, and gives "missing". */
  async guard(key: string, work: () => Promise<Meaning>): Promise<Meaning> {
    const isCycle = this.#active.has(key);
    if (isCycle || (this.#steps += 1) > MAX_STEPS) {
      this.#cuts += 1;
      return isCycle ? MISSING : UNKNOWN;
    }
    this.#active.add(key);
    const meaning = await work();
    this.#active.delete(key);
    return meaning;
  }

  /** Like `guard`, and keeps an answer that no cycle or limit can have cut short. */
  async once(subject: object, aspect: string, work: () => Promise<Meaning>): Promise<Meaning> {
    const known = this.#knownOf(subject);
    const settled = known.get(aspect);
    if (settled) return settled;
    const meaning = await this.guard(`${this.#idOf(subject)} ${aspect}`, work);
    if (isFound(meaning) || meaning.kind === 'external') known.set(aspect, meaning);
    return meaning;
  }

  /** Keeps any answer, even "missing", for later walks, unless this one met a cycle or the limit on the way to it. */
  async share(subject: object, aspect: string, work: () => Promise<Meaning>): Promise<Meaning> {
    const known = this.#knownOf(subject);
    const cuts = this.#cuts;
    const meaning = known.get(aspect) ?? (await work());
    if (this.#cuts === cuts) known.set(aspect, meaning);
    return meaning;
  }

  isFollowing(imported: Import): boolean {
    const prefix = `${this.#idOf(imported)} `;
    const isCycle = this.#active.values().some((key) => key.startsWith(prefix));
    if (isCycle) this.#cuts += 1;
    return isCycle;
  }

  #knownOf(subject: object): Map<string, Meaning> {
    return remember(this.#settled, subject, () => new Map<string, Meaning>());
  }

  #idOf(subject: object): number {
    if (!this.#ids.has(subject)) this.#ids.set(subject, this.#ids.size);
    return this.#ids.get(subject) as number;
  }
}
