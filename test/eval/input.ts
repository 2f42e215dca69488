// The files and clones that the user supplies.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import { decodeText } from '../../src-main/engine/platform/text/index.ts';
import { findCommit, openRepo, type Repo } from '../../src-main/engine/git/index.ts';

const ISSUES_SHOWN = 3;

interface Format<Data> {
  schema: z.ZodType<Data>;
  /** As in "is not `name`". */
  name: string;
  hint: string;
  parse?: (text: string) => unknown;
}

export function readData<Data>(path: string, { schema, name, hint, parse = JSON.parse }: Format<Data>): Data {
  let value: unknown;
  try {
    value = parse(decodeText(readFileSync(path)));
  } catch (cause) {
    throw new AssayError('INPUT_INVALID', `${path} cannot be read: ${cause.message}`, { hint, cause });
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const faults = z.prettifyError({ issues: error.issues.slice(0, ISSUES_SHOWN) });
  throw new AssayError('INPUT_INVALID', `${path} is not ${name}.\n${faults}`, { hint });
}

/** These become paths and git arguments, so nothing else is let through. */
export const repoNameSchema = z.string().regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/, 'Expected OWNER/NAME');
export const commitSchema = z.string().regex(/^[\da-f]{7,64}$/i, 'Expected a commit id');

/** `clones` is a folder that holds OWNER/NAME, or a path with `{owner}` and `{name}` in it. */
export async function openClone(clones: string, name: string, commits: string[]): Promise<Repo> {
  const [owner, project] = name.split('/');
  const pattern = clones.includes('{name}') ? clones : join(clones, '{owner}', '{name}');
  const path = resolve(pattern.replaceAll('{owner}', owner).replaceAll('{name}', project));
  // An empty folder inside another repository would open as that one.
  if (!['.git', 'HEAD'].some((sign) => existsSync(join(path, sign)))) {
    throw new AssayError('NO_CLONE', 'There is no clone.', {
      hint: `Run \`git clone --bare https://github.com/${name} ${path}\`.`,
    });
  }
  const repo = await openRepo(path);
  const missing = [];
  for (const commit of commits) if (!(await findCommit(repo, commit))) missing.push(commit);
  if (missing.length === 0) return repo;
  repo.blobs.close();
  throw new AssayError('REF_NOT_FOUND', 'The clone lacks a commit.', {
    hint: `Run \`git -C ${path} fetch origin ${missing.join(' ')}\`.`,
  });
}
