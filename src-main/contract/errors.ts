/** A failure as every host shows it. `code` is stable; the wording is not. */
export interface Problem {
  code: string;
  message: string;
  hint: string;
  /** The files at fault, where the message alone cannot list them all. */
  paths?: string[];
}

interface AssayErrorOptions {
  hint: string;
  paths?: string[];
  cause?: unknown;
}

export class AssayError extends Error {
  readonly code: string;
  readonly hint: string;
  readonly paths: string[] | undefined;

  constructor(code: string, message: string, { hint, paths, cause }: AssayErrorOptions) {
    super(message, { cause });
    this.name = 'AssayError';
    this.code = code;
    this.hint = hint;
    this.paths = paths;
  }
}

function isProblem(value: unknown): value is Problem {
  return typeof value === 'object' && value !== null && 'code' in value && 'hint' in value;
}

/** Works on both ends of a connection, where a problem travels as the error's `data`. */
export function problemOf(error: unknown): Problem {
  const carried = error instanceof Error && 'data' in error ? error.data : error;
  if (isProblem(carried)) {
    const { code, message, hint, paths } = carried;
    return paths ? { code, message, hint, paths } : { code, message, hint };
  }
  // What oRPC throws for input that does not fit the contract.
  const [issue] = (carried as { issues?: { path?: unknown[]; message: string }[] } | null)?.issues ?? [];
  if (issue && carried !== error) {
    const message = `The ${issue.path?.join('.') || 'input'} is not valid. ${issue.message}.`;
    return { code: 'USAGE', message, hint: 'Correct it, then try again.' };
  }
  return {
    code: 'UNEXPECTED',
    message: `Assay hit an unexpected error: ${error instanceof Error ? error.message : String(error)}`,
    hint: 'Try again. If it persists, report it with what `assay doctor` prints.',
  };
}

/** The exit code of a command that ends in a problem. */
export const COULD_NOT_RUN = 2;
