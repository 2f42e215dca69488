import { count } from '#contract/wording.ts';
import { hashAnchor } from '../../change/index.ts';
import { findUndeclaredImports, type UndeclaredImport } from '../dependencies/index.ts';
import { languageOf } from '../languages/index.ts';
import { isSample, isSupportCode, isVendored } from './paths.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';
import { listWrittenFiles } from './written-files.ts';

/** For one package. */
const MAX_FILES = 3;

function toFinding(
  { path, line, name, manifest, isIndirect, isDeferred, wasDeclared }: UndeclaredImport,
  unlisted: number,
): RuleFinding {
  const effect = isIndirect
    ? 'It is installed only because another package needs it, which any update may change.'
    : 'The repository has no module of this name either, so the import will fail after a clean install.';
  const remedy = wasDeclared ? `Keep it in ${manifest}, or remove this import.` : `Add it to ${manifest}.`;
  const rest = unlisted > 0 ? ` The same holds for ${count(unlisted, 'more file')}.` : '';
  return {
    // Examples and scripts are often run in an environment of their own.
    severity: isIndirect || isDeferred || isSupportCode(path) ? 'suggestion' : 'warning',
    path,
    line,
    title: `\`${name}\` is ${wasDeclared ? 'still imported, but is no longer' : 'imported, but is not'} a declared dependency`,
    body: `${effect} ${remedy}${rest}`,
    quote: name,
    cause: hashAnchor('undeclared-dependency', { path: manifest, symbol: '', quote: name }),
  };
}

async function findUndeclaredDependencies({ change, symbols }: RuleContext): Promise<RuleResult> {
  // A notebook or a documentation page gets its packages from the tool that runs it.
  const files = await listWrittenFiles(change, (path) => !!languageOf(path) && !languageOf(path)?.isDocument);
  const imports = (await findUndeclaredImports(change, symbols, files))
    .filter(({ path }) => !isSample(path) && !isVendored(path))
    .sort((a, b) => Number(isSupportCode(a.path)) - Number(isSupportCode(b.path)));
  const byPackage = Map.groupBy(imports, ({ name, manifest }) => `${name} ${manifest}`);
  return {
    findings: [...byPackage.values()].flatMap((alike) =>
      alike
        .slice(0, MAX_FILES)
        .map((one, index) => toFinding(one, index === MAX_FILES - 1 ? alike.length - MAX_FILES : 0)),
    ),
  };
}

export const undeclaredDependency: StaticRule = {
  name: 'undeclared-dependency',
  description: 'Code imports a package that no manifest declares.',
  followsNames: true,
  run: findUndeclaredDependencies,
};
