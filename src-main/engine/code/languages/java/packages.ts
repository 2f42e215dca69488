import { remember } from '#contract/remember.ts';
import { isType, TOP_LEVEL } from '../file-symbols.ts';
import type { Located, Project } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';

/** Files that are compiled, or turned into source, as a class of their own name. */
const OTHER_SOURCES = '.groovy .scala .aj .java.in .java.ftl .g4 .jj .jjt .flex .avsc .aidl'.split(' ');

function sharedDepth(a: readonly string[], b: readonly string[]): number {
  const depth = a.findIndex((part, index) => part !== b[index]);
  return depth < 0 ? a.length : depth;
}

/** Finds the types of a package in every source root, parsing only files that seem to declare the name. */
export class Packages {
  readonly #project: Project;
  readonly #folders: Map<string, string[]>;
  readonly #kotlin: string[];
  readonly #types = new Map<string, Promise<Located[] | undefined>>();

  constructor(project: Project) {
    this.#project = project;
    this.#folders = Map.groupBy(new Set(project.sources.map(folderOf)), nameOf);
    this.#kotlin = project.sources.filter((path) => !path.endsWith('.java'));
  }

  hasFolder(name: string): boolean {
    return this.#foldersOf(name).length > 0;
  }

  /** Whether the repository, rather than a library, is where this package would be. */
  isOwn(name: string, fromPackage = ''): boolean {
    const parts = name.split('.');
    if (/^javax?$/.test(parts[0] ?? '')) return this.hasFolder(name);
    if (name === fromPackage || sharedDepth(parts, fromPackage.split('.')) >= 3) return true;
    return parts.some((_, index) => this.hasFolder(parts.slice(0, index + 1).join('.')));
  }

  /** Its Java files. */
  async filesOf(name: string): Promise<string[]> {
    const files: string[] = [];
    for (const path of this.#filesIn(this.#foldersOf(name)))
      if (await this.#isIn(name, path)) files.push(path);
    return files;
  }

  /**
   * The top-level types of that name: where modules repeat one, those nearest to the folder `from`.
   * Undefined when something that is not Java, or that could not be read, may declare it.
   */
  async find(inPackage: string, name: string, from: string): Promise<Located[] | undefined> {
    return remember(this.#types, `${inPackage} ${name} ${from}`, () => this.#find(inPackage, name, from));
  }

  async #find(inPackage: string, name: string, from: string): Promise<Located[] | undefined> {
    let types = await this.#declaredBy(this.#project.filesNamed(`${name}.java`), inPackage, name);
    if (types?.length === 0) {
      const neighbours = this.#filesIn([...new Set([from, ...this.#foldersOf(inPackage)])]);
      types = await this.#declaredBy(await this.#seemingToDeclare(name, neighbours), inPackage, name);
    }
    if (!types || (types.length === 0 && (await this.#isCompiledFromElsewhere(inPackage, name))))
      return undefined;

    const nearness = ({ file }: Located): number =>
      sharedDepth(from.split('/'), folderOf(file.path).split('/'));
    const nearest = Math.max(...types.map(nearness));
    // The unnamed package is shared by programs that have nothing to do with each other.
    return types.filter((one) => (inPackage ? nearness(one) === nearest : folderOf(one.file.path) === from));
  }

  async #declaredBy(
    paths: readonly string[],
    inPackage: string,
    name: string,
  ): Promise<Located[] | undefined> {
    const types: Located[] = [];
    for (const path of paths) {
      if (paths.length > 1 && !(await this.#isIn(inPackage, path))) continue;
      const file = await this.#project.file(path);
      if (!file) return undefined;
      if ((file.package ?? '') !== inPackage) continue;
      const definition = file.definitions.find(
        (one) => one.name === name && one.container === TOP_LEVEL && isType(one),
      );
      if (definition) types.push({ file, definition });
      else if (file.errors.length > 0) return undefined;
    }
    return types;
  }

  async #isCompiledFromElsewhere(inPackage: string, name: string): Promise<boolean> {
    if (OTHER_SOURCES.some((ending) => this.#project.filesNamed(name + ending).length > 0)) return true;
    // Kotlin puts the functions of `Foo.kt` in a class `FooKt`.
    const facades = name.endsWith('Kt') ? this.#kotlin.filter((path) => `${stemOf(path)}Kt` === name) : [];
    for (const path of [...facades, ...(await this.#seemingToDeclare(name, this.#kotlin))])
      if (await this.#isIn(inPackage, path)) return true;
    return false;
  }

  async #seemingToDeclare(name: string, among: readonly string[]): Promise<string[]> {
    const word = name.replace(/\W/g, '\\$&');
    const declares = new RegExp(
      `(\\b(class|interface|enum|record|object)\\s+\`?|JvmName\\(")${word}(?![\\w$])`,
    );
    const paths: string[] = [];
    for (const path of await this.#project.mentioning(name, among))
      if (declares.test((await this.#project.readText(path)) ?? '')) paths.push(path);
    return paths;
  }

  async #isIn(inPackage: string, path: string): Promise<boolean> {
    const text = (await this.#project.readText(path)) ?? '';
    const declared = [...text.matchAll(/(?:^|\*\/)\s*?package\s+([\w$.`]+)[ \t]*(;|\/[/*]|$)/gm)];
    return inPackage
      ? declared.some(([, name]) => name?.replaceAll('`', '') === inPackage)
      : !declared.length;
  }

  #foldersOf(name: string): string[] {
    const ending = `/${name.replaceAll('.', '/')}`;
    return (this.#folders.get(nameOf(ending)) ?? []).filter((folder) => `/${folder}`.endsWith(ending));
  }

  #filesIn(folders: string[]): string[] {
    return folders
      .flatMap((folder) => this.#project.filesIn(folder) ?? [])
      .filter((path) => path.endsWith('.java'));
  }
}
