<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { SvelteSet } from 'svelte/reactivity';
  import { INBOX_SECTIONS, type InboxSection } from '#contract/inbox.ts';
  import { Button, EmptyState, Notice, Prose } from '../../../ui/index.ts';
  import { describeLeftover } from '../../workspace/index.ts';
  import { getOpener } from '../opener.svelte.ts';
  import type { Inbox } from './inbox.svelte.ts';
  import InboxRow from './InboxRow.svelte';

  const SHOWN_AT_FIRST = 6;
  const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

  let { inbox }: { inbox: Inbox } = $props();

  const opener = getOpener();
  const expanded = new SvelteSet<InboxSection>();
  let list = $state<HTMLElement>();

  /** A forge that is down fails alike for each of its repositories. */
  const problems = $derived(
    Map.groupBy(
      inbox.repos.flatMap(({ name, problems }) => problems.map((problem) => ({ name, ...problem }))),
      ({ message, hint }) => `${message} ${hint}`,
    ),
  );

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    const isElsewhere = document.activeElement !== document.body && !list?.contains(document.activeElement);
    if (by === undefined || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const rows = [...(list?.querySelectorAll<HTMLElement>('li > button:first-child') ?? [])];
    rows[rows.findIndex((row) => row.parentElement?.contains(document.activeElement)) + by]?.focus();
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={step} />

<section class="vstack" aria-label="Inbox" aria-busy={inbox.refreshing} bind:this={list}>
  <header class="spread">
    <h2>Inbox</h2>
    <Button size="small" variant="ghost" icon={RefreshCw} busy={inbox.refreshing} onclick={inbox.refresh}>
      Refresh
    </Button>
  </header>

  {#each inbox.leftovers.value ?? [] as { repo, review } (repo.root)}
    <Notice tone="warning">
      <p><strong>{repo.name}</strong> has a change checked out. {describeLeftover(review)}</p>
      {#snippet actions()}
        <Button size="small" onclick={() => opener.open(repo.root)}>Resume or exit…</Button>
      {/snippet}
    </Notice>
  {/each}

  {#each inbox.groups as [section, items] (section)}
    {const shown = $derived(expanded.has(section) ? items : items.slice(0, SHOWN_AT_FIRST))}
    <div>
      <h3 class="muted small">{INBOX_SECTIONS[section]} <span class="numeric">{items.length}</span></h3>
      <ul aria-label={INBOX_SECTIONS[section]}>
        {#each shown as item (`${item.repo} ${item.branch}`)}
          <InboxRow {item} onopen={() => opener.openItem(item)} onhide={() => inbox.hide(item)} />
        {/each}
      </ul>
      {#if shown.length < items.length}
        <button class="link small" onclick={() => expanded.add(section)}>
          Show {items.length - shown.length} more
        </button>
      {/if}
    </div>
  {/each}

  {#if inbox.isClear}
    <EmptyState
      title="Nothing is waiting for you"
      detail="Reviews under way, uncommitted work and requests for your review are listed here."
    />
  {/if}

  {#each problems as [text, found] (text)}
    <div class="small">
      <Notice tone="warning">
        <p><strong>{found.map(({ name }) => name).join(', ')}:</strong> <Prose {text} /></p>
      </Notice>
    </div>
  {/each}
</section>

<style>
  section {
    gap: 16px;
    min-width: 0;
  }
  h2 {
    font-size: var(--font-lg);
  }
  h3 {
    margin-bottom: 4px;
    padding-bottom: 6px;
    border-bottom: 1px solid var(--border);
  }
  h3 span {
    margin-left: 4px;
    font-weight: 400;
  }
  ul {
    margin: 0 -8px;
  }
  .link {
    min-height: var(--row-height);
    margin-left: 26px;
  }
</style>
