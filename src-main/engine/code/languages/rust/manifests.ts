import { parse } from 'smol-toml';
import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { foldersAbove, joinPath } from '../paths.ts';

type Table = Record<string, unknown>;

/** A `Cargo.toml` with a `[package]`. */
export interface Package {
  folder: string;
  /** In the 2015 edition, the path of a `use` starts at the crate's root. */
  is2015: boolean;
  library: { name: string; root: string };
  /** The roots of its crates that have a fixed place, or that it lists. */
  roots: string[];
  /** By the name that the manifest gives them, with the folder of those that are in the repository. */
  dependencies: Map<string, { folder: string | undefined; isRenamed: boolean }>;
}

const DEPENDENCY_TABLES = /^((dev|build)[-_])?dependencies$/;

const table = (value: unknown): Table => (typeof value === 'object' && value ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const crateName = (name: string): string => name.replaceAll('-', '_');

export class Manifests {
  readonly #project: Project;
  readonly #packages = new Map<string, Promise<Package | undefined>>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** The folder of the nearest manifest. */
  folderOf(path: string): string | undefined {
    return foldersAbove(path).find((folder) => this.#project.has(joinPath(folder, 'Cargo.toml')));
  }

  async packageOf(path: string): Promise<Package | undefined> {
    const folder = this.folderOf(path);
    return folder === undefined ? undefined : this.packageIn(folder);
  }

  packageIn(folder: string): Promise<Package | undefined> {
    return remember(this.#packages, folder, () => this.#load(folder));
  }

  async #read(folder: string): Promise<Table> {
    const source = await this.#project.readText(joinPath(folder, 'Cargo.toml'));
    try {
      return parse(source ?? '');
    } catch {
      // A template, or a mistake. Either way its crates are unknown.
      return {};
    }
  }

  async #workspaceOf(folder: string): Promise<{ folder: string; manifest: Table }> {
    for (const above of foldersAbove(joinPath(folder, 'Cargo.toml'))) {
      const manifest = await this.#read(above);
      if (manifest.workspace) return { folder: above, manifest };
    }
    return { folder, manifest: await this.#read(folder) };
  }

  async #load(folder: string): Promise<Package | undefined> {
    const manifest = await this.#read(folder);
    const about = table(manifest.package);
    const name = text(table(manifest.lib).name) ?? text(about.name);
    if (name === undefined) return undefined;
    const workspace = await this.#workspaceOf(folder);
    const shared = table(workspace.manifest.workspace);
    const patches = table(table(workspace.manifest.patch)['crates-io']);

    const dependencies: Package['dependencies'] = new Map();
    const listed = [manifest, ...Object.values(table(manifest.target))]
      .flatMap((one) => Object.entries(table(one)))
      .flatMap(([key, value]) => (DEPENDENCY_TABLES.test(key) ? Object.entries(table(value)) : []));
    for (const [key, value] of listed) {
      const isShared = table(value).workspace === true;
      const spec = table(isShared ? table(shared.dependencies)[key] : value);
      const path = text(spec.path) ?? text(table(patches[text(spec.package) ?? key]).path);
      const from = isShared || spec.path === undefined ? workspace.folder : folder;
      dependencies.set(crateName(key), {
        folder: path === undefined ? undefined : joinPath(from, path),
        isRenamed: spec.package !== undefined,
      });
    }

    const library = text(table(manifest.lib).path) ?? 'src/lib.rs';
    const targets = ['bin', 'test', 'example', 'bench'].flatMap((kind) =>
      Object.values(table(manifest[kind])),
    );
    const roots = [library, 'src/main.rs', text(about.build) ?? 'build.rs'].concat(
      targets.flatMap((target) => text(table(target).path) ?? []),
    );
    const edition = table(about.edition).workspace ? table(shared.package).edition : about.edition;
    return {
      folder,
      is2015: (edition ?? '2015') === '2015',
      library: { name: crateName(name), root: joinPath(folder, library) },
      roots: roots.map((root) => joinPath(folder, root)),
      dependencies,
    };
  }
}
