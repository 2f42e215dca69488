export { getPull, Pull, setPull } from './pull.svelte.ts';
export { default as ForgeProblem } from './ForgeProblem.svelte';
export { followForgeWords } from './forge-words.svelte.ts';
export { default as PullHeading } from './PullHeading.svelte';
export { default as PullPanel } from './PullPanel.svelte';
export { default as PostButton } from './post/PostButton.svelte';
export { toastRateLimits } from './rate-limits.svelte.ts';
export { threadAnnotation } from './threads/annotations.ts';
