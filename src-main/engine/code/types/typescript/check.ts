import type { API } from 'typescript-native/async';
import type { DiffedFile } from '../../../change/index.ts';
import { findAffectedFiles, moduleWordOf } from '../affected-files.ts';
import { listAsNotChecked, type CheckContext, type CheckerError, type CheckOutcome } from '../checker.ts';
import { isTrustedAt, listBasePaths, subtractOldErrors } from '../new-errors.ts';
import { SourceCopy } from '../source-copy.ts';
import { withCompiler } from './compiler.ts';
import { createProgram, diagnose, listOwnFiles } from './diagnose.ts';
import { CONFIG_FILE, isJavaScript, isTypeScript, isUnder, someConfigSets } from './files.ts';
import { IncompleteTypes } from './incomplete-types.ts';
import { linkLibraries, pointAtSources, readPackages, type Package } from './libraries.ts';
import { Projects, type Project } from './projects.ts';
import { isAboutAbsentCode, judgeError } from './trust.ts';

interface Session {
  context: CheckContext;
  copy: SourceCopy;
  api: API;
  projects: Projects;
}

interface TipResult {
  project: Project;
  errors: CheckerError[];
  trusted: CheckerError[];
}

async function groupByOwner(projects: Projects, paths: readonly string[]): Promise<Map<Project, string[]>> {
  const owners = await Promise.all(paths.map((path) => projects.findOwner(path)));
  const groups = Map.groupBy(paths, (_, index) => owners[index]);
  groups.delete(undefined);
  return groups as Map<Project, string[]>;
}

/** The files of other projects that import from a changed package or file, and name something which changed. */
async function findDependents(
  { context, copy, projects }: Session,
  files: readonly DiffedFile[],
  touched: readonly Project[],
  packages: readonly Package[],
): Promise<Map<Project, string[]>> {
  const outside = copy.paths.filter(
    (path) => isTypeScript(path) && !touched.some((one) => one.files.has(path)),
  );
  const specifiers = files.flatMap(({ path, oldPath = path }) => [
    `/${moduleWordOf(oldPath)}`,
    ...packages.flatMap(({ folder, name }) => (name && isUnder(folder, path) ? name : [])),
  ]);
  const importers: string[] = [];
  for (const path of outside.length > 0 ? await findAffectedFiles(context, files, outside) : []) {
    const imports = (await context.change.tip.readText(path))?.match(/\bfrom\s*['"].*['"]/g) ?? [];
    if (imports.some((one) => specifiers.some((specifier) => one.includes(specifier)))) importers.push(path);
  }
  const owners = [...(await groupByOwner(projects, importers))];
  return new Map(owners.filter(([project]) => !project.failure && !touched.includes(project)));
}

/** Checks `paths`, or else every file of the project. */
async function checkTip(
  { context: { change }, copy, api, projects }: Session,
  project: Project,
  paths: string[] | undefined,
  lacksDeclaredLibrary: boolean,
): Promise<TipResult> {
  await using program = await createProgram(api, copy, project);
  const held = await listOwnFiles(program, copy);
  const own = new Set(paths ?? (await groupByOwner(projects, held)).get(project));
  const errors = await diagnose(
    program,
    copy,
    held.filter((path) => own.has(path)),
  );
  const lacksLibraries =
    lacksDeclaredLibrary || project.absentBases.length > 0 || errors.some(isAboutAbsentCode);
  const evidence = { change, errors, lacksLibraries, types: new IncompleteTypes(program, copy, held) };
  const trusted: CheckerError[] = [];
  for (const error of errors)
    if (isTrustedAt(change, error, await judgeError(evidence, error))) trusted.push(error);
  return { project, errors, trusted };
}

/** The base is checked under the tip's options, so that only what the change does to the code counts. */
async function checkBase({ context, copy, api, projects }: Session, tip: TipResult): Promise<CheckerError[]> {
  const paths = (await listBasePaths(context.change, tip.trusted)).filter((path) => copy.has(path));
  const before = copy.has(tip.project.config) ? await projects.load(tip.project.config) : undefined;
  const files = new Set([...tip.project.files, ...(before?.files ?? [])].filter((path) => copy.has(path)));
  for (const { path, oldPath } of context.change.files)
    if (oldPath && isTypeScript(oldPath) && copy.has(oldPath) && tip.project.files.has(path))
      files.add(oldPath);
  const options = {
    ...tip.project.options,
    ...(before && !before.failure && { paths: before.options.paths }),
  };
  await using program = await createProgram(api, copy, { ...tip.project, files, options });
  const held = new Set(await listOwnFiles(program, copy));
  return await diagnose(
    program,
    copy,
    paths.filter((path) => held.has(path)),
  );
}

/** Checks the projects that the change touches or may break. The base is checked only where the tip has errors. */
export async function checkProjects(context: CheckContext, files: DiffedFile[]): Promise<CheckOutcome> {
  const { change } = context;
  const configs = [...(await change.tip.list()).keys()].filter((path) => CONFIG_FILE.test(path));
  const readsJs = await someConfigSets(change.tip, configs, /"(allow|check)Js"\s*:\s*true/);
  await using copy = await SourceCopy.create(context, {
    includes: (path) => isTypeScript(path) || path.endsWith('.json') || (readsJs && isJavaScript(path)),
    rewrite: pointAtSources,
  });
  await copy.show(change.tip);
  const packages = await readPackages(change.tip);
  const linked = await linkLibraries(change, copy, packages);
  const lacksDeclaredLibrary = ({ config }: Project): boolean =>
    packages.some(
      ({ folder, dependencies }) =>
        isUnder(folder, config) && dependencies.keys().some((name) => !linked.has(name)),
    );
  const inSession = <Result>(work: (session: Session) => Promise<Result>): Promise<Result> =>
    withCompiler(context, copy, (api) => work({ context, copy, api, projects: new Projects(api, copy) }));

  const outcome: CheckOutcome = { errors: [], skipped: [] };
  const results: TipResult[] = [];
  await inSession(async (session) => {
    const touched = await groupByOwner(
      session.projects,
      files.map(({ path }) => path),
    );
    const dependents = await findDependents(session, files, [...touched.keys()], packages);
    for (const [project, paths] of touched) {
      if (project.failure) outcome.skipped.push(...listAsNotChecked(paths, project.failure));
      else results.push(await checkTip(session, project, undefined, lacksDeclaredLibrary(project)));
    }
    for (const [project, paths] of dependents)
      results.push(await checkTip(session, project, paths, lacksDeclaredLibrary(project)));
  });

  const suspect = results.filter(({ trusted }) => trusted.length > 0);
  if (suspect.length === 0) return outcome;
  await copy.show(change.base);
  await inSession(async (session) => {
    for (const tip of suspect) {
      const fresh = new Set(await subtractOldErrors(change, tip.errors, await checkBase(session, tip)));
      outcome.errors.push(...tip.trusted.filter((error) => fresh.has(error)));
    }
  });
  return outcome;
}
