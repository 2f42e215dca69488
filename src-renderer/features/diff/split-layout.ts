import type { Settings } from '#contract/settings.ts';
import { settings } from '../../client/index.ts';
import { toast } from '../../ui/index.ts';
import type { Layout } from '../workspace/index.ts';
import { NARROWEST_CHOSEN_SPLIT_PX, NARROWEST_SPLIT_PX } from './editor/layouts.ts';
import type { Reader } from './reader.svelte.ts';

export function hasRoomToSplit(reader: Reader, codeWidthPx: number): boolean {
  return codeWidthPx >= (reader.splitsWhenNarrow.value ? NARROWEST_CHOSEN_SPLIT_PX : NARROWEST_SPLIT_PX);
}

/** Shuts side panes until the split layout fits. Where it never would, it shuts none and gives false. */
function makeRoomToSplit(layout: Layout, codeWidthPx: number): boolean {
  const missingPx = NARROWEST_CHOSEN_SPLIT_PX - codeWidthPx;
  const panelPx = layout.panelOpen && !layout.narrow ? layout.panelWidth.value : 0;
  const filesPx = layout.filesOpen ? layout.filesWidth.value : 0;
  if (missingPx <= 0) return true;
  if (missingPx > panelPx + filesPx) return false;
  // A file list that gave way to the side panel would come back as that shuts.
  if (missingPx > panelPx || filesPx === 0) layout.filesOpen = false;
  if (panelPx > 0) layout.panelOpen = false;
  return true;
}

export async function switchLayout(
  diffLayout: Settings['diffLayout'],
  reader: Reader,
  layout: Layout,
  codeWidthPx: number,
): Promise<void> {
  if (diffLayout === 'split' && !makeRoomToSplit(layout, codeWidthPx))
    return toast('The window is too narrow to show both sides.');
  reader.splitsWhenNarrow.value = diffLayout === 'split' && codeWidthPx < NARROWEST_SPLIT_PX;
  await settings.update({ diffLayout });
}
