<script lang="ts" generics="T">
  import Search from '@lucide/svelte/icons/search';
  import { untrack, type Snippet } from 'svelte';
  import Spinner from './Spinner.svelte';
  import TextInput from './TextInput.svelte';

  const MOST_SHOWN = 100;
  const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

  interface Props {
    label: string;
    placeholder?: string;
    query: string;
    /** Already filtered by `query`, best first. */
    items: readonly T[];
    onpick: (item: T) => void;
    /** For a list that stays up: it marks this item, and typing and the arrow keys pick as they go. */
    isChosen?: (item: T) => boolean;
    busy?: boolean;
    /** The items answer an earlier query, so Enter waits for the new ones. */
    stale?: boolean;
    autofocus?: boolean;
    row: Snippet<[T]>;
    /** In place of the list when it has no items. */
    empty?: Snippet;
  }

  let {
    label,
    placeholder = label,
    query = $bindable(),
    items,
    onpick,
    isChosen,
    busy,
    stale,
    autofocus,
    row,
    empty,
  }: Props = $props();

  const id = $props.id();
  const shown = $derived(items.slice(0, MOST_SHOWN));
  let active = $derived(isChosen ? shown.findIndex(isChosen) : shown.length > 0 ? 0 : -1);

  let input = $state<HTMLInputElement>();
  let enterWaits = $state(false);

  // It may be mounted after its dialog has placed the focus.
  $effect(() => {
    if (autofocus && document.activeElement?.matches('[role=dialog]')) input?.focus();
  });

  $effect(() => {
    if (!enterWaits || stale) return;
    enterWaits = false;
    untrack(pickActive);
  });

  function pickActive(): void {
    const item = shown[Math.max(active, 0)];
    if (item !== undefined) onpick(item);
  }

  $effect(() => {
    void shown;
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  });

  function search(text: string): void {
    query = text;
    enterWaits = false;
    // What is typed must be what a button or Mod+Enter then acts on.
    if (isChosen && text.trim() !== '' && shown[0] !== undefined) onpick(shown[0]);
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const enter = event.key === 'Enter' && !event.ctrlKey && !event.metaKey;
    if (event.isComposing || (step === undefined && !enter)) return;
    event.preventDefault();
    active = Math.max(0, Math.min(shown.length - 1, active + (step ?? 0)));
    enterWaits = enter && Boolean(stale);
    if ((enter && !stale) || isChosen) pickActive();
  }
</script>

<div class="search">
  <TextInput
    icon={Search}
    {placeholder}
    {onkeydown}
    bind:value={() => query, search}
    bind:element={input}
    data-autofocus={autofocus || undefined}
    role="combobox"
    aria-label={label}
    aria-expanded={shown.length > 0}
    aria-controls={id}
    aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
  >
    {#snippet trailing()}{#if busy}<Spinner />{/if}{/snippet}
  </TextInput>
</div>

<div class="list" {id} role="listbox" aria-label={label} tabindex="-1" hidden={shown.length === 0}>
  {#each shown as item, index (index)}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the input takes the keys) -->
    <div
      class="option"
      id="{id}-{index}"
      role="option"
      aria-selected={index === active}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => onpick(item)}
    >
      {@render row(item)}
    </div>
  {/each}
  {#if items.length > shown.length}<p class="more muted small">Type to find the rest</p>{/if}
</div>
{#if shown.length === 0}
  {#if empty}{@render empty()}{:else if !busy}<p class="none muted">No matches</p>{/if}
{/if}

<style>
  .search {
    padding: 8px;
  }
  .list {
    flex: auto;
    min-height: 0;
    padding: 0 8px 8px;
    overflow: hidden auto;
    outline: 0;
  }
  .option {
    padding-block: 4px;
  }
  .more {
    padding: 4px 8px;
  }
  .none {
    padding: 12px 16px 20px;
    text-align: center;
  }
</style>
