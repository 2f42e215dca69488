<script lang="ts">
  import Code from './Code.svelte';
  import { hangingIndent, TAB_SIZE } from './indent.ts';

  /** One line of code outside an editor, which wraps as it would inside one. */
  let { text, language }: { text: string; language: string } = $props();
</script>

<div class="mono" style={hangingIndent(text)} style:tab-size={TAB_SIZE}><Code code={text} {language} /></div>

<style>
  div {
    min-width: 0;
    min-height: 1lh;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
