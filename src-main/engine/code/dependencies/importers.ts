import { isBuiltin } from 'node:module';
import type { Snapshot } from '../../change/index.ts';
import { folderOf, foldersAbove, joinPath, nameOf, PYTHON_OWN_MODULES } from '../languages/index.ts';
import type { OutsideImport } from '../symbols/index.ts';
import type { Ecosystem } from './lock.ts';
import { PYTHON_LIST } from './manifests.ts';
import { bringsAlong, mayHoldModule } from './python-names.ts';

export interface ImportSite {
  snapshot: Snapshot;
  path: string;
  /** The folder of the nearest manifest. */
  root: string;
}

/** How one language's imports name packages. */
export interface Importer {
  ecosystem: Ecosystem;
  isManifest(path: string): boolean;
  /** Only the nearest manifest counts, and not those above it. */
  isNearestOnly?: true;
  /** Undefined for an import that cannot be of a package: a built-in, a path, or a bundler's alias. */
  packageOf(imported: OutsideImport): string | undefined;
  /** Whether a manifest's or a lock file's package is the one that is imported. */
  provides(declared: string, imported: string): boolean;
  /** Whether a package is known to install the imported one. */
  bringsAlong?(declared: string, imported: string): boolean;
  /** Whether something other than a manifest may supply it. */
  isSupplied(site: ImportSite, name: string, module: string): Promise<boolean>;
}

async function anyFileMatches(
  snapshot: Snapshot,
  isWanted: (path: string) => boolean,
  pattern: RegExp,
): Promise<boolean> {
  for (const path of (await snapshot.list()).keys())
    if (isWanted(path) && pattern.test((await snapshot.readText(path)) ?? '')) return true;
  return false;
}

const escaped = (text: string): string => text.replace(/[^\w]/g, '\\$&');

/** Supplied by the program or the framework that runs the code. */
const HOST_MODULES =
  /^(vscode|electron|atom|bun|k6|meteor|pnpapi|ember|server-only|client-only|aws-sdk|@(ember|glimmer|theme[\w-]*|site|generated|docusaurus)\/.*)$/;
const BUNDLER_CONFIG =
  /(^|\/)([^/]*\.config\.[^/]+|[^/]*(webpack|vite|rollup)[^/]*\.[cm]?[jt]s|[jt]sconfig[^/]*\.json|\.babelrc[^/]*|deno\.jsonc?|import[-_]?map\.json|index\.html)$/;

const npm: Importer = {
  ecosystem: 'npm',
  isManifest: (path) => nameOf(path) === 'package.json',
  packageOf({ module, isMissing }) {
    const name = /^(@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*(?=\/|$)/.exec(module)?.[0];
    return isMissing || !name || isBuiltin(name) || HOST_MODULES.test(name) || /[:!?]/.test(module)
      ? undefined
      : name;
  },
  provides: (declared, name) =>
    declared === name || declared === `@types/${name.replace(/^@(.*)\//, '$1__')}`,
  async isSupplied({ snapshot, path, root }, name, module) {
    // A bundler may look for modules in the project's own folders.
    const starts = ['', 'src', 'app', 'app/javascript'].map((folder) =>
      joinPath(root, folder, module.replace(/^@/, '')),
    );
    const paths = [...(await snapshot.list()).keys()];
    const isLocal = (one: string): boolean =>
      starts.some(
        (start) => one.startsWith(`${start}/index.`) || (module.includes('/') && one.startsWith(`${start}.`)),
      );
    if (paths.some((one) => one !== path && isLocal(one))) return true;
    const first = escaped(name.split('/')[0] ?? '');
    const alias = new RegExp(
      String.raw`(?:[{,]\s*['"]?|find:\s*(?:['"]|/\^)|\^)(?:${escaped(name)}|${first})(?:/\*?|\$)?['"]?\s*[:,]`,
    );
    const above = foldersAbove(path);
    const ambient = new RegExp(String.raw`declare module ['"](${escaped(name)}|${first}/\*)[/'"]`);
    return (
      (await anyFileMatches(
        snapshot,
        (one) =>
          BUNDLER_CONFIG.test(one) && above.includes(folderOf(one).replace(/\/?(config|build|\.\w+)$/, '')),
        alias,
      )) || anyFileMatches(snapshot, (one) => one.endsWith('.d.ts') && one.startsWith(root), ambient)
    );
  },
};

const python: Importer = {
  ecosystem: 'python',
  isManifest: (path) => nameOf(path) === 'pyproject.toml' || PYTHON_LIST.test(path),
  packageOf({ module, isMissing }) {
    const name = /^[A-Za-z]\w*/.exec(module)?.[0];
    return isMissing || !name || PYTHON_OWN_MODULES.has(name) ? undefined : name;
  },
  provides: mayHoldModule,
  bringsAlong,
  async isSupplied({ snapshot, path }, name) {
    // The import path may hold any folder of the repository, and a build writes the modules of `.proto` files.
    const local = new RegExp(
      String.raw`(^|/)${name.replace(/_pb2(_grpc)?$/, '')}(/.*\.pyi?|\.(pyi?|pyx|proto|py\.in))$`,
    );
    if (
      [...(await snapshot.list()).keys()].some(
        (one) => one !== path && local.test(one) && !path.includes(`/${name}/`),
      )
    )
      return true;
    // A script may list its own dependencies.
    if (/^# \/\/\/ script/m.test((await snapshot.readText(path)) ?? '')) return true;
    const installs = new RegExp(
      String.raw`\b(pip3?|conda) install\b(.*\\\r?\n)*.*\b${name.replaceAll('_', '[-_]')}\b`,
      'i',
    );
    return anyFileMatches(
      snapshot,
      (one) => /(^|\/)(Dockerfile[^/]*|Makefile|\.github\/.*\.ya?ml|\.gitlab-ci\.yml)$/.test(one),
      installs,
    );
  },
};

const go: Importer = {
  ecosystem: 'go',
  isManifest: (path) => nameOf(path) === 'go.mod',
  isNearestOnly: true,
  packageOf: ({ module, isMissing }) => (!isMissing && /^[\w-]+\.[^/]+\//.test(module) ? module : undefined),
  // `a.org/b/v2` is another module than `a.org/b`.
  provides: (declared, name) =>
    `${name}/`.startsWith(`${declared}/`) && !/^\/v([2-9]|\d\d)$/.test(name.slice(declared.length)),
  async isSupplied({ snapshot, path }, name) {
    if (/^\/\/ ?(go:|\+)build ignore/m.test((await snapshot.readText(path)) ?? '') || /(^|\/)_/.test(path))
      return true;
    // In a workspace, every module's requirements serve all.
    const entries = await snapshot.list();
    const isInWorkspace = foldersAbove(path).some((folder) => entries.has(joinPath(folder, 'go.work')));
    const module = new RegExp(escaped(name.split('/').slice(0, 3).join('/')));
    return isInWorkspace && anyFileMatches(snapshot, (one) => nameOf(one) === 'go.mod', module);
  },
};

/** The package `md-5` is the crate `md5`, and `rust-ini` is `ini`. */
const crateOf = (name: string): string => name.replace(/^(rust[-_]|lib)|[-_]rs$|[-_]/g, '');

const cargo: Importer = {
  ecosystem: 'cargo',
  isManifest: (path) => nameOf(path) === 'Cargo.toml',
  isNearestOnly: true,
  packageOf({ module }) {
    const name = /^(?:::)?([a-z]\w*)$/.exec(module)?.[1];
    return name && !/^(std|core|alloc|proc_macro|test|crate|self|super)$/.test(name) ? name : undefined;
  },
  provides: (declared, name) => crateOf(declared) === crateOf(name),
  isSupplied: ({ snapshot, root }, name) =>
    anyFileMatches(
      snapshot,
      (one) => one.startsWith(root) && /\.rs$|Cargo\.toml$/.test(one),
      new RegExp(String.raw`\b(mod|as) ${name}\b|^name = "${name}"`, 'm'),
    ),
};

/** By a language's family. */
export const IMPORTERS: ReadonlyMap<string, Importer> = new Map([
  ['script', npm],
  ['python', python],
  ['go', go],
  ['rust', cargo],
]);
