import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { folderOf, foldersAbove, joinPath } from '../paths.ts';

interface GoMod {
  folder: string;
  module: string;
  required: string[];
  /** Modules that are taken from a folder instead, with that folder. */
  replaced: [module: string, folder: string][];
}

/** The words of each directive of one kind, whether it stands alone or in a block. */
export function directives(text: string, verb: string): string[][] {
  const pattern = new RegExp(`^\\s*${verb}\\b[ \\t]*(?:\\(([^)]*)\\)|(.*))`, 'gm');
  return [...text.replace(/\/\/.*|["`]/g, '').matchAll(pattern)]
    .flatMap(([, block, line]) => (block ?? line ?? '').split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line) => line.trim().split(/\s+/));
}

function replacements(text: string, folder: string): GoMod['replaced'] {
  return directives(text, 'replace').flatMap<[string, string]>(([module = '', ...rest]) => {
    const target = rest.at(-1) ?? '';
    return target.startsWith('.') ? [[module, joinPath(folder, target)]] : [];
  });
}

/** Says which folder an import path stands for, from `go.mod` and `go.work`. */
export class ImportPaths {
  readonly #project: Project;
  #all: Promise<GoMod[]> | undefined;
  readonly #visible = new Map<GoMod, Promise<Map<string, string | null>>>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** Undefined for a package outside the repository. The folder need not exist. */
  async folderFor(importPath: string, from: string): Promise<string | undefined> {
    if (importPath.startsWith('.')) return joinPath(folderOf(from), importPath);
    const all = await (this.#all ??= Promise.all(
      this.#project.filesNamed('go.mod').map((path) => this.#read(path)),
    ));
    const own = foldersAbove(from).flatMap((folder) => all.filter((one) => one.folder === folder))[0];
    if (!own) return this.#guess(importPath);

    const modules = await remember(this.#visible, own, () => this.#modulesSeenFrom(own, all));
    for (let prefix = importPath; prefix !== ''; prefix = folderOf(prefix)) {
      const folder = modules.get(prefix);
      if (folder === null) return undefined;
      if (folder !== undefined) return joinPath(folder, importPath.slice(prefix.length));
    }
    return undefined;
  }

  async #read(path: string): Promise<GoMod> {
    const text = (await this.#project.readText(path)) ?? '';
    const folder = folderOf(path);
    return {
      folder,
      module: directives(text, 'module')[0]?.[0] ?? '',
      required: directives(text, 'require').map(([module = '']) => module),
      replaced: replacements(text, folder),
    };
  }

  /** Null for one that is downloaded, as a neighbour is when it is required at a version and not replaced. */
  async #modulesSeenFrom(own: GoMod, all: GoMod[]): Promise<Map<string, string | null>> {
    const modules = new Map<string, string | null>();
    for (const { module, folder } of all) if (module.includes('.')) modules.set(module, folder);
    for (const module of own.required) modules.set(module, null);

    const root = foldersAbove(joinPath(own.folder, 'go.mod')).find((folder) =>
      this.#project.has(joinPath(folder, 'go.work')),
    );
    const work = root === undefined ? '' : ((await this.#project.readText(joinPath(root, 'go.work'))) ?? '');
    const used = directives(work, 'use').map(([folder = '']) => joinPath(root ?? '', folder));
    for (const [module, folder] of [...own.replaced, ...replacements(work, root ?? '')])
      modules.set(module, this.#project.has(joinPath(folder, 'go.mod')) ? folder : null);
    for (const { module, folder } of all) if (used.includes(folder)) modules.set(module, folder);
    return modules.set(own.module, own.folder);
  }

  /** Without a `go.mod`, a path is a host, an owner and a repository, and then the folder. */
  #guess(importPath: string): string | undefined {
    const folder = /^[^/]+\.[^/]+\/[^/]+\/[^/]+\/(.+)/.exec(importPath)?.[1];
    return folder !== undefined && this.#project.filesIn(folder) ? folder : undefined;
  }
}
