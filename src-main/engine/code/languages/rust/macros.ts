import { remember } from '#contract/remember.ts';
import type { Import } from '../file-symbols.ts';
import type { Located, Project, SourceFile } from '../language.ts';
import { PLAIN_MACROS, STANDARD_MACROS } from './built-ins.ts';
import { FORMS } from './forms.ts';
import type { Manifests } from './manifests.ts';

/** These make up names that are written nowhere. */
const JOINS_NAMES = /\[<|\$\{concat\b|\bconcat_idents\b|\binclude\s*!/;

/** What the repository's `macro_rules!` are, and what they may define. Nothing is expanded. */
export class Macros {
  readonly #project: Project;
  readonly #manifests: Manifests;
  readonly #writers = new Map<string, Promise<string[]>>();
  readonly #named = new Map<string, Promise<Located[]>>();
  readonly #writable = new Map<string, Promise<Set<string>>>();
  #paths: Promise<string[]> | undefined;

  constructor(project: Project, manifests: Manifests) {
    this.#project = project;
    this.#manifests = manifests;
  }

  named(name: string): Promise<Located[]> {
    return remember(this.#named, name, async () => {
      const files = await Promise.all((await this.#writersOf(name)).map((path) => this.#project.file(path)));
      return files
        .flatMap((file) => file?.definitions.map((definition) => ({ file, definition })) ?? [])
        .filter(({ definition }) => definition.kind === 'macro' && definition.name === name);
    });
  }

  /** Also true of one inside a function or another macro's input, which is no definition. */
  async isWritten(name: string): Promise<boolean> {
    return (await this.#writersOf(name)).length > 0;
  }

  /** A macro is seen by whatever follows it in its crate, so the nearest ones are taken. */
  async seenFrom({ path }: SourceFile, name: string): Promise<Located[]> {
    const all = await this.named(name);
    const here = all.filter(({ file }) => file.path === path);
    if (here.length > 0 || STANDARD_MACROS.has(name)) return here;
    const near = all.filter(
      ({ file }) => this.#manifests.folderOf(file.path) === this.#manifests.folderOf(path),
    );
    return near.length > 0 ? near : all.filter(({ definition }) => definition.visibility === 'public');
  }

  /** For an import that stands for a macro call or a derive. */
  async mayDefine(file: SourceFile, { form, module }: Import, name: string): Promise<boolean> {
    if (form === FORMS.derived) return name !== module && name.includes(module);
    if (form !== FORMS.expansion) return false;
    const [macro = '', ...words] = module.split(' ');
    if (words.includes(name) || words.includes('*')) return true;
    if (PLAIN_MACROS.has(macro)) return false;
    if ((await this.seenFrom(file, macro)).length === 0) return true;
    const writable = await remember(this.#writable, macro, () => this.#wordsOf(macro));
    return writable.has(name) || writable.has('*');
  }

  /** The words in a macro's rules and in those that it calls, with `*` if it may make up others. */
  async #wordsOf(first: string): Promise<Set<string>> {
    const words = new Set<string>();
    const macros = new Set([first]);
    for (const macro of macros) {
      for (const { file, definition } of await this.named(macro)) {
        const lines = ((await this.#project.readText(file.path)) ?? '').split('\n');
        const rules = lines.slice(definition.startLine - 1, definition.endLine).join('\n');
        if (JOINS_NAMES.test(rules)) words.add('*');
        for (const [, word = '', isCalled] of rules.matchAll(/(\w+)(!)?/g))
          (isCalled ? macros : words).add(word);
      }
    }
    return words;
  }

  #writersOf(name: string): Promise<string[]> {
    return remember(this.#writers, name, async () => {
      const writers: string[] = [];
      const paths = await (this.#paths ??= this.#project.mentioning('macro_rules'));
      for (const path of await this.#project.mentioning(name, paths)) {
        const written = (await this.#project.readText(path))?.matchAll(/\bmacro_rules\s*!\s*(\w+)/g);
        if (written?.some((match) => match[1] === name)) writers.push(path);
      }
      return writers;
    });
  }
}
