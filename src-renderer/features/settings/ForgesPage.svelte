<script lang="ts">
  import type { Settings } from '#contract/settings.ts';
  import { client, Resource, settings } from '../../client/index.ts';
  import { Checkbox, Loaded, Segmented, toastProblem, type Choice } from '../../ui/index.ts';
  import { edit } from './edits.ts';
  import ForgeSection from './ForgeSection.svelte';
  import Row from './Row.svelte';

  type Method = NonNullable<Settings['autoMergeMethod']>;

  const METHODS: Choice<Method>[] = [
    { value: 'merge', label: 'Merge commit' },
    { value: 'squash', label: 'Squash' },
    { value: 'rebase', label: 'Rebase' },
  ];

  const forges = new Resource((signal) => {
    void settings.current;
    return client.pulls.forges(undefined, { signal });
  });

  const setAutoMerge = (autoMerge: boolean): void => void edit(() => ({ autoMerge })).catch(toastProblem);
  const setMethod = (autoMergeMethod: Method): void =>
    void edit(() => ({ autoMergeMethod })).catch(toastProblem);
</script>

<Loaded resource={forges}>
  {#snippet children(all)}
    {#each all as forge (forge.kind)}
      <ForgeSection {forge} />
      <hr />
    {/each}
  {/snippet}
</Loaded>
<h3>Merging</h3>
<Row
  label="Auto-merge"
  help="Only after a full review passed with every gate, and only the commit that was reviewed. The token must be allowed to merge."
>
  <Checkbox bind:checked={() => settings.current.autoMerge ?? false, setAutoMerge}>
    Merge a pull request once a ready review is posted
  </Checkbox>
</Row>
{#if settings.current.autoMerge}
  <Row label="Merge method">
    <Segmented
      label="Merge method"
      options={METHODS}
      bind:value={() => settings.current.autoMergeMethod ?? 'merge', setMethod}
    />
  </Row>
{/if}

<style>
  hr {
    width: 100%;
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
