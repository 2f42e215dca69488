import { rangeOf } from '#contract/review-wording.ts';
import { commands } from '../../commands/index.ts';
import { copyText, type MenuEntry } from '../../ui/index.ts';
import type { Workspace } from '../workspace/index.ts';

/** What a right click on a file's code offers, after the `first` entries. */
export function codeMenu(
  { selection, cursor }: Workspace,
  path: string,
  first: readonly MenuEntry[],
): MenuEntry[] {
  const { line, endLine } = selection ?? { line: cursor?.line ?? 1, endLine: cursor?.line ?? 1 };
  const place = rangeOf({ path, line, endLine });
  return [
    ...first,
    ...(commands.isEnabled('diff.followMove') ? [commands.menuAction('diff.followMove')] : []),
    ...(first.length > 0 ? (['separator'] as const) : []),
    { label: 'Copy', keys: '$mod+c', disabled: !selection, run: () => copyText(selection?.text ?? '') },
    { label: 'Copy path and line', run: () => copyText(place, `Copied ${place}`) },
  ];
}
