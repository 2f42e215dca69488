<script lang="ts">
  import type { PackageChange } from '#contract/file-kinds.ts';
  import { printableName } from '#contract/printable.ts';
  import { Badge, Button } from '../../../ui/index.ts';

  const FIRST_ROWS = 300;

  let { changes, resourced }: { changes: readonly PackageChange[]; resourced: readonly string[] } = $props();

  let showsAll = $state(false);

  const groupOf = ({ from, to, step }: PackageChange): string =>
    from === null ? 'Added' : to === null ? 'Removed' : step === 'major' ? 'Major versions' : 'Changed';
  const groups = $derived.by(() => {
    const byGroup = Map.groupBy(changes, groupOf);
    return ['Major versions', 'Added', 'Removed', 'Changed'].flatMap((title) => {
      const rows = byGroup.get(title);
      return rows ? { title, rows } : [];
    });
  });
</script>

{#snippet version(text: string | null)}
  <td class="mono">
    {#if text === null}<span class="muted">–</span>{:else}{printableName(text) || 'local'}{/if}
  </td>
{/snippet}

<div class="packages vstack">
  {#if resourced.length > 0}
    <p>
      <strong class="text-warning">Same version, another source or hash:</strong>
      <span class="mono">{resourced.slice(0, 20).map(printableName).join(', ')}</span>
      {#if resourced.length > 20}and {resourced.length - 20} more{/if}
    </p>
  {/if}
  {#if changes.length > 0}
    <table>
      <thead class="small muted">
        <tr><th>Package</th><th>From</th><th>To</th><th><span class="visually-hidden">Note</span></th></tr>
      </thead>
      {#each groups as { title, rows } (title)}
        <tbody>
          <tr>
            <th colspan="4" scope="rowgroup">{title} <span class="muted numeric">{rows.length}</span></th>
          </tr>
          {#each showsAll ? rows : rows.slice(0, FIRST_ROWS) as row (row)}
            <tr>
              <th scope="row" class="mono">{printableName(row.name)}</th>
              {@render version(row.from)}
              {@render version(row.to)}
              <td>
                {#if row.step === 'major'}<Badge tone="warning">Major</Badge>{/if}
                {#if row.step === 'unstable'}
                  <span class="muted small" title="Below 1.0, such a step may break callers">0.x step</span>
                {/if}
                {#if row.isDowngrade}<Badge tone="warning">Downgrade</Badge>{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      {/each}
    </table>
    {#if !showsAll && groups.some(({ rows }) => rows.length > FIRST_ROWS)}
      <div><Button onclick={() => (showsAll = true)}>Show all {changes.length} packages</Button></div>
    {/if}
  {:else if resourced.length === 0}
    <p class="muted">Other parts of the file changed. Choose Text to see them.</p>
  {/if}
</div>

<style>
  .packages {
    gap: 12px;
    max-width: 760px;
    padding: 8px 12px 16px;
    overflow-wrap: anywhere;
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    height: var(--row-height);
    padding: 0 16px 0 0;
    border-bottom: 1px solid var(--border);
    font-weight: 400;
    text-align: left;
  }
  thead th {
    border: 0;
  }
  td:last-child {
    padding: 0;
    white-space: nowrap;
  }
  th[scope='rowgroup'] {
    padding: 12px 0 4px;
    font-weight: 600;

    span {
      margin-left: 4px;
      font-weight: 400;
    }
  }
  thead + tbody th[scope='rowgroup'] {
    padding-top: 0;
  }
</style>
