<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import History from '@lucide/svelte/icons/history';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { printableName } from '#contract/printable.ts';
  import { count, listSome, shortId } from '#contract/wording.ts';
  import { CommandButton, commands } from '../../../commands/index.ts';
  import { Badge, Button, LineCounts } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { getViewedMarks } from '../marks.svelte.ts';
  import CommitsDialog from './CommitsDialog.svelte';
  import { describeLastReview } from './last-review.ts';
  import { getParts } from './parts.svelte.ts';

  const { part } = getWorkspace();
  const marks = getViewedMarks();
  const parts = getParts();
  const { span, commits } = parts;
  const shown = span ? commits.slice(span.first, span.last + 1) : [];
  const commit = shown.length === 1 ? shown[0] : undefined;
  const body = commit?.body.trim();
  let showsBody = $state(false);
</script>

{#if part}
  <section aria-label="Part of the change" aria-busy={parts.opening}>
    <div class="line">
      {#if span}
        <div class="stepper">
          <CommandButton command="part.previousCommit" icon={ChevronLeft} size="small" />
          <Button
            size="small"
            variant="ghost"
            title="Show the commits"
            onclick={() => (parts.choosing = true)}
          >
            <strong class="numeric">
              {commit ? `Commit ${span.first + 1}` : `Commits ${span.first + 1}–${span.last + 1}`} of {commits.length}
            </strong>
          </Button>
          <CommandButton command="part.nextCommit" icon={ChevronRight} size="small" />
        </div>
        {#if commit}<code class="muted">{shortId(commit.id)}</code>{/if}
        <span class="truncate">{shown.map(({ subject }) => subject).join(' · ')}</span>
        {#if body}
          <Button
            size="small"
            variant="ghost"
            aria-expanded={showsBody}
            onclick={() => (showsBody = !showsBody)}
          >
            {showsBody ? 'Less' : 'More'}
          </Button>
        {/if}
      {:else}
        <strong class="since"><History size={14} />Since my last review</strong>
        {#if marks.lastReview}
          <span class="truncate muted small">
            of {describeLastReview(marks.lastReview)}
          </span>
        {/if}
      {/if}
      {#if part.withoutTrunk}
        <Badge title="The branch was rebased or merged meanwhile. Only the author's changes are shown.">
          Without the trunk's changes
        </Badge>
      {/if}
      <span class="muted small numeric at-end">
        {count(part.change.files.length, 'file')}
        <LineCounts additions={part.change.additions} deletions={part.change.deletions} />
      </span>
      <Button size="small" onclick={() => commands.run('part.whole')}>Show the whole change</Button>
    </div>
    {#if showsBody}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <p class="body small" tabindex="0">{body}</p>
    {/if}
    {#if part.conflicts.length > 0}
      <p class="conflicts small" role="note">
        <TriangleAlert size={14} color="var(--warning)" />
        The trunk changed the same lines in {listSome(part.conflicts.map(printableName))}, so all of the
        branch's changes are shown there.
      </p>
    {/if}
  </section>
{/if}

{#if parts.choosing}<CommitsDialog />{/if}

<style>
  section {
    flex: none;
    padding: 0 8px 0 4px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--accent) 7%, var(--surface));
  }
  .line,
  .stepper,
  .since,
  .conflicts {
    display: flex;
    align-items: center;
  }
  .line {
    gap: 8px;
    height: var(--bar-height);
    white-space: nowrap;
  }
  .since,
  .conflicts {
    gap: 6px;
  }
  .since {
    padding-left: 8px;
  }
  p {
    margin: 0 8px 8px;
    overflow-wrap: anywhere;
  }
  .body {
    max-height: 25vh;
    overflow: auto;
    white-space: pre-wrap;
  }
</style>
