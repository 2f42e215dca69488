<script lang="ts">
  import { BRANCH_KEYS, describeMerge, type BranchKey } from '#contract/compare.ts';
  import { client, pause, Resource } from '../../client/index.ts';
  import { Button, Dialog, Loaded, ProblemView, Spinner } from '../../ui/index.ts';
  import { BranchList, type Target } from '../picker/index.ts';
  import type { Workspace } from '../workspace/index.ts';
  import BranchBadge from './BranchBadge.svelte';
  import type { BranchNames, Comparing } from './comparing.svelte.ts';

  const SETTLE_MS = 150;

  let { workspace, comparing, onclose }: { workspace: Workspace; comparing: Comparing; onclose: () => void } =
    $props();

  const repo = $derived(workspace.repo.root);
  const branches = new Resource((signal) => client.repo.branches({ repo }, { signal }));
  const picked = $state<Partial<BranchNames>>({});
  const names = $derived({
    a:
      picked.a ?? comparing.names?.a ?? workspace.whole?.range.branch ?? branches.value?.current ?? undefined,
    b: picked.b ?? comparing.names?.b,
  });
  const preview = new Resource((signal) => {
    const { a, b } = names;
    if (a === undefined || b === undefined) return null;
    return pause(SETTLE_MS, signal).then(() => client.compare.branches({ repo, a, b }, { signal }));
  });

  const choiceOf = (key: BranchKey): { branch: string | undefined; target: Target | undefined } => ({
    branch: names[key],
    set target(target: Target | undefined) {
      if (target?.kind === 'branch') picked[key] = target.name;
    },
  });

  function compare(): void {
    preview.whenCurrent(() => {
      const { a, b } = names;
      if (!preview.value || a === undefined || b === undefined) return;
      comparing.names = { a, b };
      onclose();
    });
  }
</script>

<Dialog title="Compare two branches" frame="flush" width={760} height={540} {onclose} onconfirm={compare}>
  <Loaded resource={branches} skeletonRows={8}>
    {#snippet children(list)}
      <div class="columns">
        {#each BRANCH_KEYS as key (key)}
          {const label = `Branch ${key.toUpperCase()}`}
          <section class="vstack" aria-label={label}>
            <h3 class="hstack">
              <BranchBadge branch={key} />
              <span class={['truncate', { muted: !names[key] }]}>{names[key] ?? 'Choose a branch'}</span>
            </h3>
            <BranchList {label} choice={choiceOf(key)} list={{ ...list, uncommittedPaths: [] }} />
          </section>
        {/each}
      </div>
    {/snippet}
  </Loaded>
  {#if preview.problem}<div class="problem"><ProblemView problem={preview.problem} /></div>{/if}

  {#snippet footer()}
    <p class="muted small" role="status">
      {#if preview.slow}
        <Spinner size={12} />
      {:else if preview.value}
        {describeMerge(preview.value)}
      {:else}
        Your files and any open review are left alone.
      {/if}
    </p>
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" disabled={!names.a || !names.b || Boolean(preview.problem)} onclick={compare}>
      Compare
    </Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    min-height: 0;
  }
  section + section {
    border-left: 1px solid var(--border);
  }
  h3 {
    padding: 12px 12px 0;
  }
  .problem {
    padding: 12px;
    border-top: 1px solid var(--border);
  }
  p {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
