import { randomUUID } from 'node:crypto';
import { access, constants, lstat, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { printableName } from '#contract/printable.ts';
import { createFile } from '../../config/index.ts';
import type { Repo } from '../../git/index.ts';

const FOLDERS = ['.framework', '.framework/reviews'] as const;
const REPORTS = FOLDERS[1];
/** Short enough for a file name in any script: 255 bytes, at up to 4 for a character. */
const LONGEST_ID = 60;
const ISSUE_ID = new RegExp(`^#?([\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,${LONGEST_ID - 1}})$`, 'u');

export function issueReportName(issue: string): string {
  const id = ISSUE_ID.exec(issue)?.[1];
  if (id) return `${id}-review.md`;
  throw new AssayError('INVALID_ISSUE_ID', `"${printableName(issue)}" cannot name a report.`, {
    hint: `Give an issue id such as 123 or PAY-12: up to ${LONGEST_ID} letters, digits, ".", "_" and "-", starting with a letter or digit.`,
  });
}

export function branchReportName(branch: string): string {
  const words = branch.replace(/[^\p{L}\p{M}\p{N}._]+/gu, '-').replace(/^[.-]+|-$/g, '');
  return `${[...words].slice(0, LONGEST_ID).join('') || 'change'}-review.md`;
}

function unwritable(cause: unknown): AssayError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new AssayError('WRITE_FAILED', `Assay cannot write a report to ${REPORTS}/: ${reason}.`, {
    hint: 'Make it a real folder that you can write to, on a disk with room, or put the report elsewhere with --output markdown=FILE.',
    cause,
  });
}

/** Fails where saving would, and changes nothing. A checked-out branch may have made either folder a link. */
export async function checkReportFolder({ root, bare }: Repo, name?: string): Promise<void> {
  if (bare) throw unwritable('a bare repository has no working tree');
  let deepest = root;
  for (const folder of FOLDERS) {
    const found = await lstat(join(root, folder)).catch(() => null);
    if (!found) break;
    if (!found.isDirectory()) throw unwritable(`${folder} is a file or a link, not a folder`);
    deepest = join(root, folder);
  }
  const taken = name && (await lstat(join(root, REPORTS, name)).catch(() => null));
  if (taken && taken.isDirectory()) throw unwritable(`${name} is a folder`);
  await access(deepest, constants.W_OK).catch((cause: unknown) => Promise.reject(unwritable(cause)));
}

/** Gives the report's path from the top of the repository. */
export async function saveReport(repo: Repo, name: string, markdown: string): Promise<string> {
  await checkReportFolder(repo, name);
  const folder = join(repo.root, REPORTS);
  const draft = join(folder, `.${randomUUID()}.tmp`);
  try {
    await mkdir(folder, { recursive: true });
    await createFile(join(folder, '.gitignore'), '*\n');
    await writeFile(draft, markdown, { flag: 'wx' });
    // A rename replaces a link of that name, where a write would follow it.
    await rename(draft, join(folder, name));
  } catch (cause) {
    await rm(draft, { force: true });
    throw unwritable(cause);
  }
  return `${REPORTS}/${name}`;
}
