<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import type { Attachment } from 'svelte/attachments';
  import { commands } from '../../commands/index.ts';
  import { Button, Loaded, Segmented, type Choice } from '../../ui/index.ts';
  import type { EditorTools } from '../diff/index.ts';
  import { getFindings } from '../findings/index.ts';
  import { getViewedMarks } from '../viewed/index.ts';
  import Checks from './Checks.svelte';
  import ImpactView from './graph/ImpactView.svelte';
  import Intent from './intent/Intent.svelte';
  import { withOpenBreaks } from './open-breaks.ts';
  import { getOverview } from './overview.svelte.ts';
  import { GRAPH, SUMMARY } from './pages.ts';
  import ChapterPage from './walkthrough/ChapterPage.svelte';
  import Walkthrough from './walkthrough/Walkthrough.svelte';

  type View = 'summary' | 'graph';

  const VIEWS: Choice<View>[] = [
    { value: 'summary', label: 'Overview' },
    { value: 'graph', label: 'Impact graph' },
  ];

  let { tools }: { tools: EditorTools } = $props();

  const overview = getOverview();
  const findings = getFindings();
  const marks = getViewedMarks();
  const chapters = $derived(overview.plan?.chapters ?? []);
  const next = $derived(chapters.findIndex(({ files }) => marks.stateOfTargets(files) !== 'viewed'));
  const page = $derived(overview.pages.current);
  /** Until the checks have run, nothing is known to be dismissed. */
  const impact = $derived.by(() => {
    const sources = overview.analysis.value?.impact ?? [];
    return findings.result ? withOpenBreaks(sources, findings.all) : sources;
  });

  const keepPlace =
    (view: View): Attachment<HTMLElement> =>
    (element) => {
      const place = overview.scrolled[view];
      if (place) element.scrollTo(place);
      element.onscroll = () =>
        (overview.scrolled[view] = { left: element.scrollLeft, top: element.scrollTop });
    };
</script>

{#if page?.view === 'scroll'}
  {#each [page] as shown (shown)}<ChapterPage page={shown} {tools} />{/each}
{:else}
  <section class="pane" aria-label="Overview" tabindex="-1" bind:this={overview.element}>
    <header class="hstack">
      <Segmented
        label="View"
        size="small"
        options={VIEWS}
        bind:value={
          (): View => (page === GRAPH ? 'graph' : 'summary'),
          (view) => overview.pages.show(view === 'graph' ? GRAPH : SUMMARY)
        }
      />
      <Button class="at-end" size="small" icon={ScrollText} onclick={() => commands.run('overview.readAll')}>
        Read all in one scroll
      </Button>
      <Button
        variant="primary"
        size="small"
        icon={Play}
        data-pane-focus
        busy={overview.startWaits}
        onclick={() => (next > 0 ? overview.read(chapters, next) : commands.run('overview.start'))}
      >
        {next > 0 ? 'Continue' : 'Start'} reading
      </Button>
    </header>

    {#if page === GRAPH}
      <Loaded resource={overview.analysis} skeletonRows={10}>
        {#snippet children(analysis)}
          <ImpactView analysis={{ ...analysis, impact }} keepPlace={keepPlace('graph')} />
        {/snippet}
      </Loaded>
    {:else}
      <div class="scrolling" {@attach keepPlace('summary')}>
        <div class="summary one-column">
          <Intent />
          <Checks hasBreaks={impact.some(({ brokenCount }) => brokenCount > 0)} />
          <Walkthrough {impact} />
        </div>
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    outline: 0;
  }
  header {
    flex: none;
    flex-wrap: wrap;
    gap: 4px 8px;
    min-height: var(--bar-height);
    padding: 4px 12px;
    border-bottom: 1px solid var(--border);
  }
  .summary {
    gap: 16px;
    max-width: 960px;
    margin: 0 auto;
    padding: 20px 24px 32px;
  }
</style>
