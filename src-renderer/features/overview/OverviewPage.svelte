<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Attachment } from 'svelte/attachments';
  import { Button, Loaded, Segmented, type Choice } from '../../ui/index.ts';
  import ImpactView from './graph/ImpactView.svelte';
  import { getOverview, type OverviewView } from './overview.svelte.ts';
  import Summary from './Summary.svelte';

  const VIEWS: Choice<OverviewView>[] = [
    { value: 'summary', label: 'Summary' },
    { value: 'graph', label: 'Impact graph' },
  ];

  const overview = getOverview();

  const keepPlace =
    (view: OverviewView): Attachment<HTMLElement> =>
    (element) => {
      const place = overview.scrolled[view];
      element.scrollTo(place);
      element.onscroll = () => Object.assign(place, { left: element.scrollLeft, top: element.scrollTop });
    };
</script>

<section class="pane" aria-label="Overview" tabindex="-1" bind:this={overview.page}>
  <header class="hstack">
    <h2>Where to start</h2>
    <Segmented label="View" size="small" options={VIEWS} bind:value={overview.view} />
    <Button
      variant="primary"
      size="small"
      icon={Play}
      data-pane-focus
      busy={overview.startWaits}
      onclick={() => overview.startReading()}
    >
      Read in order
    </Button>
  </header>

  {#if overview.view === 'graph'}
    <Loaded resource={overview.analysis} skeletonRows={10}>
      {#snippet children(analysis)}<ImpactView {analysis} keepPlace={keepPlace('graph')} />{/snippet}
    </Loaded>
  {:else}
    <Loaded resource={overview.sketch} skeletonRows={10}>
      {#snippet children(sketch)}
        <div class="scrolling" {@attach keepPlace('summary')}>
          <Summary plan={overview.plan ?? sketch} />
        </div>
      {/snippet}
    </Loaded>
  {/if}
</section>

<style>
  section {
    outline: 0;
  }
  header {
    flex: none;
    flex-wrap: wrap;
    gap: 4px 12px;
    min-height: var(--bar-height);
    padding: 4px 12px 4px 20px;
    border-bottom: 1px solid var(--border);
  }
  h2 {
    flex: 1;
    white-space: nowrap;
  }
</style>
