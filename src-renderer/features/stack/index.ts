export { default as StackMenu } from './StackMenu.svelte';
