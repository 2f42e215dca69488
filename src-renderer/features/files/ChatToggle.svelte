<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    ticks: 'all' | 'some' | 'none';
    ontoggle: () => void;
  }

  /** A checkbox drawn as a paperclip, since a ticked box beside a file reads as "viewed". */
  let { ticks, ontoggle, ...rest }: Props = $props();
</script>

<label>
  <input
    type="checkbox"
    {...rest}
    indeterminate={ticks === 'some'}
    bind:checked={() => ticks === 'all', ontoggle}
  />
  <Paperclip size={13} />
</label>

<style>
  label {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--row-height);
    height: var(--row-height);
    color: var(--field-border);
  }
  label > :global(*) {
    grid-area: 1 / 1;
  }
  label > :global(svg) {
    pointer-events: none;
  }
  label:has(:checked, :indeterminate) {
    color: var(--accent);
  }
  input {
    width: 20px;
    height: 20px;
    margin: 0;
    border-radius: var(--radius);
    appearance: none;
  }
  input:hover {
    background: var(--hover);
  }
  input:checked {
    border: 1px solid transparent;
    background: var(--selected);
  }
  input:indeterminate {
    border: 1px dashed var(--accent);
  }
</style>
