export { default as Badge } from './Badge.svelte';
export { default as Button } from './Button.svelte';
export { default as Checkbox } from './Checkbox.svelte';
export { default as ContextMenu } from './ContextMenu.svelte';
export { default as Dialog } from './Dialog.svelte';
export { default as Disclosure } from './Disclosure.svelte';
export { default as EmptyState } from './EmptyState.svelte';
export { default as Feedback } from './Feedback.svelte';
export { default as FolderLabel } from './FolderLabel.svelte';
export { default as IconButton } from './IconButton.svelte';
export { default as Kbd } from './Kbd.svelte';
export { default as LineCounts } from './LineCounts.svelte';
export { default as LinkList } from './LinkList.svelte';
export { default as Loaded } from './Loaded.svelte';
export { default as Menu } from './Menu.svelte';
export { default as Notice } from './Notice.svelte';
export { default as PageSection } from './PageSection.svelte';
export { default as PathLabel } from './PathLabel.svelte';
export { default as PatternToggles } from './PatternToggles.svelte';
export { default as ProblemView } from './ProblemView.svelte';
export { default as Prose } from './Prose.svelte';
export { default as QuickPick } from './QuickPick.svelte';
export { default as SearchList } from './SearchList.svelte';
export { default as Segmented } from './Segmented.svelte';
export { default as Select } from './Select.svelte';
export { default as Skeleton } from './Skeleton.svelte';
export { default as Spinner } from './Spinner.svelte';
export { default as TextInput } from './TextInput.svelte';
export { default as TreeList } from './TreeList.svelte';
export { downloadText } from './download.ts';
export {
  announce,
  confirm,
  copyText,
  isSaidInBanner,
  setDisconnected,
  toast,
  toastProblem,
} from './feedback.svelte.ts';
export { fuzzyFilter } from './fuzzy.ts';
export { IS_MAC, keyCaps } from './keys.ts';
export { pathInside, splitPath } from './paths.ts';
export { keyboardScrollable } from './scrollable.ts';
export { timeAgo } from './time.ts';
export { gistOf, withoutHtml } from './without-html.ts';
export type { Choice, Icon, MenuAction, MenuEntry, Tone, TreeRow } from './types.ts';
