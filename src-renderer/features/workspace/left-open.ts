import type { OpenChange } from '#contract/change.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import type { ChangePart, PartChoice } from '#contract/viewed.ts';
import { client, Persisted, saveViewState } from '../../client/index.ts';
import { toast, toastProblem } from '../../ui/index.ts';

export interface LeftChange extends Pick<OpenChange, 'id' | 'mode' | 'range'> {
  /** Unless all of it was shown. */
  part?: PartChoice;
}

const leftRepo = (): Persisted<string | null> => new Persisted('leftOpen.repo', null);
const leftChange = (root: string): Persisted<LeftChange | null> =>
  new Persisted(`leftOpen.change:${root}`, null);

/** Null if the app was left at the welcome screen. */
export function repoLeftOpen(): string | null {
  return leftRepo().value;
}

export function rememberRepo(root: string | null): void {
  leftRepo().value = root;
}

export function rememberChange(root: string, change: OpenChange | null, part?: PartChoice): void {
  leftChange(root).value = change && { id: change.id, mode: change.mode, range: change.range, part };
  // A crash in the next moment must still find the way back.
  saveViewState();
}

/** Gives what was left, under the id that it has now. A failure is shown, and the repository opens without it. */
export async function reopenChange(root: string): Promise<LeftChange | null> {
  const left = leftChange(root).value;
  if (!left) return null;
  // Showing it remembers it again. One that is too slow to open, or stops the app, is not tried twice.
  rememberChange(root, null);
  const change = await client.change.reopen({ repo: root, range: left.range }).catch(toastProblem);
  if (change && left.mode === 'reviewMode') {
    // The forge, and so the sign before a pull request's number, is not known yet.
    const name = pullNumberOf(left.range.branch) === null ? left.range.branch : 'The change';
    toast(`${name} is open again, with your files untouched. Choose it again to check it out.`);
  }
  return { ...left, id: change?.id ?? left.id };
}

/** Null where all of the change was shown, or it is another change. A failure is shown, and gives null too. */
export async function reopenPart(
  change: OpenChange | null,
  left: LeftChange | null,
): Promise<ChangePart | null> {
  if (!left?.part || left.id !== change?.id) return null;
  return (
    (await client.progress.openPart({ changeId: left.id, choice: left.part }).catch(toastProblem)) ?? null
  );
}
