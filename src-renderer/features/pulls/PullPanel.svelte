<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { count } from '#contract/wording.ts';
  import { CommandButton } from '../../commands/index.ts';
  import { Button, Notice, Prose, Skeleton } from '../../ui/index.ts';
  import { Section } from '../review/index.ts';
  import ForgeProblem from './ForgeProblem.svelte';
  import ForgeText from './ForgeText.svelte';
  import { getPull } from './pull.svelte.ts';
  import PullHeading from './PullHeading.svelte';
  import ThreadRow from './threads/ThreadRow.svelte';

  const pull = getPull();
  const { fetched, threads } = pull;
  const resolved = $derived(threads.value?.filter(({ isResolved }) => isResolved) ?? []);
  const problem = $derived(pull.problem);
</script>

<div class="panel scrolling">
  {#if pull.request}
    <header>
      <PullHeading pull={pull.request} />
      <CommandButton command="pull.refresh" icon={RefreshCw} />
    </header>
  {:else if fetched.slow}
    <Skeleton rows={4} />
  {/if}

  <div class="notices">
    {#if pull.hasMoved}
      <Notice tone="warning">
        <p>
          {pull.isLinked
            ? `This branch and its ${pull.words.pull} are at different commits, so`
            : 'There are newer commits than these. Until you load them,'} threads show here and not in the diff.
        </p>
        {#snippet actions()}
          <Button size="small" onclick={() => pull.loadNewCommits()}>{pull.loadLabel}</Button>
        {/snippet}
      </Notice>
    {/if}
    {#each fetched.value?.notes ?? [] as note, index (index)}
      <Notice><p><Prose text={note} /></p></Notice>
    {/each}
    {#if problem}<ForgeProblem {problem} onretry={() => pull.refresh()} />{/if}
  </div>

  {#if pull.request}
    <Section title="Description" open>
      <li><ForgeText text={pull.request.description} ifEmpty="The author wrote none." /></li>
    </Section>
  {/if}
  {#if threads.value}
    <Section title="Unresolved" summary={count(pull.unresolved.length, 'thread')} open>
      {#each pull.unresolved as thread (thread.id)}
        <ThreadRow {thread} />
      {:else}
        <li class="muted">
          {resolved.length > 0 ? 'Every thread is resolved.' : 'Nobody has commented on the code yet.'}
        </li>
      {/each}
    </Section>
    {#if resolved.length > 0}
      <Section title="Resolved" summary={count(resolved.length, 'thread')}>
        {#each resolved as thread (thread.id)}<ThreadRow {thread} />{/each}
      </Section>
    {/if}
  {:else if threads.slow}
    <Skeleton rows={4} />
  {/if}
</div>

<style>
  .panel {
    min-height: 0;
  }
  header {
    display: flex;
    align-items: flex-start;
    gap: 8px;
    padding: 12px 6px 12px 12px;
  }
  .notices:has(:global(*)) {
    display: grid;
    grid-template-columns: 100%;
    gap: 8px;
    padding: 0 12px 12px;
  }
  .notices:first-child {
    margin-top: 12px;
  }
</style>
