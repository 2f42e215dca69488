<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { BRANCH_KEYS, type BranchKey } from '#contract/compare.ts';
  import { client, Resource } from '../../client/index.ts';
  import { commands } from '../../commands/index.ts';
  import { IconButton, LineCounts, Loaded, PathLabel, Segmented } from '../../ui/index.ts';
  import { DiffPane, fileOfDiff, readFile, rendered, type Annotation } from '../diff/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import BranchBadge from './BranchBadge.svelte';
  import CollisionCard from './CollisionCard.svelte';
  import CollisionIcon from './CollisionIcon.svelte';
  import { COLLISION_LOOKS } from './looks.ts';
  import { getSideBySide } from './side-by-side.svelte.ts';
  import type { Lines } from './spots.ts';

  /** `base` is for a file that neither branch changes. */
  type PaneKey = BranchKey | 'between' | 'base';

  /** It is mounted afresh for each path. */
  let { path }: { path: string } = $props();

  const workspace = getWorkspace();
  const sideBySide = getSideBySide();
  const { pair, file } = sideBySide;
  const differs = file?.touchedBy === 'both' && !file.identical;
  const collisions = $derived(sideBySide.collisions.filter((one) => one.path === path));
  const onFile = $derived(collisions.filter(({ lines }) => !lines.a && !lines.b));
  /** A conflict can be about a folder, or a name that neither branch gave. */
  const isOnlyConflict = $derived(!file && onFile.length > 0);
  const between = $derived(differs && sideBySide.between);

  const panes = new Resource(async (signal) => {
    if (isOnlyConflict) return [];
    if (!file) return [{ key: 'base' as PaneKey, shown: await readFile(workspace, path) }];
    const keys = between ? (['between'] as const) : BRANCH_KEYS.filter((key) => file[key]);
    const asked = { repo: workspace.repo.root, pair, path };
    return Promise.all(
      keys.map(async (key) => ({
        key,
        shown: fileOfDiff(await client.compare.diff({ ...asked, of: key }, { signal })),
      })),
    );
  });
  let focused = $state<PaneKey>();

  function linesIn(key: PaneKey): Lines | undefined {
    const { a, b } = sideBySide.spot?.lines ?? {};
    return { a, b, base: a ?? b, between: undefined }[key];
  }

  const annotationsIn = (key: PaneKey): Annotation[] =>
    collisions.flatMap((collision, index) => {
      const lines = (key === 'a' || key === 'b') && collision.lines[key];
      if (!lines) return [];
      const { kind } = collision;
      const parts = {
        mark: rendered(CollisionIcon, { kind, size: 12 }),
        card: rendered(CollisionCard, { collision }),
      };
      return { id: String(index), path, ...lines, tone: COLLISION_LOOKS[kind].color, ...parts };
    });
</script>

{#snippet branch(key: BranchKey)}
  <BranchBadge branch={key} /><strong class="truncate">{pair[key].name}</strong>
{/snippet}

<header class="hstack">
  <PathLabel {path} />
  <div class="tools hstack at-end">
    {#if sideBySide.collisions.length > 0}
      <IconButton
        icon={ArrowUp}
        size="small"
        label="Previous conflict"
        keys={commands.keysOf('finding.previous')[0]}
        onclick={() => commands.run('finding.previous')}
      />
      <IconButton
        icon={ArrowDown}
        size="small"
        label="Next conflict"
        keys={commands.keysOf('finding.next')[0]}
        onclick={() => commands.run('finding.next')}
      />
    {/if}
    {#if differs}
      <Segmented
        label="Show"
        size="small"
        options={[
          { value: 'each', label: 'From the base' },
          { value: 'between', label: 'A to B' },
        ]}
        bind:value={() => (between ? 'between' : 'each'), (view) => (sideBySide.between = view === 'between')}
      />
    {/if}
  </div>
</header>

{#each onFile as collision, index (index)}<div class="card"><CollisionCard {collision} /></div>{/each}

<Loaded resource={panes}>
  {#snippet children(shown)}
    {const lead = $derived(shown.find(({ key }) => linesIn(key)) ?? shown[0])}
    {const active = $derived(shown.find(({ key }) => key === focused) ?? lead)}
    <div class="room">
      <div class="panes">
        {#each shown as pane (pane.key)}
          {const { key } = $derived(pane)}
          {const label = $derived(
            { a: 'Branch A', b: 'Branch B', between: 'A to B', base: 'Common base' }[key],
          )}
          <section class="vstack" aria-label={label} onfocusin={() => (focused = key)}>
            <h2 class="small hstack">
              {#if key === 'between'}
                {@render branch('a')}<ArrowRight size={12} />{@render branch('b')}
              {:else if key === 'base'}
                <span class="muted">Neither branch changes this file</span>
              {:else if file?.[key]}
                {const { status, additions, deletions } = $derived(file[key])}
                {@render branch(key)}
                <StatusBadge {status} form="word" /><LineCounts {additions} {deletions} />
                {#if !differs}<span class="truncate muted">
                    {file.identical ? 'The same in both' : 'The other branch leaves it alone'}
                  </span>{/if}
              {/if}
            </h2>
            <DiffPane
              file={pane.shown}
              annotations={annotationsIn(key)}
              arrival={{ lines: linesIn(key), focus: pane === lead && Boolean(workspace.location?.focus) }}
              takesKeys={pane === active}
            />
          </section>
        {/each}
      </div>
    </div>
  {/snippet}
</Loaded>

<style>
  header,
  h2,
  .tools {
    flex: none;
  }
  header {
    height: var(--bar-height);
    padding: 0 8px 0 12px;
    border-bottom: 1px solid var(--border);
  }
  .tools {
    gap: 4px;
  }
  .card {
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
  }
  .room {
    flex: 1;
    container-type: size;
  }
  .panes {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    grid-auto-rows: minmax(0, 1fr);
    gap: 1px;
    height: 100%;
    background: var(--border);
  }
  /* Two columns of under 50 characters read worse than two short rows. */
  @container (width < 880px) {
    .panes {
      grid-auto-flow: row;
    }
  }
  section {
    background: var(--surface);
  }
  h2 {
    height: var(--control-height);
    padding: 0 12px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
    font-weight: 400;
  }
</style>
