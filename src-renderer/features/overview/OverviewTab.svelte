<script lang="ts">
  import MapIcon from '@lucide/svelte/icons/map';
  import { commands } from '../../commands/index.ts';
  import { Button } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { getOverview } from './overview.svelte.ts';

  const workspace = getWorkspace();
  const { pages } = getOverview();
</script>

{#if workspace.change?.files.length}
  <div class={{ current: pages.current }}>
    <Button
      variant="ghost"
      icon={MapIcon}
      aria-current={pages.current ? 'page' : undefined}
      onclick={() => commands.run('overview.show')}
    >
      Overview
    </Button>
  </div>
{/if}

<style>
  div {
    display: grid;
    flex: none;
    place-items: center;
    padding: 0 4px;
    border-right: 1px solid var(--border);
    color: var(--text-muted);
  }
  .current {
    background: var(--surface);
    box-shadow: inset 0 2px var(--accent);
    color: var(--text);
  }
</style>
