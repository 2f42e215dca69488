<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import History from '@lucide/svelte/icons/history';
  import SkipForward from '@lucide/svelte/icons/skip-forward';
  import { CommandButton, commands } from '../../commands/index.ts';
  import { Button, IconButton, Menu, ProblemView, type MenuEntry } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { describeLastReview } from './parts/last-review.ts';
  import { getParts } from './parts/parts.svelte.ts';
  import { getViewedMarks } from './marks.svelte.ts';

  const { change, part } = getWorkspace();
  const marks = getViewedMarks();
  const parts = getParts();

  /** Each file weighs the same, and fills as its hunks are viewed. */
  const done = $derived(
    marks.files.reduce(
      (sum, { viewed, hunks }) =>
        sum + (viewed ? 1 : hunks.filter((hunk) => hunk.viewed).length / (hunks.length + 1)),
      0,
    ),
  );
  const entries: MenuEntry[] = $derived([
    commands.menuAction('viewed.askAboutRest'),
    commands.menuAction('viewed.reviewRest'),
    'separator',
    commands.menuAction('review.commits'),
    commands.menuAction('part.sinceLastReview'),
    commands.menuAction('branch.check'),
    'separator',
    commands.menuAction('viewed.clear'),
  ]);
</script>

{#if marks.stored.problem}
  <div class="meter small vstack">
    <ProblemView problem={marks.stored.problem} onretry={marks.stored.reload} />
  </div>
{:else if change?.files.length}
  <div class="meter vstack">
    <div class="line">
      <span class="truncate small numeric grow">{marks.stored.value ? marks.tally : ''}</span>
      <CommandButton command="viewed.next" icon={SkipForward} text="Next" size="small" />
      <Menu {entries} align="end">
        {#snippet trigger(props)}
          <IconButton {...props} icon={Ellipsis} size="small" label="More about progress" />
        {/snippet}
      </Menu>
    </div>
    <progress aria-label="Viewed" max={change.files.length} value={done}></progress>
    {#if marks.lastReview && !part}
      <Button
        size="small"
        icon={History}
        title="You last reviewed {describeLastReview(marks.lastReview)}"
        busy={parts.opening}
        onclick={() => commands.run('part.sinceLastReview')}
      >
        Since my last review
      </Button>
    {/if}
  </div>
{/if}

<style>
  .meter {
    padding: 4px 8px 10px 10px;
    border-bottom: 1px solid var(--border);
  }
  .meter > :global(.button) {
    margin-top: 10px;
  }
  .line {
    display: flex;
    align-items: center;
    margin-bottom: 2px;
  }
  progress {
    width: 100%;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--border);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
</style>
