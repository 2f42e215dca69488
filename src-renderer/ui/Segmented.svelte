<script lang="ts" generics="Value extends string | undefined">
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    /** Undefined leaves every option unchosen. */
    value: Value;
    options: readonly Choice<Value & string>[];
    size?: 'default' | 'small';
  }

  let { label, value = $bindable(), options, size = 'default' }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label} class={size}>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} value={option.value} disabled={option.disabled} bind:group={value} />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: var(--control-height);
    border-radius: var(--radius);
    background: var(--hover);
    font-size: var(--font-sm);
  }
  .small {
    height: var(--row-height);
  }
  label {
    position: relative;
    display: flex;
    flex: auto;
    align-items: center;
    justify-content: center;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    color: var(--text-muted);
    white-space: nowrap;
    user-select: none;
  }
  .small label {
    padding: 0 8px;
  }
  label:hover {
    color: var(--text);
  }
  label:has(:checked) {
    border-color: var(--field-border);
    background: var(--raised);
    color: var(--text);
  }
  label:has(:disabled) {
    color: var(--text-muted);
    opacity: 0.5;
  }
  input {
    position: absolute;
    inset: -1px;
    width: auto;
    height: auto;
    margin: 0;
    border-radius: inherit;
    appearance: none;
  }
  @media (forced-colors: active) {
    label:has(:checked) {
      border-color: Highlight;
      text-decoration: underline;
    }
  }
</style>
