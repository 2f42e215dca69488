import { qualifiedName } from '#contract/symbols.ts';
import type { Snapshot } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { foldersAbove } from '../languages/index.ts';
import type { Conflict, Unresolved } from '../symbols/index.ts';
import { causeOfFile, causeOfSymbol } from './cause.ts';
import { isIgnored } from './ignored-paths.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';
import { listWrittenFiles } from './written-files.ts';

/** Names that frameworks and code generators give to what they write. */
const GENERATED =
  /(^|[/._-])(generated|gen|__generated__|pb|pb2|pb2_grpc|_version|[$+]types|node_modules)([/._]|$)/i;

const DIFFERENCES: Record<Conflict['difference'], string> = {
  'parameter count': 'takes another number of parameters than its prototype',
  'parameter type': 'has other parameter types than its prototype',
  'result type': 'returns another type than its prototype',
  type: 'has another type than its declaration',
  static: 'is static here, but a header declares it as public',
  callback: 'no longer fits the function pointer that it is assigned to',
  duplicate: 'is defined both here and in a header',
};

/** Whether a build makes the file, or it lies behind a link or in a submodule. */
async function isSuppliedElsewhere(tip: Snapshot, { name, paths = [], kind }: Unresolved): Promise<boolean> {
  if ((kind === 'module' || paths.length > 0) && GENERATED.test(name)) return true;
  const entries = await tip.list();
  for (const path of paths) {
    const isOutside =
      path.startsWith('../') ||
      [path, ...foldersAbove(path)].some(
        (folder) => entries.has(folder) && entries.get(folder)?.kind !== 'file',
      );
    if (isOutside || (await isIgnored(tip, path))) return true;
  }
  return false;
}

function describeUnresolved({ kind, name, holder }: Unresolved): Pick<RuleFinding, 'title' | 'body'> {
  if (kind === 'module') {
    return {
      title: `\`${name}\` is imported, but does not exist`,
      body: 'The repository has no such module. Correct the path, or commit the missing file.',
    };
  }
  if (kind === 'member') {
    return {
      title: `\`${holder}\` has no \`${name}\``,
      body: `This new code takes \`${name}\` from \`${holder}\`, which does not supply it. Correct the name, or add it there.`,
    };
  }
  return {
    title: `\`${name}\` is not defined`,
    body: `This new code uses \`${name}\`, which is neither defined nor imported here. Correct the name, or import it.`,
  };
}

function reportConflict({ definition, declaration, difference }: Conflict): RuleFinding {
  const name = qualifiedName(definition);
  // Types that are spelled differently may be the same, and an `#if` may keep two declarations apart.
  const isCertain = difference === 'parameter count' && /\.c$/.test(definition.path);
  const doubt = isCertain
    ? 'Make the two agree.'
    : 'Unless a typedef, an overload or an `#if` reconciles them, this does not build.';
  return {
    severity: isCertain ? 'critical' : 'question',
    path: definition.path,
    line: definition.line,
    title: `\`${name}\` ${DIFFERENCES[difference]}`,
    body: `It is \`${definition.signature}\` here, and \`${declaration.signature}\` at ${declaration.path}:${declaration.line}. ${doubt}`,
    cause: causeOfSymbol(declaration),
    symbol: name,
    quote: definition.signature,
  };
}

async function findUnresolvedReferences({ change, symbols }: RuleContext): Promise<RuleResult> {
  const written = new Set((await listWrittenFiles(change, () => true)).map(({ path }) => path));
  const broken = new Set((await symbols.breaks()).map(({ path, name }) => `${name} ${path}`));
  const findings = (await symbols.conflicts()).map(reportConflict);
  for (const one of await symbols.unresolved((path) => written.has(path))) {
    const { path, line, name, doubt } = one;
    if (broken.has(`${name} ${path}`) || (await isSuppliedElsewhere(change.tip, one))) continue;
    const { title, body } = describeUnresolved(one);
    findings.push({
      severity: doubt ? 'question' : 'critical',
      path,
      line,
      title,
      body: doubt ? `${body} ${doubt}` : body,
      cause: causeOfFile(one.paths?.[0] ?? one.holder ?? '', one.kind === 'module' && one.paths ? '' : name),
      symbol: one.within,
      quote: `${name} ${splitLines((await change.tip.readText(path)) ?? '')[line - 1] ?? ''}`,
    });
  }
  return { findings };
}

export const unresolvedReference: StaticRule = {
  name: 'unresolved-reference',
  description: 'New code imports or uses something that the repository does not have.',
  followsNames: true,
  run: findUnresolvedReferences,
};
