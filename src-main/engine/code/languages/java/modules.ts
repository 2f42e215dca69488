import { IMPORT_MARK, type Import, type Use } from '../file-symbols.ts';
import {
  EXTERNAL,
  MISSING,
  UNKNOWN,
  type Located,
  type Lookup,
  type Meaning,
  type Module,
  type Modules,
  type Project,
  type Site,
  type SourceFile,
  type Usage,
} from '../language.ts';
import { folderOf } from '../paths.ts';
import { isInJavaLang } from './built-ins.ts';
import { isPackageName, STATIC } from './imports.ts';
import { Packages } from './packages.ts';

/** A package as one file sees it. Its types are found one at a time, by `submodule`. */
interface Package extends Module {
  name: string;
  from: SourceFile;
  /** `named` is spelled out before a dot. The others are searched for a bare name, which they need not have. */
  role: 'named' | 'searched' | 'library';
}

const USUAL_ROOTS = /^(com|org|net|io|dev|edu|java|javax|jakarta|android|androidx)$/;
/** Java in these folders is input for tests and templates, which no build compiles. */
const NOT_COMPILED = /(^|\/)(src\/\w+\/resources[\w-]*|test-?[Dd]ata)\//;
const ON_EVERY_OBJECT =
  /^(clone|equals|finalize|getClass|hashCode|notify(All)?|toString|wait|annotationType)$/;
/** The names that common annotation processors and build plugins give to what they write. */
const GENERATED_CLASS =
  /^(R|BuildConfig)$|^(Dagger|Hilt_|Auto[A-Z]\w*_|Immutable|Q)[A-Z]|(Grpc|Protos?|OuterClass|Binding|MapperImpl|_)$/;
/** Files from whose declarations a build writes classes. */
const SCHEMA = /\.(proto|thrift|av(sc|dl)|fbs|xsd|wsdl|graphqls?)$/;
const GENERATES_CODE =
  /protobuf|antlr|avro|thrift|jooq|jaxb|openapi|generate-?sources|generated|annotationProcessor|\b(kapt|ksp)\b/i;
const MAY_BE_A_DEPENDENCY: Meaning = {
  kind: 'missing',
  doubt: 'The repository does not have its package, so a dependency or generated code may supply it.',
};

function packageOf(name: string, from: SourceFile, role: Package['role'], files: string[] = []): Package {
  return { id: `${role} ${name} ${from.path}`, files, name, from, role };
}

/** Packages across source roots and modules, and single, `*` and static imports. */
export class JavaModules implements Modules {
  readonly #project: Project;
  readonly #packages: Packages;

  constructor(project: Project) {
    this.#project = project;
    this.#packages = new Packages(project);
  }

  async resolve({ file }: Site, { module, name }: Import, lookup: Lookup): Promise<Meaning> {
    const [root = '', ...rest] = module.split('.');
    let meaning: Meaning = { kind: 'module', module: packageOf(root, file, 'named') };
    for (const part of rest) meaning = await lookup.member(meaning, part, 'type');
    if (name !== '*') return meaning;

    const files = meaning.kind === 'module' ? await this.#packages.filesOf(module) : [];
    const isOwn = files.length > 0 || this.#packages.hasFolder(module);
    if (meaning.kind !== 'external' && meaning.kind !== 'module') return meaning;
    return { kind: 'module', module: packageOf(module, file, isOwn ? 'searched' : 'library', files) };
  }

  async implicit(file: SourceFile): Promise<Module[]> {
    return [packageOf(file.package ?? '', file, 'searched')];
  }

  async submodule(parent: Module, name: string): Promise<Meaning> {
    const { name: inPackage, from, role } = parent as Package;
    if (NOT_COMPILED.test(from.path)) return EXTERNAL;
    const isSubpackage = role === 'named' && isPackageName(name);
    // Searching the text of a package for every part of every import would cost too much.
    if (!isSubpackage || this.#project.filesNamed(`${name}.java`).length > 0) {
      const symbols = await this.#packages.find(inPackage, name, folderOf(from.path));
      if (!symbols) return UNKNOWN;
      if (symbols.length > 0) return { kind: 'symbols', symbols };
    }
    if (isSubpackage) return { kind: 'module', module: packageOf(`${inPackage}.${name}`, from, role) };
    if (role !== 'named' || this.#packages.hasFolder(inPackage)) return MISSING;
    if (!this.#packages.isOwn(inPackage, from.package)) return EXTERNAL;
    return this.#project.filesNamed(`${name}.java`).length > 0 ? MISSING : MAY_BE_A_DEPENDENCY;
  }

  async global(site: Site, name: string, lookup: Lookup, usage: Usage): Promise<Meaning> {
    const { file } = site;
    const named = file.imports.findIndex(({ local }) => local === name);
    if (named >= 0) return lookup.evaluate(site, [IMPORT_MARK + named], usage);
    if (isInJavaLang(name)) return EXTERNAL;

    const isRoot = (path = ''): boolean => `${path}.`.startsWith(`${name}.`);
    const isKnownRoot =
      USUAL_ROOTS.test(name) || isRoot(file.package) || file.imports.some((one) => isRoot(one.module));
    if (usage === 'qualifier' && isKnownRoot)
      return { kind: 'module', module: packageOf(name, file, 'named') };

    for (const imported of file.imports) {
      if (imported.name !== '*' || (imported.form !== STATIC && isPackageName(name))) continue;
      // A static import brings nested types too, but seldom.
      if (imported.form === STATIC && /^[A-Z].*[a-z]/.test(name)) continue;
      const meaning = await this.resolve(site, imported, lookup);
      if (meaning.kind === 'module' && (meaning.module as Package).role === 'library')
        return {
          kind: 'missing',
          doubt: `The import of \`${imported.module}.*\` may supply another of that name.`,
        };
    }
    return MISSING;
  }

  async confirmMissing(file: SourceFile, { name, call }: Use, holder: Meaning | undefined): Promise<Meaning> {
    if (ON_EVERY_OBJECT.test(name)) return UNKNOWN;
    if (!holder && !call && isPackageName(name)) {
      // The first part of a qualified name, such as `java.util.List`.
      const qualifies = new RegExp(`\\b${name.replaceAll('$', '\\$')}(\\.\\w+)*\\.[A-Z]`);
      if (qualifies.test((await this.#project.readText(file.path)) ?? '')) return UNKNOWN;
    }
    const mayBeClass = (!holder || holder.kind === 'module') && /^[A-Z].*[a-z]|^R$/.test(name);
    if (!mayBeClass) return MISSING;
    const schemas = await this.#project.mentioning(name, this.#project.filesMatching(SCHEMA));
    if (GENERATED_CLASS.test(name) || schemas.length > 0) return UNKNOWN;
    const builds = ['pom.xml', 'build.gradle', 'build.gradle.kts'].flatMap((one) =>
      this.#project.filesNamed(one),
    );
    for (const path of builds)
      if (GENERATES_CODE.test((await this.#project.readText(path)) ?? ''))
        return { kind: 'missing', doubt: `${path} generates code, which may define it.` };
    return MISSING;
  }

  canReach({ file }: Site, { file: home, definition }: Located): boolean {
    if (definition.visibility === 'private') return home.path === file.path;
    return definition.visibility !== 'internal' || home.package === file.package;
  }
}
