<script lang="ts">
  import { commands } from '../../../commands/index.ts';
  import { Button, Kbd, Notice, Prose } from '../../../ui/index.ts';
  import { getSession } from '../../workspace/index.ts';
  import { getNews } from './news.svelte.ts';
  import { describeNews } from './wording.ts';

  const { disk } = getSession();
  const news = getNews();
  const words = $derived(news.current && describeNews(news.current));
  const keys = $derived(commands.keysOf('branch.update')[0]);
</script>

{#if news.problem}
  <div class="small">
    <Notice tone="warning">
      <p><strong>{news.problem.message}</strong></p>
      <p class="muted"><Prose text={news.problem.hint} /></p>
      {#snippet actions()}
        {#if news.problem?.code === 'REPOSITORY_MOVED'}
          <Button size="small" onclick={() => commands.run('repo.open')}>Open…</Button>
        {/if}
        <Button size="small" onclick={disk.retry}>Retry</Button>
      {/snippet}
    </Notice>
  </div>
{/if}
{#if words}
  <div class="small">
    <Notice>
      <p><strong>{words.title}</strong></p>
      <p class="muted">{words.detail}</p>
      {#snippet actions()}
        <span class="hstack">
          <Button
            size="small"
            variant="primary"
            busy={news.loading}
            onclick={() => commands.run('branch.update')}
          >
            {words.action}
          </Button>
          {#if keys}<Kbd {keys} />{/if}
        </span>
      {/snippet}
    </Notice>
  </div>
{/if}

<style>
  div {
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
  span {
    flex-wrap: wrap;
  }
</style>
