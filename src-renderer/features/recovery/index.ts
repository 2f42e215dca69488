export { default as LeftoverNotice } from './LeftoverNotice.svelte';
export { default as RecoveryHost } from './RecoveryHost.svelte';
