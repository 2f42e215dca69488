export { default as CommitLine } from './CommitLine.svelte';
export { default as FileHeading } from './FileHeading.svelte';
export { followCheckout } from './follow-checkout.svelte.ts';
export type { PanelId } from './layout.svelte.ts';
export { rememberRepo, repoLeftOpen } from './left-open.ts';
export { getSession, reportExit, Session, setSession } from './session.svelte.ts';
export { default as SkippedFiles } from './SkippedFiles.svelte';
export { default as StatusBadge } from './StatusBadge.svelte';
export { getWorkspace, setWorkspace, type Cursor, type Location, Workspace } from './workspace.svelte.ts';
