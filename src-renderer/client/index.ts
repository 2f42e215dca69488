export { client } from './client.ts';
export { connection } from './connection.svelte.ts';
export { currentForge } from './forge.svelte.ts';
export { desktop, launchParam, relaunchAt } from './host.ts';
export { notifyInBrowser } from './notification.ts';
export { pause, Resource, retryFailedLoads } from './resource.svelte.ts';
export { settings } from './settings.svelte.ts';
export { loadViewState, Persisted, saveViewState } from './view-state.svelte.ts';
