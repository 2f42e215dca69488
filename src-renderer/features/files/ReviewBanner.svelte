<script lang="ts">
  import type { OpenChange } from '#contract/change.ts';
  import { branchLabel } from '#contract/pulls.ts';
  import { count, shortId } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { Badge, Button, LineCounts } from '../../ui/index.ts';
  import { getPull } from '../pulls/index.ts';
  import { getSession, OPEN_MODES } from '../workspace/index.ts';

  let { change }: { change: OpenChange } = $props();

  const session = getSession();
  const { range, commits, files, additions, deletions } = $derived(change);
  const pull = getPull();
  const name = $derived(branchLabel(range.branch, pull.request?.forge.sign));
</script>

<section class="vstack" aria-label="Review">
  <div class="title spread">
    <h2 class="truncate" title={name}>
      <span class="muted">Reviewing</span>
      {range.uncommitted ? 'uncommitted work' : name}
    </h2>
    <Button
      size="small"
      aria-label="Exit review"
      busy={session.exiting}
      onclick={() => commands.run('review.exit')}
    >
      Exit
    </Button>
  </div>
  <p class="muted small numeric spread">
    <code>
      {range.base ? shortId(range.base) : 'empty'} → {range.uncommitted ? 'uncommitted' : shortId(range.head)}
    </code>
    {#if commits.length > 0}
      <button onclick={() => commands.run('review.commits')}>{count(commits.length, 'commit')}</button>
    {/if}
  </p>
  <p class="muted small numeric spread">
    <span>{count(files.length, 'file')} <LineCounts {additions} {deletions} /></span>
    {#if session.isCheckedOutElsewhere}
      <Badge tone="warning" title="A branch was checked out outside Assay. This is still the diff of {name}.">
        No longer checked out
      </Badge>
    {:else}
      <Badge
        tone={change.mode === 'reviewMode' ? 'accent' : 'neutral'}
        title={OPEN_MODES[change.mode].effect}
      >
        {OPEN_MODES[change.mode].state}
      </Badge>
    {/if}
  </p>
</section>

<style>
  section {
    gap: 2px;
    padding: 6px 8px 8px 10px;
    border-bottom: 1px solid var(--border);
  }
  .title,
  p {
    column-gap: 8px;
  }
  .title {
    margin-bottom: 2px;
  }
  h2 span {
    font-weight: 400;
  }
  p {
    flex-wrap: wrap;
    min-height: 20px;
  }
  button {
    text-decoration: underline dotted;
    text-underline-offset: 3px;
    outline-offset: 1px;
  }
  button:hover {
    color: var(--text);
  }
</style>
