<script lang="ts">
  import {
    DismissedList,
    FindingsPanel,
    getFindings,
    getTriage,
    type TriageList,
  } from '../features/findings/index.ts';
  import { getWorkspace } from '../features/workspace/index.ts';
  import { Segmented, type Choice } from '../ui/index.ts';

  const { change } = getWorkspace();
  const triage = getTriage();
  const findings = getFindings();

  const counted = (word: string, { length }: readonly unknown[]): string =>
    length > 0 ? `${word} ${length}` : word;
  const options: Choice<TriageList>[] = $derived([
    { value: 'open', label: counted('Open', findings.all) },
    { value: 'dismissed', label: counted('Dismissed', findings.dismissed) },
  ]);
</script>

{#if change}
  <div class="lists numeric"><Segmented label="List" size="small" {options} bind:value={triage.list} /></div>
{/if}

{#if !change || triage.list === 'open'}
  <FindingsPanel />
{:else}
  <DismissedList />
{/if}

<style>
  .lists {
    display: grid;
    flex: none;
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
  }
</style>
