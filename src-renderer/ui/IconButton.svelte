<script lang="ts">
  import { Tooltip } from 'bits-ui';
  import type { ComponentProps } from 'svelte';
  import Kbd from './Kbd.svelte';
  import type { Icon } from './types.ts';

  type Props = Omit<ComponentProps<typeof Tooltip.Trigger>, 'child' | 'children'> & {
    icon: Icon;
    /** Both the accessible name and the tooltip. */
    label: string;
    /** A word from the label, shown beside the icon. */
    text?: string;
    keys?: string;
    pressed?: boolean;
    size?: 'default' | 'small';
  };

  let { icon: Glyph, label, text, keys, pressed, size = 'default', ...rest }: Props = $props();
</script>

<Tooltip.Root>
  <Tooltip.Trigger {...rest}>
    {#snippet child({ props })}
      <button
        type="button"
        {...props}
        class={['icon-button', size, { worded: text }, rest.class]}
        aria-label={label}
        aria-pressed={pressed}
      >
        <Glyph size={size === 'small' ? 14 : 16} />{text}
      </button>
    {/snippet}
  </Tooltip.Trigger>
  <Tooltip.Portal>
    <Tooltip.Content side="bottom" sideOffset={4} collisionPadding={8} class="floating">
      <span class="tip small hstack">
        {label}
        {#if keys}<Kbd {keys} />{/if}
      </span>
    </Tooltip.Content>
  </Tooltip.Portal>
</Tooltip.Root>

<style>
  .icon-button {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: var(--control-height);
    height: var(--control-height);
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .icon-button.small {
    width: var(--row-height);
    height: var(--row-height);
  }
  .icon-button.worded {
    display: inline-flex;
    gap: 4px;
    width: auto;
    padding: 0 6px;
    white-space: nowrap;
  }
  .icon-button:hover:enabled,
  .icon-button[aria-pressed='true'] {
    background: var(--selected-dim);
    color: var(--text);
  }
  .icon-button:disabled {
    opacity: 0.45;
  }
  .tip {
    padding: 3px 8px;
  }
</style>
