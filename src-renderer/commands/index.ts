export { default as CommandButton } from './CommandButton.svelte';
export { default as CommandHost } from './CommandHost.svelte';
export { bindingOf, isReserved, pressOf } from './bindings.ts';
export { COMMAND_IDS, commands, useCommands, type Handler } from './registry.svelte.ts';
export { undoHistory, useUndo, type Undoable } from './undo.svelte.ts';
export { byTopic } from './topics.ts';
