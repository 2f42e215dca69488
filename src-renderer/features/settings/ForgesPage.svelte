<script lang="ts">
  import { forgeUrlsOf, type ForgeAccess } from '#contract/forges.ts';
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

  let chosen = $state<string>();
  $effect(() => {
    // Chosen once, so that saving a token or a server does not turn the page.
    chosen ??=
      forges.value &&
      (forges.value.findLast(lacksToken) ?? forges.value.find(hasToken) ?? forges.value[0])?.kind;
  });

  const hasToken = ({ hosts }: ForgeAccess): boolean => hosts.some(({ tokenSource }) => tokenSource !== null);
  /** The user has named a server of this kind, and has yet to give it a token. */
  const lacksToken = (forge: ForgeAccess): boolean =>
    forgeUrlsOf(settings.current, forge.kind).length > 0 && !hasToken(forge);

  const setAutoMerge = (autoMerge: boolean): void => void edit(() => ({ autoMerge })).catch(toastProblem);
  const setMethod = (autoMergeMethod: Method): void =>
    void edit(() => ({ autoMergeMethod })).catch(toastProblem);
</script>

<h3>Pull requests</h3>
<Loaded resource={forges}>
  {#snippet children(all)}
    {@const forge = all.find(({ kind }) => kind === chosen)}
    {#if forge}
      <Row label="Service">
        <Segmented
          label="Service"
          options={all.map(({ kind, name }) => ({ value: kind, label: name }))}
          bind:value={() => forge.kind, (kind) => (chosen = kind)}
        />
      </Row>
      {#key forge.kind}<ForgeSection {forge} />{/key}
    {/if}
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
