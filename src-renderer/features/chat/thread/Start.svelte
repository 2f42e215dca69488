<script lang="ts">
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { getWorkspace } from '../../workspace/index.ts';
  import ActionRow from '../ActionRow.svelte';
  import { iconOf } from '../snippets/icons.ts';
  import { getChat, NEXT_FILES } from '../state/chat.svelte.ts';

  const OFFERED = 3;
  const ABOUT_BRANCHES = [
    'How do the approaches differ?',
    'How should each conflict be resolved?',
    'What could break if both are merged?',
  ];

  const chat = getChat();
  const { change, pair } = getWorkspace();
  const starters = $derived(
    (chat.snippets.value ?? [])
      .filter(({ group }) => group === (change ? 'review' : 'standard'))
      .slice(0, OFFERED),
  );
</script>

<div class="start pane">
  <h3>
    {pair ? 'Ask about both branches' : change ? 'Talk this change through' : 'Ask about this repository'}
  </h3>
  <p class="muted">
    The model gets {pair ? 'both diffs' : 'the ticked files'} and can look up the rest. Nothing leaves this machine
    until you send.
  </p>
  <div>
    {#each pair ? ABOUT_BRANCHES : [] as question (question)}
      <ActionRow
        icon={GitCompareArrows}
        label={question}
        title={question}
        onclick={() => chat.insert(question)}
      />
    {/each}
    {#each pair ? [] : starters as snippet (snippet.id)}
      <ActionRow
        icon={iconOf(snippet)}
        label={snippet.label}
        title={snippet.text}
        onclick={() => chat.insert(snippet.text)}
      />
    {/each}
    {#if change?.files.length}
      <ActionRow
        icon={ListChecks}
        label="Ask about the next 5 files"
        onclick={() => chat.insert(NEXT_FILES)}
      />
    {/if}
  </div>
</div>

<style>
  .start {
    gap: 4px;
    padding: 16px 12px;
    overflow-y: auto;
  }
  .start > div {
    margin: 8px -8px 0;
  }
</style>
