import { AssayError } from '#contract/errors.ts';

/** Lines and columns are counted from 1. */
export interface FilePlace {
  /** Absolute, so that it cannot be taken for an option. */
  file: string;
  line: number;
  column: number;
}

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const PLACEHOLDER = /\{(\w+)\}/g;

function unusable(reason: string, hint: string): AssayError {
  return new AssayError('EDITOR_COMMAND_INVALID', `The editor command ${reason}.`, { hint });
}

/** Quotes keep spaces in a word. A backslash is an ordinary character, for Windows paths. */
export function parseEditorCommand(command: string): { program: string; args: string[] } {
  const example = 'Write it as in `code --goto {file}:{line}`.';
  if (command.replace(WORD, '').trim() !== '') throw unusable('has a quote that is not closed', example);
  const words = (command.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  const [program, ...args] = words;
  if (!program || program.search(PLACEHOLDER) >= 0) throw unusable('must start with a program', example);
  for (const [placeholder, name = ''] of command.matchAll(PLACEHOLDER)) {
    if (!['file', 'line', 'column'].includes(name))
      throw unusable(`has ${placeholder}, and only {file}, {line} and {column} are filled in`, example);
  }
  // As in `sh -c "vim {file}"`, where a file name from the branch would become part of a script.
  if (args.some((arg) => arg.includes('{file}') && /\s/.test(arg))) {
    throw unusable(
      'has {file} among other words in quotes, where a file’s name could be run as code',
      'Pass {file} as an argument of its own, to a script if need be.',
    );
  }
  return { program, args: args.some((arg) => arg.includes('{file}')) ? args : [...args, '{file}'] };
}

/** One pass over words that are already split, so nothing in a file's name has any meaning. */
export function fillIn(args: readonly string[], place: FilePlace): string[] {
  return args.map((arg) => arg.replace(PLACEHOLDER, (_, name: keyof FilePlace) => String(place[name])));
}
