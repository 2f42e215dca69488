<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Search from '@lucide/svelte/icons/search';
  import type { BaseChoice } from '#contract/range.ts';
  import type { StackParent } from '#contract/stack.ts';
  import {
    Button,
    fuzzyFilter,
    Prose,
    QuickPick,
    Segmented,
    TextInput,
    type Choice,
  } from '../../ui/index.ts';
  import { CommitLine } from '../workspace/index.ts';
  import type { RangeChoice } from './choice.svelte.ts';
  import CommitSearch from './CommitSearch.svelte';

  type Kind = Exclude<BaseChoice['kind'], 'parent'>;

  const KINDS: Choice<Kind>[] = [
    { value: 'divergence', label: 'Since divergence' },
    { value: 'from', label: 'Starting with a commit' },
    { value: 'since', label: 'Everything after a commit' },
  ];

  const FOUND_BY: Record<StackParent['foundBy'], string> = {
    upstream: 'It tracks that branch.',
    pull: 'It is to be merged into that branch.',
    ancestry: 'It was cut from that branch.',
  };

  let { choice, branch }: { choice: RangeChoice; branch: string } = $props();

  const id = $props.id();
  let searching = $state<'branches' | 'commits'>();
  let query = $state('');

  const base: BaseChoice = $derived(choice.base ?? { kind: 'parent' });
  const kind = $derived(base.kind === 'parent' ? 'divergence' : base.kind);
  const { parent } = $derived(choice);
  const commit = $derived('commit' in base ? base.commit : '');
  const checked = $derived(choice.baseCommit);

  const refs = $derived.by(() => {
    const { branches = [], trunk } = choice.branches.value ?? {};
    const likeliest = [parent?.name, trunk].filter((name) => typeof name === 'string');
    const others = branches
      .map(({ name }) => name)
      .filter((name) => name !== branch && !likeliest.includes(name));
    const found = fuzzyFilter([...likeliest, ...others], query, String);
    const typed = query.trim();
    return typed === '' || found.includes(typed) ? found : [...found, typed];
  });

  function setKind(chosen: Kind): void {
    choice.base = chosen === 'divergence' ? { kind: 'parent' } : { kind: chosen, commit };
  }

  function setCommit(commit: string): void {
    choice.base = { kind: base.kind === 'since' ? 'since' : 'from', commit };
  }

  export function search(among: 'branches' | 'commits'): void {
    query = '';
    searching = among;
  }
</script>

<div class="base vstack">
  <div><Segmented label="Base" options={KINDS} bind:value={() => kind, setKind} /></div>

  {#if kind === 'divergence'}
    <div class="line hstack">
      <span id="{id}-label" class="muted">Since divergence from</span>
      <Button
        id="{id}-ref"
        aria-labelledby="{id}-label {id}-ref"
        icon={GitBranch}
        onclick={() => search('branches')}
      >
        <span class="ref truncate">
          {(base.kind === 'divergence' ? base.ref : parent?.name) ??
            choice.preview.value?.range.baseRef ??
            choice.branches.value?.trunk ??
            'Choose a branch'}
        </span>
        <ChevronDown size={12} />
      </Button>
    </div>
    {#if parent}
      <p class="muted small">
        <span title={FOUND_BY[parent.foundBy]}>Stacked on {parent.name}.</span>
        {#if base.kind === 'parent'}
          Only its own commits are shown.
          <button class="link" onclick={() => (choice.base = { kind: 'divergence' })}>
            Include the branches below
          </button>
        {:else}
          <button class="link" onclick={() => (choice.base = { kind: 'parent' })}>
            Show only its own commits
          </button>
        {/if}
      </p>
    {/if}
  {:else}
    <div class="line hstack">
      <label for="{id}-commit" class="muted">{base.kind === 'from' ? 'First commit' : 'Base commit'}</label>
      <TextInput
        id="{id}-commit"
        class="mono"
        placeholder="SHA or tag"
        aria-invalid={checked.problem !== undefined}
        aria-describedby="{id}-checked"
        bind:value={() => commit, setCommit}
      />
      <Button icon={Search} onclick={() => search('commits')}>Search commits</Button>
    </div>
    <p id="{id}-checked" class="checked small hstack">
      {#if checked.problem}
        <span class="invalid"><Prose text="{checked.problem.message} {checked.problem.hint}" /></span>
      {:else if checked.value}
        <Check size={14} color="var(--success)" /><CommitLine commit={checked.value} />
      {:else}
        <span class="muted">The review {base.kind === 'from' ? 'includes' : 'leaves out'} this commit.</span>
      {/if}
    </p>
  {/if}
</div>

{#if searching === 'commits'}
  <CommitSearch
    repo={choice.repo.root}
    {branch}
    onpick={(picked) => setCommit(picked.id)}
    onclose={() => (searching = undefined)}
  />
{:else if searching === 'branches'}
  <QuickPick
    title="Base branch"
    placeholder="Find a branch, or type a tag"
    bind:query
    items={refs}
    onpick={(ref) => (choice.base = ref === parent?.name ? { kind: 'parent' } : { kind: 'divergence', ref })}
    onclose={() => (searching = undefined)}
  >
    {#snippet row(name: string)}
      <GitBranch size={14} color="var(--text-muted)" /><span class="truncate">{name}</span>
    {/snippet}
  </QuickPick>
{/if}

<style>
  .base {
    gap: 8px;
  }
  .line {
    flex-wrap: wrap;
  }
  .line > :global(.field) {
    flex: 1;
  }
  .checked {
    min-height: 20px;
  }
  .ref {
    max-width: 240px;
  }
  .invalid {
    color: var(--danger);
    overflow-wrap: anywhere;
  }
</style>
