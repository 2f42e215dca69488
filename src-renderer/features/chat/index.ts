export { default as ChatPanel } from './ChatPanel.svelte';
export { default as ChatStatus } from './ChatStatus.svelte';
export { showEdit } from './fixes/diff-lines.ts';
export { default as DiffLines } from './fixes/DiffLines.svelte';
export { default as SuggestedFix } from './fixes/SuggestedFix.svelte';
export { default as Markdown } from './markdown/Markdown.svelte';
export { Chat, getChat, setChat } from './state/chat.svelte.ts';
