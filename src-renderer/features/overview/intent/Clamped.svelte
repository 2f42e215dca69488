<script lang="ts">
  import type { Snippet } from 'svelte';

  const SHOWN_PX = 116;
  /** Less than this is not worth a click. */
  const LEAST_HIDDEN_PX = 40;

  /** Shows the start of a long text, so that what follows stays on the first screen. */
  let { children }: { children: Snippet } = $props();

  let heightPx = $state(0);
  let isOpen = $state(false);
  const isLong = $derived(heightPx > SHOWN_PX + LEAST_HIDDEN_PX);
  const isCut = $derived(isLong && !isOpen);
</script>

<div>
  <!-- A link in the hidden part would otherwise take the focus unseen. -->
  <div
    class={{ cut: isCut }}
    style:max-height={isCut ? `${SHOWN_PX}px` : undefined}
    onfocusin={({ target }) => (isOpen ||= target instanceof HTMLElement && target.matches(':focus-visible'))}
  >
    <div bind:offsetHeight={heightPx}>{@render children()}</div>
  </div>
  {#if isLong}
    <button class="link small" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
      {isOpen ? 'Show less' : 'Show the whole description'}
    </button>
  {/if}
</div>

<style>
  .cut {
    overflow: clip;
    mask-image: linear-gradient(black calc(100% - 24px), transparent);
  }
  button {
    height: var(--row-height);
  }
</style>
