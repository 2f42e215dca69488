import { dirname, resolve } from 'node:path';
import {
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  type API,
  type CompilerOptions,
} from 'typescript-native/async';
import { remember } from '#contract/remember.ts';
import { folderOf, joinPath } from '../../languages/index.ts';
import { NotChecked } from '../limits.ts';
import type { SourceCopy } from '../source-copy.ts';
import { CONFIG_FILE, listConfigsAbove } from './files.ts';

/** What a tsconfig describes. */
export interface Project {
  config: string;
  files: ReadonlySet<string>;
  options: CompilerOptions;
  /** The configurations that it extends and that only an install or a build would supply. */
  absentBases: string[];
  failure?: NotChecked;
}

/** With the options that the compiler still reads from a tsconfig, and no longer accepts. */
type ParsedOptions = CompilerOptions & { baseUrl?: string; pathsBasePath?: string };

/** The options that decide what is a type error. The rest are about output, style, plugins or an older compiler. */
const KEPT_OPTION =
  /^(strict\w*|noImplicit(Any|This|Override|Returns)|noUncheckedIndexedAccess|exactOptionalPropertyTypes|useUnknownInCatchVariables|jsx\w*|types|typeRoots|rootDirs|allowJs|checkJs|experimentalDecorators|customConditions|moduleSuffixes|moduleDetection)$/;

const BASE_NOT_FOUND = new Set([5083, 6053]);
const CIRCULAR_BASES = 18000;
/** Lower codes are syntax errors. */
const FIRST_SEMANTIC_CODE = 2000;

/** `paths` alone now does the work of `baseUrl`. */
function resolvePaths({ paths, baseUrl, pathsBasePath }: ParsedOptions): Record<string, string[]> {
  const targets = Object.entries({ ...(baseUrl && { '*': ['*'] }), ...paths });
  return Object.fromEntries(
    targets.map(([pattern, list]) => [
      pattern,
      list.map((one) => resolve(baseUrl ?? pathsBasePath ?? '', one)),
    ]),
  );
}

/** Options that today's compiler accepts, and under which it rejects nothing that the project's own would accept. */
function moderniseOptions(parsed: ParsedOptions, hasAbsentBase: boolean): CompilerOptions {
  return {
    // Older compilers were not strict unless asked. Shared configurations nearly all ask.
    strict: hasAbsentBase,
    ...(hasAbsentBase && { noImplicitAny: false, strictPropertyInitialization: false }),
    types: ['*'],
    ...Object.fromEntries(Object.entries(parsed).filter(([name]) => KEPT_OPTION.test(name))),
    // Node's types bring ES2020 with them, and may be absent. A later library could reject sound code.
    lib: parsed.lib && [...parsed.lib, 'lib.es2020.d.ts'],
    paths: resolvePaths(parsed),
    target: Math.max(parsed.target ?? ScriptTarget.ESNext, ScriptTarget.ES2020),
    module: ModuleKind.Preserve,
    moduleResolution: ModuleResolutionKind.Bundler,
    useDefineForClassFields: false,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  };
}

/** The TypeScript projects of the copy, each read when it is first needed. */
export class Projects {
  readonly #api: API;
  readonly #copy: SourceCopy;
  readonly #configs: string[];
  readonly #loaded = new Map<string, Promise<Project>>();

  constructor(api: API, copy: SourceCopy) {
    this.#api = api;
    this.#copy = copy;
    this.#configs = copy.paths.filter((path) => CONFIG_FILE.test(path));
  }

  load(config: string): Promise<Project> {
    return remember(this.#loaded, config, () => this.#read(config));
  }

  /** The nearest project that lists the file. Otherwise the nearest of all, which may import it. */
  async findOwner(path: string): Promise<Project | undefined> {
    const above = listConfigsAbove(this.#configs, path);
    for (const config of above) {
      const project = await this.load(config);
      if (project.failure ?? project.files.has(path)) return project;
    }
    return above[0] === undefined ? undefined : this.load(above[0]);
  }

  async #isReferenced(config: string): Promise<boolean> {
    const main = joinPath(folderOf(config), 'tsconfig.json');
    if (!this.#copy.has(main)) return false;
    const { projectReferences = [] } = await this.#api.parseConfigFile(this.#copy.absolute(main));
    return projectReferences.some(({ path }) => this.#copy.relative(path) === config);
  }

  async #read(config: string): Promise<Project> {
    const file = this.#copy.absolute(config);
    const [{ error, config: json }, { options, fileNames, errors }] = await Promise.all([
      this.#api.readConfigFile(file),
      this.#api.parseConfigFile(file),
    ]);
    const bases = errors
      .filter(({ code }) => BASE_NOT_FOUND.has(code))
      .map(({ text }) => /'(.*)'/.exec(text)?.[1] ?? '')
      .map((base) =>
        /^(\.|\/|\w:)/.test(base) ? `./${this.#copy.relative(resolve(dirname(file), base))}` : base,
      );
    // Frameworks generate theirs in a hidden folder, such as `.nuxt`.
    const lost = bases.find((base) => base.startsWith('./') && !/\/(\.\w|node_modules\/)/.test(base));
    const broken = error ?? errors.find(({ code }) => code < FIRST_SEMANTIC_CODE || code === CIRCULAR_BASES);
    const problem = lost
      ? `it extends ${lost}, which is missing`
      : broken?.text.replaceAll(this.#copy.root, '.');
    // A file such as `tsconfig.base.json` that names no sources only holds options, unless it is referenced.
    const { include, files } = (json ?? {}) as { include?: unknown; files?: unknown };
    const sources =
      /config\.json$/.test(config) || include || files || (await this.#isReferenced(config)) ? fileNames : [];
    return {
      config,
      files: new Set(sources.map((name) => this.#copy.relative(name)).filter((path) => this.#copy.has(path))),
      options: moderniseOptions(options, bases.length > 0),
      absentBases: bases,
      ...(problem && { failure: new NotChecked(`${config} would not load: ${problem.replace(/\.$/, '')}`) }),
    };
  }
}
