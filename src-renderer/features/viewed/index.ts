export { default as NewsNotice } from './news/NewsNotice.svelte';
export { default as PartBar } from './parts/PartBar.svelte';
export { default as ViewedStatus } from './ViewedStatus.svelte';
export { setUpViewed } from './set-up.ts';
export { useViewedCommands } from './commands.ts';
export { getViewedMarks, type ViewedMarks } from './marks.svelte.ts';
export { default as ViewedIcon } from './ViewedIcon.svelte';
export { default as ViewedMeter } from './ViewedMeter.svelte';
export { default as ViewedToggle } from './ViewedToggle.svelte';
