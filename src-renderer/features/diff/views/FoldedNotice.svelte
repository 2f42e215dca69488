<script lang="ts">
  import type { ClassifiedFile, MovedDefinition } from '#contract/file-kinds.ts';
  import { printableName } from '#contract/printable.ts';
  import { Button, splitPath } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { describeFolded } from './wording.ts';

  /** Stands in for the diff of a file that needs no reading. */
  let { file, onshow }: { file: ClassifiedFile; onshow: () => void } = $props();

  const workspace = getWorkspace();
  const { title, detail } = $derived(describeFolded(file));

  function routeOf({ base, tip }: MovedDefinition): string {
    if (base.path === tip.path) return 'Within this file';
    const [direction, { path }] = tip.path === file.path ? ['From', base] : ['To', tip];
    return `${direction} ${splitPath(printableName(path)).name}`;
  }
</script>

<div class="folded vstack">
  <div class="hstack">
    <div class="grow">
      <h3>{title}</h3>
      <p class="muted">{detail}</p>
    </div>
    <Button onclick={onshow}>Show the diff</Button>
  </div>
  {#if file.moved.length > 0}
    <dl class="small">
      {#each Map.groupBy(file.moved, routeOf) as [route, definitions] (route)}
        <dt class="muted">{route}</dt>
        <dd>
          {#each definitions as { name, tip } (tip)}
            <button class="link mono" onclick={() => workspace.open({ ...tip, side: 'tip', focus: true })}>
              {printableName(name)}
            </button>
          {/each}
        </dd>
      {/each}
    </dl>
  {/if}
</div>

<style>
  .folded {
    gap: 12px;
    max-width: 760px;
    padding: 16px;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 4px 16px;
    margin: 0;
    line-height: var(--row-height);
    overflow-wrap: anywhere;
  }
  dd {
    display: flex;
    flex-wrap: wrap;
    column-gap: 16px;
  }
</style>
