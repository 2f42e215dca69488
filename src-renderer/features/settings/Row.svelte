<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** The control's id. Its description has the id `${control}-help`. */
    control?: string;
    help?: string;
    error?: string;
    children: Snippet;
  }

  let { label, control, help, error, children }: Props = $props();
</script>

<div class="row">
  <svelte:element this={control ? 'label' : 'span'} for={control} class="label">{label}</svelte:element>
  <div class="control hstack">{@render children()}</div>
  {#if error}
    <p id={control && `${control}-help`} class="small text-danger" role="alert">{error}</p>
  {:else if help}
    <p id={control && `${control}-help`} class="small muted">{help}</p>
  {/if}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 104px minmax(0, 1fr);
    gap: 4px 12px;
  }
  .label {
    line-height: var(--control-height);
    overflow-wrap: anywhere;
  }
  .control > :global(.field) {
    flex: 1;
  }
  p {
    grid-column: 2;
    overflow-wrap: anywhere;
  }
</style>
