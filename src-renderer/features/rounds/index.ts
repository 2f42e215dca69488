export { default as FinishButton } from './FinishButton.svelte';
export { default as RequestBar } from './RequestBar.svelte';
export { useReviewRequests } from './requests.svelte.ts';
export { Rounds, setRounds } from './rounds.svelte.ts';
