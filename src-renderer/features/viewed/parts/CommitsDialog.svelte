<script lang="ts">
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { count } from '#contract/wording.ts';
  import { Button, Dialog, ProblemView } from '../../../ui/index.ts';
  import { CommitLine } from '../../workspace/index.ts';
  import { getParts } from './parts.svelte.ts';

  const PAGE_COMMITS = 10;

  const id = $props.id();
  const parts = getParts();
  const { commits, span } = parts;
  let anchor = $state(span?.first ?? 0);
  let cursor = $state(span?.last ?? 0);
  let rows = $state<VirtualizerHandle>();
  let problem = $state.raw<Problem>();

  const [first, last] = $derived([Math.min(anchor, cursor), Math.max(anchor, cursor)]);
  const onclose = (): void => void (parts.choosing = false);

  $effect(() => {
    const index = cursor;
    queueMicrotask(() => rows?.scrollToIndex(index, { align: 'nearest' }));
  });

  function moveTo(index: number, { shiftKey }: KeyboardEvent | MouseEvent): void {
    cursor = Math.max(0, Math.min(commits.length - 1, index));
    if (!shiftKey) anchor = cursor;
    problem = undefined;
  }

  function show(): void {
    parts.showCommits({ first, last }).catch((error: unknown) => (problem = problemOf(error)));
  }

  function onkeydown(event: KeyboardEvent): void {
    const index = {
      ArrowDown: cursor + 1,
      ArrowUp: cursor - 1,
      PageDown: cursor + PAGE_COMMITS,
      PageUp: cursor - PAGE_COMMITS,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (index !== undefined) moveTo(index, event);
    else if (event.key === 'Enter') show();
    else return;
    event.preventDefault();
  }
</script>

<Dialog
  title="{count(commits.length, 'commit')}, oldest first"
  frame="flush"
  width={760}
  height={Math.min(560, 200 + commits.length * 60)}
  {onclose}
>
  <div class="frame vstack">
    <div
      class="list scrolling"
      role="listbox"
      tabindex="0"
      aria-label="Commits"
      aria-multiselectable="true"
      aria-activedescendant="{id}-{cursor}"
      data-autofocus
      {onkeydown}
    >
      <Virtualizer data={commits} getKey={(commit) => commit.id} keepMounted={[cursor]} bind:this={rows}>
        {#snippet children(commit, index)}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
          <div
            id="{id}-{index}"
            class={['commit', { cursor: index === cursor }]}
            role="option"
            aria-selected={index >= first && index <= last}
            aria-posinset={index + 1}
            aria-setsize={commits.length}
            onclick={(event) => moveTo(index, event)}
            ondblclick={show}
          >
            <CommitLine {commit} />
            {#if commit.body.trim()}<p class="muted small">{commit.body.trim()}</p>{/if}
          </div>
        {/snippet}
      </Virtualizer>
    </div>
    {#if problem}<div class="problem"><ProblemView {problem} /></div>{/if}
  </div>
  {#snippet footer()}
    <span class="hint muted small">Hold Shift to choose a range.</span>
    <Button variant="primary" busy={parts.opening} onclick={show}>
      {first === last ? 'Show this commit' : `Show ${count(last - first + 1, 'commit')}`}
    </Button>
  {/snippet}
</Dialog>

<style>
  .frame {
    height: 100%;
    min-height: 0;
  }
  .list {
    outline: 0;
  }
  .commit {
    padding: 8px 16px;
    border-bottom: 1px solid var(--border);
    user-select: none;
  }
  .commit:hover {
    background: var(--hover);
  }
  .commit[aria-selected='true'] {
    background: var(--selected);
  }
  .list:focus-visible .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  p {
    margin: 4px 0 0 58px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .problem {
    padding: 8px 16px;
  }
  .hint {
    flex: 1;
    align-self: center;
  }
</style>
