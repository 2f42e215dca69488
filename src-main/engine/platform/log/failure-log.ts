import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { problemOf } from '#contract/errors.ts';
import { installedPath } from '../install/index.ts';

const ROTATE_AT_BYTES = 256 * 1024;
const MAX_FRAMES = 12;
const MAX_CAUSES = 3;
const IDENTIFIER = /^[A-Za-z_][A-Za-z0-9_]{0,39}$/;

/** A message can hold lines that look like frames, so it is cut off first. */
function framesOf({ stack = '', message }: Error): string[] {
  const at = stack.indexOf(message);
  const frames = at < 0 ? [] : stack.slice(at + message.length).split('\n');
  return frames
    .filter((line) => line.startsWith('    at '))
    .slice(0, MAX_FRAMES)
    .map((line) => line.replace(pathToFileURL(installedPath()).href, '').replace(installedPath(), ''));
}

function traceOf(error: unknown, depth = 0): string[] {
  if (!(error instanceof Error) || depth > MAX_CAUSES) return [];
  const labels = [error.name, (error as NodeJS.ErrnoException).code];
  const heading = labels.filter((label) => typeof label === 'string' && IDENTIFIER.test(label)).join(' ');
  return [`  ${heading}`, ...framesOf(error), ...traceOf(error.cause, depth + 1)];
}

/**
 * `logs/assay.log`, with one older file beside it. It takes codes and stack frames and never a message, since a
 * message can quote a key, a path or the code under review.
 */
export class FailureLog {
  readonly #folder: string;
  readonly #path: string;

  constructor(home: string) {
    this.#folder = join(home, 'logs');
    this.#path = join(this.#folder, 'assay.log');
  }

  /** Never throws: a full disk is one of the failures that it is told about. */
  record(where: string, error: unknown): void {
    const { code } = problemOf(error);
    if (code === 'CANCELLED' || (error instanceof Error && error.name === 'AbortError')) return;
    const trace = code === 'UNEXPECTED' ? traceOf(error) : [];
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      if ((statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0) >= ROTATE_AT_BYTES)
        renameSync(this.#path, `${this.#path}.1`);
      appendFileSync(this.#path, [`${new Date().toISOString()} ${where} ${code}`, ...trace, ''].join('\n'));
    } catch {
      return;
    }
  }

  /** The last `count` failures, each with its trace. */
  recent(count: number): string[] {
    try {
      const entries = readFileSync(this.#path, 'utf8').trimEnd();
      return entries
        .split(/\n(?=\S)/)
        .filter(Boolean)
        .slice(-count);
    } catch {
      return [];
    }
  }
}
