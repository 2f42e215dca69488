<script lang="ts">
  import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
  import { commands } from '../../commands/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { getNews } from './news/news.svelte.ts';
  import { describeNews } from './news/wording.ts';
  import { getViewedMarks } from './marks.svelte.ts';
  import ViewedIcon from './ViewedIcon.svelte';

  const { layout } = getWorkspace();
  const marks = getViewedMarks();
  const news = getNews();
  const marked = $derived(marks.stateOf(marks.files.map(({ path }) => path)));
  // Nothing is done while there is newer code to load.
  const state = $derived(marked === 'viewed' && news.current ? 'changed' : marked);
  const notice = $derived(news.current ? describeNews(news.current).title : news.problem?.message);
</script>

{#if state}
  <button class="hstack" title="Next unviewed" onclick={() => commands.run('viewed.next')}>
    <ViewedIcon {state} />{marks.tally}
  </button>
{/if}
{#if notice && !layout.filesOpen}
  <button class="news hstack" onclick={() => (layout.filesOpen = true)}>
    <GitCommitHorizontal size={14} />{notice}
  </button>
{/if}

<style>
  button {
    gap: 4px;
    height: var(--row-height);
  }
  .news {
    color: var(--accent);
  }
  button:hover {
    color: var(--text);
  }
</style>
