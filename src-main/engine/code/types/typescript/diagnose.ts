import type { API, Diagnostic, Program } from 'typescript-native/async';
import type { CheckerError } from '../checker.ts';
import { NotChecked } from '../limits.ts';
import type { SourceCopy } from '../source-copy.ts';
import type { Project } from './projects.ts';

const MISSING_NAME =
  /^(?:Cannot find name|Property|No value exists in scope for the shorthand property|.* has no exported member(?: named)?) '([\w$#]+)'(?:\.| does not exist)/;

const flatten = ({ text, messageChain = [] }: Diagnostic): string[] => [
  text,
  ...messageChain.flatMap(flatten),
];

function toError(copy: SourceCopy, diagnostic: Diagnostic): CheckerError {
  const { fileName = '', startPosition, code, text } = diagnostic;
  return {
    ...copy.locate(fileName, startPosition),
    code: `TS${code}`,
    message: flatten(diagnostic)
      .join('\n')
      .replaceAll(`${copy.root.replaceAll('\\', '/')}/`, ''),
    missingName: MISSING_NAME.exec(text)?.[1],
  };
}

export function createProgram(api: API, copy: SourceCopy, { files, options }: Project): Promise<Program> {
  return api.createProgram(
    [...files].map((path) => copy.absolute(path)),
    options,
  );
}

/** The repository's files that a program holds, including those that it only imports. */
export async function listOwnFiles(program: Program, copy: SourceCopy): Promise<string[]> {
  const paths = (await program.getSourceFileNames()).map((name) => copy.relative(name));
  if (paths.length > 0 && !paths.some((path) => path.endsWith('/lib.es5.d.ts')))
    throw new NotChecked("TypeScript's standard library is missing, so install Assay again");
  // An error could quote such a file, and findings are posted and sent to models.
  if (paths.some((path) => /^(\.\.\/|\w:)/.test(path) && !path.includes('/node_modules/')))
    throw new NotChecked('the project includes a file from outside the repository');
  return paths.filter((path) => copy.has(path) && !path.endsWith('.json'));
}

/** The errors in `paths`, which the program must hold. A file that does not parse gives only its first. */
export async function diagnose(
  program: Program,
  copy: SourceCopy,
  paths: readonly string[],
): Promise<CheckerError[]> {
  if (paths.length === 0) return [];
  const files = paths.map((path) => copy.absolute(path));
  const syntactic = (await program.getSyntacticDiagnostics(files)).map((one) => toError(copy, one));
  const semantic = (await program.getSemanticDiagnostics(files)).map((one) => toError(copy, one));
  const unparsed = Map.groupBy(syntactic, ({ path }) => path);
  return [
    ...[...unparsed.values()].map(([first]) => ({ ...(first as CheckerError), isSyntax: true })),
    ...semantic.filter(({ path }) => !unparsed.has(path)),
  ];
}
