import { remember } from '#contract/remember.ts';
import {
  EXTERNAL,
  MISSING,
  UNKNOWN,
  type Located,
  type Lookup,
  type Meaning,
  type Project,
  type SourceFile,
} from '../language.ts';
import { COMMON_MEMBERS } from './built-ins.ts';
import type { Macros } from './macros.ts';

/** Where a type gets members from, beyond its own body. */
export class Impls {
  readonly #project: Project;
  readonly #macros: Macros;
  readonly #mentioning = new Map<string, Promise<string[]>>();

  constructor(project: Project, macros: Macros) {
    this.#project = project;
    this.#macros = macros;
  }

  async filesFor({ file, definition: { kind, name } }: Located): Promise<readonly string[]> {
    return kind === 'module' || kind === 'trait' ? [file.path] : this.#pathsWith(`impl ${name}`);
  }

  async unseenMember(type: Located, name: string, lookup: Lookup): Promise<Meaning> {
    if (COMMON_MEMBERS.has(name)) return EXTERNAL;
    const mayHaveIt =
      (await this.#derefsOutOfSight(type, lookup)) ||
      (await this.#mayBeShared(type, name, lookup)) ||
      (await this.#mayBeExpanded(type, name));
    return mayHaveIt ? UNKNOWN : MISSING;
  }

  #pathsWith(words: string): Promise<string[]> {
    return remember(this.#mentioning, words, () => this.#project.mentioning(words));
  }

  async #filesWith(words: string): Promise<SourceFile[]> {
    const files = await Promise.all((await this.#pathsWith(words)).map((path) => this.#project.file(path)));
    return files.filter((file) => file !== null);
  }

  async #derefsOutOfSight({ definition: type }: Located, lookup: Lookup): Promise<boolean> {
    for (const file of await this.#filesWith(`Deref ${type.name}`)) {
      for (const { name, owner, value, container } of file.definitions) {
        if (name !== 'Target' || owner?.at(-1) !== type.name) continue;
        if (!value || (await lookup.evaluate({ file, container }, value, 'type')).kind !== 'symbols')
          return true;
      }
    }
    return false;
  }

  /** A trait may have a blanket `impl`, and an `impl` may be for an alias. */
  async #mayBeShared({ definition: type }: Located, name: string, lookup: Lookup): Promise<boolean> {
    for (const file of await this.#filesWith(name)) {
      for (const { owner, container } of file.definitions.filter((one) => one.name === name)) {
        const holder = file.definitions[container];
        if (holder?.kind === 'trait' && holder.name !== type.name) return true;
        const meaning = owner && (await lookup.evaluate({ file, container }, owner, 'type'));
        if (meaning?.kind === 'unknown') return true;
        if (meaning?.kind === 'symbols' && meaning.symbols.some((one) => one.definition.kind === 'type'))
          return true;
      }
    }
    return false;
  }

  /** A macro that is given the type, or is called in its `impl`, may write the member. */
  async #mayBeExpanded({ definition: type }: Located, name: string): Promise<boolean> {
    for (const file of await this.#filesWith(type.name)) {
      for (const imported of file.imports) {
        const isAboutType = imported.module.split(' ').includes(type.name, 1);
        if (isAboutType && (await this.#macros.mayDefine(file, imported, name))) return true;
      }
    }
    return false;
  }
}
