<script lang="ts">
  import type { Commit } from '#contract/repo.ts';
  import { shortId } from '#contract/wording.ts';
  import { timeAgo } from '../../ui/index.ts';

  let { commit }: { commit: Omit<Commit, 'body'> } = $props();
</script>

<span class="commit">
  <code class="muted">{shortId(commit.id)}</code>
  <span class="truncate grow" title={commit.subject}>{commit.subject}</span>
  <span class="by muted small">
    <span class="truncate">{commit.author}</span>
    <time datetime={commit.date}>· {timeAgo(commit.date)}</time>
  </span>
</span>

<style>
  .commit {
    display: flex;
    flex: 1;
    align-items: baseline;
    gap: 8px;
    min-width: 0;
  }
  .by {
    display: flex;
    gap: 4px;
    max-width: 36%;
    white-space: nowrap;
  }
</style>
