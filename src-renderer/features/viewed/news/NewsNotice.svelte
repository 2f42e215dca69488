<script lang="ts">
  import { commands } from '../../../commands/index.ts';
  import { Button, Notice } from '../../../ui/index.ts';
  import { describeNews, getNews } from './news.svelte.ts';

  const news = getNews();
</script>

{#if news.current}
  <div class="small">
    <Notice>
      <p><strong>{describeNews(news.current)}</strong></p>
      <p class="muted">Your marks and comments follow the code.</p>
      {#snippet actions()}
        <Button
          size="small"
          variant="primary"
          busy={news.loading}
          onclick={() => commands.run('branch.update')}
        >
          Load the new commits
        </Button>
      {/snippet}
    </Notice>
  </div>
{/if}

<style>
  div {
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
</style>
