<script lang="ts">
  import { commands } from '../../../commands/index.ts';
  import { Button, Kbd, Notice, Prose } from '../../../ui/index.ts';
  import { getSession } from '../../workspace/index.ts';
  import { getNews } from './news.svelte.ts';
  import { describeNews } from './wording.ts';

  const { disk } = getSession();
  const news = getNews();
  const keys = $derived(commands.menuAction('branch.update').keys);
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
{#if news.current}
  {@const { title, detail, action } = describeNews(news.current)}
  <div class="small">
    <Notice>
      <p><strong>{title}</strong></p>
      <p class="muted">{detail}</p>
      {#snippet actions()}
        <span class="hstack">
          <Button
            size="small"
            variant="primary"
            busy={news.loading}
            onclick={() => commands.run('branch.update')}
          >
            {action}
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
