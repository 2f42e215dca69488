export { commentAnnotations } from './annotations.ts';
export { commentButton } from './comment-button.ts';
export { default as CommentList } from './CommentList.svelte';
export { Comments, getComments, setComments } from './comments.svelte.ts';
export { gistOfComment } from './wording.ts';
