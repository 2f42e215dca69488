<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';
  import { keyboardScrollable } from './scrollable.ts';

  interface Props {
    title: string;
    /** A dialog is open for as long as it is mounted: this asks its owner to unmount it. */
    onclose: () => void;
    /** The main action, for `Mod+Enter`. */
    onconfirm?: () => void;
    width?: number;
    /** Fixes the height, for content that scrolls by itself. */
    height?: number;
    /** Sits near the top of the window, for content whose height changes as one types. */
    atTop?: boolean;
    /** `flush` drops the padding. `bare` drops the title bar too, and sits near the top of the window. */
    frame?: 'padded' | 'flush' | 'bare';
    /** The first focus goes to the element marked `data-autofocus`, or else to the dialog. */
    children: Snippet;
    footer?: Snippet;
  }

  let {
    title,
    onclose,
    onconfirm,
    width = 440,
    height,
    atTop = false,
    frame = 'padded',
    children,
    footer,
  }: Props = $props();
  let box = $state<HTMLElement | null>(null);

  function focusFirst(event: Event): void {
    event.preventDefault();
    (box?.querySelector<HTMLElement>('[data-autofocus]') ?? box)?.focus();
  }

  function confirmOnModEnter({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key !== 'Enter' || !(ctrlKey || metaKey)) return;
    const topmost = [...document.querySelectorAll('[role=dialog]')].at(-1);
    if (topmost === box) onconfirm?.();
  }
</script>

<svelte:window onkeydown={confirmOnModEnter} />

<Dialog.Root bind:open={() => true, () => onclose()}>
  <Dialog.Portal>
    <div class={['backdrop', frame, { atTop }]}>
      <Dialog.Content bind:ref={box} preventScroll={false} onOpenAutoFocus={focusFirst} aria-label={title}>
        {#snippet child({ props })}
          <div
            {...props}
            class="dialog floating vstack"
            style:width="{width}px"
            style:height={height && `${height}px`}
          >
            {#if frame !== 'bare'}
              <div class="head hstack">
                <h2 class="truncate">{title}</h2>
                <IconButton icon={X} label="Close" keys="Escape" onclick={onclose} />
              </div>
            {/if}
            <div class="body vstack" {@attach keyboardScrollable}>{@render children()}</div>
            {#if footer}<div class="foot hstack">{@render footer()}</div>{/if}
          </div>
        {/snippet}
      </Dialog.Content>
    </div>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .backdrop {
    position: fixed;
    inset: 0;
    z-index: var(--layer-dialog);
    display: flex;
    align-items: center;
    justify-content: center;
    padding: 16px;
    background: var(--backdrop);
  }
  .backdrop.bare,
  .backdrop.atTop {
    align-items: flex-start;
    padding-top: min(10vh, 72px);
  }
  .dialog {
    max-width: 100%;
    max-height: 100%;
    overflow: hidden;
    outline: 0;
  }
  .head {
    justify-content: space-between;
    padding: 8px 8px 8px 16px;
  }
  h2 {
    font-size: var(--font-lg);
  }
  .body {
    flex: auto;
    min-height: 0;
    overflow: auto;
  }
  .padded .body {
    gap: 12px;
    padding: 4px 16px 16px;
  }
  .flush .head {
    border-bottom: 1px solid var(--border);
  }
  .foot {
    flex-wrap: wrap;
    justify-content: flex-end;
    padding: 12px 16px;
    border-top: 1px solid var(--border);
  }
</style>
