<script lang="ts">
  import { withoutHtml } from '../../ui/index.ts';
  import { Markdown } from '../chat/index.ts';

  /** Anyone may have written it, so it gets the same care as a model's answer. */
  let { text, ifEmpty }: { text: string; ifEmpty?: string } = $props();
  const shown = $derived(withoutHtml(text));
</script>

{#if shown}<Markdown text={shown} />{:else if ifEmpty}<p class="muted">{ifEmpty}</p>{/if}
