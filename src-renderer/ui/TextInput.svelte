<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import type { Icon } from './types.ts';

  interface Props extends HTMLInputAttributes {
    value?: string;
    element?: HTMLInputElement;
    icon?: Icon;
    /** Drawn inside the outline, after the text. */
    trailing?: Snippet;
  }

  let { value = $bindable(''), element = $bindable(), icon: Glyph, trailing, ...rest }: Props = $props();
</script>

<div class="field hstack-tight">
  {#if Glyph}<Glyph size={14} />{/if}
  <input type="text" spellcheck="false" autocomplete="off" {...rest} bind:value bind:this={element} />
  {@render trailing?.()}
</div>

<style>
  .field {
    min-width: 0;
    color: var(--text-muted);
  }
  .field:has([aria-invalid='true']) {
    border-color: var(--danger);
    outline-color: var(--danger);
  }
  .field:has(input:disabled) {
    opacity: 0.5;
  }
  input {
    flex: 1;
    align-self: stretch;
    width: 0;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--text);
    text-overflow: ellipsis;
  }
</style>
