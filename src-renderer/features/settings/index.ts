export { default as SettingsHost } from './SettingsHost.svelte';
export { default as AgentChooser } from './agents/AgentChooser.svelte';
